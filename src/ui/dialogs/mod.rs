//! The one modal dialog, and what it can hold.

mod cases;
mod classroom;
mod fields;
mod help;
mod marking;
mod modal;
mod share;

pub use modal::use_dialog;
