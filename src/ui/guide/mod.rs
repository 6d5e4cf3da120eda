//! The column beside the stage: the lesson that is being read or written, or the exercise.

mod buttons;
mod exercise;
mod lesson;
mod prose;
mod view;
mod writer;

pub use buttons::LessonButtons;
pub use exercise::CAVEAT;
pub use view::GuideColumn;
