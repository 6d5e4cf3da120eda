//! The column beside the stage: the homework, or the lesson that is being written.

mod form_fields;
mod form_stage;
mod front_page;
mod question;
mod signature;
mod view;
mod writer;

pub use form_stage::FormStage;
pub use question::QuestionButtons;
pub use view::GuideColumn;
