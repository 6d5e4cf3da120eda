//! A scene is all that a link holds: a lab, an input, the code, the step, and what the scene is being used for.

pub mod activity;
pub mod examples;
mod homework;
pub mod labs;
pub mod link;
mod model;
mod own_test;
mod perspective;
mod running;
pub mod saved;
pub mod saved_activity;
mod saved_exercise;
pub mod stage;
mod task;
mod update;

pub use activity::{Activity, Embed, LessonSource, Moves, Predictions};
pub use homework::{Exercise, Homework, SheetSource};
pub use labs::LabId;
pub use model::{LAST_STEP, Scene};
pub use own_test::OwnTest;
pub use perspective::Perspective;
pub use task::{AnswerPart, Task};
pub use update::SceneUpdate;
