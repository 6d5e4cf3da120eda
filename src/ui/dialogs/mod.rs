//! The one modal dialog, and what it can hold.

mod cases;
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

pub use modal::Dialogs;
