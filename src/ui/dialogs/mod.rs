//! The one modal dialog, and what it can hold.

mod exercise;
mod fields;
mod help;
mod homework_marks;
mod lessons;
mod marking;
mod modal;
mod question;
mod share;
mod sheet;
mod sheet_menu;
mod test_table;

pub use modal::Dialogs;
