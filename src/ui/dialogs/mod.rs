//! The one modal dialog, and what it can hold.

mod compile_terms;
mod exercise;
mod help;
mod lessons;
mod marking;
mod marks_table;
mod modal;
mod question;
mod roster;
mod share;
mod sheet;
mod sheet_menu;
mod test_table;

pub use modal::ModalDialog;

/// Each dialog that sets or marks questions ends with this.
const CAVEAT: &str = "There is no server, so this is for practice: it cannot stop cheating.";
