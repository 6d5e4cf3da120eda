//! The user's work: a document for each lab, the lesson that is being written, and the one history of undo.

pub mod cells;
mod changes;
mod document;
mod documents;
mod edits;
mod open_file;
mod own_lesson;
pub mod paste;
mod runs;
mod stored_work;
mod undo;
pub mod visits;
pub mod work;

pub use changes::with_new_input;
pub use document::Document;
pub use documents::Workspace;
pub use open_file::OpenFile;
pub use own_lesson::OwnLesson;
pub use runs::worth_retrying;
pub use visits::{KeptWork, Session, VisitId};
pub use work::{EditorMode, LONGEST_TEXT};
