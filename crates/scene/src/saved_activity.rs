//! A scene's activity, predictions and embed as links and files have them: one flat set of optional keys.

use super::activity::{Activity, Embed, LessonSource, Moves, Predictions};
use super::homework::{Homework, SheetSource};
use super::model::Scene;
use super::saved_exercise;
use super::task::Task;
use faultline_base::number::number;
use faultline_base::{Name, Value};
use faultline_core::draft::{Field, FieldShape, Kind, Rows, column};
use serde::{Deserialize, Deserializer, Serialize};
use std::sync::Arc;

const TEXT: FieldShape = FieldShape::Single(Kind::Text);
const NUMBER: FieldShape = FieldShape::Single(Kind::Number);
const ANSWERS: FieldShape =
    FieldShape::Rows(Rows::new("answer", &[column("step", Kind::Number), column("options", Kind::Number)]));
const WORK: FieldShape =
    FieldShape::Rows(Rows::new("answer", &[column("question", Kind::Number), column("link", Kind::Text)]));

const TYPED: FieldShape =
    FieldShape::Rows(Rows::new("answer", &[column("field", Kind::Number), column("text", Kind::Text)]));

const fn key(key: &'static str, shape: FieldShape) -> Field {
    Field::new(key, "", "", shape)
}

/// How each field of [`SavedActivity`] is spelt in a link, in the order in which a link has them.
pub static ACTIVITY_KEYS: [&Field; 20] = [
    &key("lesson", TEXT),
    &key("markdown", TEXT),
    &key("stop", NUMBER),
    &key("writing", NUMBER),
    &key("sheet", TEXT),
    &key("question", NUMBER),
    &key("work", WORK),
    &key("task", TEXT),
    &key("seed", TEXT),
    &key("convention", TEXT),
    &key("name", TEXT),
    &key("done", NUMBER),
    &key("handin", TEXT),
    &key("predict", NUMBER),
    &key("answers", ANSWERS),
    &key("moves", TEXT),
    &key("typed", TYPED),
    &key("embed", NUMBER),
    &key("from", NUMBER),
    &key("to", NUMBER),
];

/// A switch is on if its key is there at all. It is written as 1.
type On = Value;

#[serde_with::skip_serializing_none]
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "this field")]
pub struct SavedActivity {
    lesson: Option<String>,
    markdown: Option<Arc<str>>,
    #[serde(default, deserialize_with = "any_number")]
    #[serde(rename = "stop")]
    page: Option<usize>,
    writing: Option<On>,
    sheet: Option<Arc<str>>,
    #[serde(default, deserialize_with = "any_number")]
    pub(super) question: Option<usize>,
    pub(super) work: Option<Vec<(usize, String)>>,
    pub(super) task: Option<Task>,
    pub(super) seed: Option<Name>,
    /// The convention of an exercise as JSON, if the scene's input is no longer in that convention.
    pub(super) convention: Option<String>,
    #[serde(default, deserialize_with = "text_or_number")]
    pub(super) name: Option<String>,
    pub(super) done: Option<On>,
    pub(super) handin: Option<String>,
    predict: Option<On>,
    answers: Option<Vec<(usize, u32)>>,
    #[serde(default, deserialize_with = "text_or_number")]
    moves: Option<String>,
    typed: Option<Vec<(usize, String)>>,
    embed: Option<On>,
    #[serde(default, deserialize_with = "any_number")]
    from: Option<usize>,
    #[serde(default, deserialize_with = "any_number")]
    to: Option<usize>,
}

/// Reads a step or a page. A number that is out of range stands for the nearest one, and text is ignored.
fn any_number<'de, D: Deserializer<'de>>(source: D) -> std::result::Result<Option<usize>, D::Error> {
    Ok(Value::deserialize(source)?.number().map(|number| number as u32 as usize))
}

/// Reads text that may look like a number, as a student’s id does.
fn text_or_number<'de, D: Deserializer<'de>>(source: D) -> std::result::Result<Option<String>, D::Error> {
    let value = Value::deserialize(source)?;
    Ok(value.text().map(String::from).or(value.number().map(number)))
}

fn switch(is_on: bool) -> Option<On> {
    is_on.then(|| 1.0.into())
}

impl From<&Scene> for SavedActivity {
    fn from(scene: &Scene) -> Self {
        let Scene { predictions, embed, .. } = scene;
        let mut saved = Self {
            predict: switch(predictions.is_on),
            answers: Some(predictions.answers.clone()).filter(|answers| !answers.is_empty()),
            moves: Some(predictions.moves.spelling()).filter(|moves| !moves.is_empty()),
            typed: Some(predictions.typed.clone()).filter(|typed| !typed.is_empty()),
            embed: switch(embed.is_on),
            from: embed.from,
            to: embed.to,
            ..Self::default()
        };
        match &scene.activity {
            Activity::Exploring => {}
            Activity::Lesson { source, page } => {
                saved.page = *page;
                match source {
                    LessonSource::BuiltIn(name) => saved.lesson = Some(name.clone()),
                    LessonSource::Markdown(text) => saved.markdown = Some(text.clone()),
                }
            }
            Activity::Writing { markdown } => {
                saved.markdown = Some(markdown.clone());
                saved.writing = switch(true);
            }
            Activity::Homework(homework) => saved.add_homework(homework, scene),
        }
        saved
    }
}

impl SavedActivity {
    fn add_homework(&mut self, homework: &Homework, scene: &Scene) {
        self.name = homework.student.clone();
        self.done = switch(homework.is_handed_in);
        match &homework.sheet {
            SheetSource::Exercise(exercise) => saved_exercise::write(self, exercise, homework, scene),
            SheetSource::Markdown(markdown) => {
                self.sheet = Some(markdown.clone());
                self.question = homework.question;
                self.task = homework.task;
                self.work = Some(homework.answers.clone()).filter(|answers| !answers.is_empty());
            }
        }
    }

    /// Gives a scene that is otherwise complete its predictions, its embed and its activity.
    pub fn put_into(mut self, scene: &mut Scene) {
        scene.predictions = Predictions {
            is_on: self.predict.is_some(),
            answers: self.answers.take().unwrap_or_default(),
            moves: Moves::read(self.moves.as_deref().unwrap_or_default()),
            typed: self.typed.take().unwrap_or_default(),
        };
        scene.embed = Embed { is_on: self.embed.is_some(), from: self.from, to: self.to };
        scene.activity = self.into_activity(scene);
    }

    /// If the keys of several activities are given, the first of writing, a sheet, an exercise and a lesson counts.
    fn into_activity(self, scene: &Scene) -> Activity {
        if let (Some(markdown), Some(_)) = (&self.markdown, &self.writing) {
            Activity::Writing { markdown: markdown.clone() }
        } else if let Some(markdown) = self.sheet {
            Activity::Homework(Homework {
                sheet: SheetSource::Markdown(markdown),
                student: self.name,
                question: self.question,
                task: self.task,
                answers: self.work.unwrap_or_default(),
                is_handed_in: self.done.is_some() || self.handin.is_some(),
            })
        } else if let Some(task) = self.task {
            Activity::Homework(saved_exercise::read(self, task, scene))
        } else if let Some(name) = self.lesson {
            Activity::Lesson { source: LessonSource::BuiltIn(name), page: self.page }
        } else if let Some(text) = self.markdown {
            Activity::Lesson { source: LessonSource::Markdown(text), page: self.page }
        } else {
            Activity::Exploring
        }
    }
}
