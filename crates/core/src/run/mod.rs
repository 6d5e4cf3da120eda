//! What a run leaves behind, and what a lab can say about one of its steps.

pub mod check;
pub mod history;
pub mod narration;
pub mod quiz;
pub mod recorder;
pub mod tables;
pub mod watch;

pub use check::{Check, Status};
pub use history::History;
pub use narration::Narration;
pub use quiz::Quiz;
pub use recorder::{End, Keep, Outline, Phase, Recorder, Steps};
pub use tables::{ResultRow, RowTone, SideRow, SideTable};
