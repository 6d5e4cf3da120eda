//! The Input tab: the examples, the simple editor, the table or the text, the lab's tools, and the file that is open.

mod cell;
mod convention;
mod file;
mod links;
mod messages;
mod operations;
mod rows;
mod settings;
mod simple_view;
mod slider;
mod source_view;
mod text_view;
mod view;

pub use links::InputLinks;
pub use view::InputTab;
