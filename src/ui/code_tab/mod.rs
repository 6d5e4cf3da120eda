//! The Code tab: the listing, with each condition as a field that can be rewritten, or else the user's Python.

mod condition;
mod listing;
mod python;
mod reading;
mod view;

pub use view::CodeTab;
