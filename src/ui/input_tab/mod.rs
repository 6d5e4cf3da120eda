//! The Input tab: the examples, the table or the text, the lab's tools, and the file that is open.

mod cell;
mod file;
mod links;
mod messages;
mod rows;
mod text_view;
mod view;

pub use links::InputLinks;
pub use view::InputTab;
