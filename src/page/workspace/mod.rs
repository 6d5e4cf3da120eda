//! The user's work: a document for each lab, the lesson that is being written, and the one history of undo.

pub mod cells;
mod changes;
mod document;
mod edits;
mod labs;
mod open_file;
mod runs;
mod undo;
mod work;

pub use document::Document;
pub use labs::Workspace;
pub use open_file::OpenFile;
pub use work::LONGEST_TEXT;
