//! The controls and small pieces that every part of the page uses.

mod button;
mod copyable;
mod menu;
mod problem;
mod progress;
mod remove_button;
mod select;
mod side_table;
mod text;
mod text_field;

pub use button::Button;
pub use copyable::Copyable;
pub use menu::{Menu, listen_for_leaving};
pub use problem::problem_box;
pub use progress::ProgressBar;
pub use remove_button::RemoveButton;
pub use select::{Select, SelectOption};
pub use side_table::SideTableView;
pub use text::{checkbox, chooser, emphasised, note, nothing, saving_warning, table_head, term, warning};
pub use text_field::TextField;
