//! The column beside the stage: the lesson that is being read or written, or the homework.

mod buttons;
mod form_fields;
mod form_stage;
mod front_page;
mod lesson;
mod narration;
mod picture_answers;
mod prose;
mod question;
mod signature;
mod view;
mod writer;

pub use buttons::LessonButtons;
pub use form_stage::FormStage;
pub use narration::lesson_scrubber;
pub use question::QuestionButtons;
pub use view::GuideColumn;
