//! The user's work: a document for each lab, the lesson that is being written, and the one history of undo.

pub mod cells;
mod changes;
mod document;
mod documents;
mod edits;
mod open_file;
mod own_lesson;
mod runs;
mod undo;
mod work;

pub use changes::with_new_input;
pub use document::Document;
pub use documents::Workspace;
pub use open_file::OpenFile;
pub use work::LONGEST_TEXT;
