//! A scene's activity, predictions and embed as links and files have them: one flat set of optional keys.

use super::activity::{Activity, Attempt, Embed, HandIn, Homework, LessonSource, Moves, Predictions};
use super::model::Scene;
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

const fn key(key: &'static str, shape: FieldShape) -> Field {
    Field::new(key, "", "", shape)
}

/// How each field of [`SavedActivity`] is spelt in a link, in the order in which a link has them.
pub static ACTIVITY_KEYS: [&Field; 18] = [
    &key("lesson", TEXT),
    &key("markdown", TEXT),
    &key("stop", NUMBER),
    &key("writing", NUMBER),
    &key("sheet", TEXT),
    &key("question", NUMBER),
    &key("work", WORK),
    &key("task", TEXT),
    &key("seed", TEXT),
    &key("name", TEXT),
    &key("done", NUMBER),
    &key("handin", TEXT),
    &key("predict", NUMBER),
    &key("answers", ANSWERS),
    &key("moves", TEXT),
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
    question: Option<usize>,
    work: Option<Vec<(usize, String)>>,
    task: Option<Task>,
    seed: Option<Name>,
    #[serde(default, deserialize_with = "text_or_number")]
    name: Option<String>,
    done: Option<On>,
    handin: Option<String>,
    predict: Option<On>,
    answers: Option<Vec<(usize, u32)>>,
    #[serde(default, deserialize_with = "text_or_number")]
    moves: Option<String>,
    embed: Option<On>,
    #[serde(default, deserialize_with = "any_number")]
    from: Option<usize>,
    #[serde(default, deserialize_with = "any_number")]
    to: Option<usize>,
}

/// A step or a stop that is out of range stands for the nearest one, and text for none.
fn any_number<'de, D: Deserializer<'de>>(source: D) -> std::result::Result<Option<usize>, D::Error> {
    Ok(Value::deserialize(source)?.number().map(|number| number as u32 as usize))
}

/// A student may go by a number.
fn text_or_number<'de, D: Deserializer<'de>>(source: D) -> std::result::Result<Option<String>, D::Error> {
    let value = Value::deserialize(source)?;
    Ok(value.text().map(String::from).or(value.number().map(number)))
}

fn switch(is_on: bool) -> Option<On> {
    is_on.then(|| 1.0.into())
}

impl From<&Scene> for SavedActivity {
    fn from(Scene { activity, predictions, embed, .. }: &Scene) -> Self {
        let rest = Self {
            predict: switch(predictions.is_on),
            answers: Some(predictions.answers.clone()).filter(|answers| !answers.is_empty()),
            moves: Some(predictions.moves.spelling()).filter(|moves| !moves.is_empty()),
            embed: switch(embed.is_on),
            from: embed.from,
            to: embed.to,
            ..Self::default()
        };
        match activity.clone() {
            Activity::Exploring => rest,
            Activity::Lesson { source: LessonSource::BuiltIn(name), page } => Self { lesson: Some(name), page, ..rest },
            Activity::Lesson { source: LessonSource::Markdown(text), page } => {
                Self { markdown: Some(text), page, ..rest }
            }
            Activity::Writing { markdown } => Self { markdown: Some(markdown), writing: switch(true), ..rest },
            Activity::Exercise(Attempt { task, seed, student, hand_in }) => Self {
                task: Some(task),
                seed,
                name: student,
                done: switch(hand_in != HandIn::NotYet),
                handin: if let HandIn::Earlier(link) = hand_in { Some(link) } else { None },
                ..rest
            },
            Activity::Homework(Homework { sheet, student, question, task, answers, is_handed_in }) => Self {
                sheet: Some(sheet),
                question,
                work: Some(answers).filter(|answers| !answers.is_empty()),
                task,
                name: student,
                done: switch(is_handed_in),
                ..rest
            },
        }
    }
}

impl SavedActivity {
    /// If the keys of several activities are given, the first of writing, a sheet, an exercise and a lesson counts.
    pub fn into_parts(self) -> (Activity, Predictions, Embed) {
        let hand_in = match (self.handin, self.done) {
            (Some(link), _) => HandIn::Earlier(link),
            (None, Some(_)) => HandIn::ThisScene,
            (None, None) => HandIn::NotYet,
        };
        let activity = match (self.sheet, self.task, self.lesson, self.markdown) {
            (.., Some(markdown)) if self.writing.is_some() => Activity::Writing { markdown },
            (Some(sheet), task, ..) => Activity::Homework(Homework {
                sheet,
                student: self.name,
                question: self.question,
                task,
                answers: self.work.unwrap_or_default(),
                is_handed_in: hand_in != HandIn::NotYet,
            }),
            (_, Some(task), ..) => Activity::Exercise(Attempt { task, seed: self.seed, student: self.name, hand_in }),
            (.., Some(name), _) => Activity::Lesson { source: LessonSource::BuiltIn(name), page: self.page },
            (.., Some(text)) => Activity::Lesson { source: LessonSource::Markdown(text), page: self.page },
            (None, None, None, None) => Activity::Exploring,
        };
        let moves = Moves::read(&self.moves.unwrap_or_default());
        let predictions =
            Predictions { is_on: self.predict.is_some(), answers: self.answers.unwrap_or_default(), moves };
        (activity, predictions, Embed { is_on: self.embed.is_some(), from: self.from, to: self.to })
    }
}
