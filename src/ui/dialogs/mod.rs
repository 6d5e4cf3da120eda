//! The one modal dialog, and what it can hold.

mod cases;
mod exercise;
mod fields;
mod help;
mod lessons;
mod marking;
mod modal;
mod share;

pub use modal::Dialogs;
