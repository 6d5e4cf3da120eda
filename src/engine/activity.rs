//! What a scene is being used for: a lesson, an exercise, predicting, or an embed. It travels in links.

use super::form::{Field, Kind, Rows, Shape, column};

const TEXT: Shape = Shape::Single(Kind::Text);
const NUMBER: Shape = Shape::Single(Kind::Number);

pub static LESSON: Field = Field::new("lesson", "", "The name of a built-in lesson.", TEXT);
pub static MARKDOWN: Field = Field::new("markdown", "", "A lecturer’s own lesson.", TEXT);
pub static STOP: Field = Field::new("stop", "", "The stop of the lesson, from 1.", NUMBER);
pub static WRITING: Field = Field::new("writing", "", "1 while the lesson is being written.", NUMBER);
pub static TASK: Field = Field::new("task", "", "The kind of exercise: predict, break or repair.", TEXT);
pub static SEED: Field = Field::new("seed", "", "What the exercise is made from.", TEXT);
pub static NAME: Field = Field::new("name", "", "The student’s name.", TEXT);
pub static DONE: Field = Field::new("done", "", "1 once the exercise is handed in.", NUMBER);
pub static HAND_IN: Field =
    Field::new("handin", "", "The link as it was handed in, once the scene has changed since.", TEXT);
pub static PREDICT: Field = Field::new("predict", "", "1 if the run stops before each decision.", NUMBER);
pub static ANSWERS: Field = Field::new(
    "answers",
    "",
    "Each prediction: its step, and a bit for each option that was chosen.",
    Shape::Rows(Rows::new("answer", &[column("step", Kind::Number), column("options", Kind::Number)])),
);
pub static EMBED: Field = Field::new("embed", "", "1 for only the picture and the controls.", NUMBER);
pub static FROM: Field = Field::new("from", "", "The first step of an embed.", NUMBER);
pub static TO: Field = Field::new("to", "", "The last step of an embed.", NUMBER);

pub static FIELDS: [&Field; 14] =
    [&LESSON, &MARKDOWN, &STOP, &WRITING, &TASK, &SEED, &NAME, &DONE, &HAND_IN, &PREDICT, &ANSWERS, &EMBED, &FROM, &TO];

impl super::Scene {
    /// A lesson or an exercise that waits for the worker to give it its input.
    pub fn awaiting(lab: &'static dyn super::lab::Lab, activity: super::Value) -> Self {
        Self { activity, ..Self::new(lab, super::map! {}) }
    }

    pub fn doing(&self, field: &Field) -> &super::Value {
        self.activity.get(field.key)
    }

    pub fn is(&self, field: &Field) -> bool {
        self.activity.has(field.key)
    }

    /// Whether it is part of a lesson or an exercise.
    pub fn has_material(&self) -> bool {
        [&LESSON, &MARKDOWN, &TASK].into_iter().any(|field| self.is(field))
    }

    /// A link to a lesson or an exercise need not hold an input: the page asks its worker for one.
    pub fn awaits_input(&self) -> bool {
        self.input.entries().is_empty() && self.has_material()
    }

    /// The options that were chosen at a step.
    pub fn answer(&self, step: usize) -> Option<u32> {
        let row = self.doing(&ANSWERS).items().iter().find(|row| row.at(0).number() == Some(step as f64))?;
        row.at(1).number().map(|options| options as u32)
    }
}
