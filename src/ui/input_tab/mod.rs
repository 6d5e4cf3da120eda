//! The Input tab: the examples, the text box or the table, the lab's tools, and the file that is open.

mod cell;
mod convention;
mod examples;
mod file;
mod forms;
mod links;
mod messages;
mod operations;
pub mod parts;
mod rows;
mod script;
mod settings;
mod slider;
mod text_view;
mod view;

pub use examples::examples;
pub use file::OpenedFile;
pub use forms::forms;
pub use links::InputLinks;
pub use script::ScriptEditor;
pub use text_view::typing;
pub use view::InputTab;
