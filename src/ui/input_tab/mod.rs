//! The Input tab: the examples, the text box, the table or the program, the lab's tools, and the file that is open.

mod cell;
mod convention;
mod examples;
mod file;
mod links;
mod messages;
mod operations;
mod rows;
mod settings;
mod slider;
mod source_view;
mod text_view;
mod view;

pub use links::InputLinks;
pub use view::InputTab;
