//! The Code tab: the listing, with each condition as a field that can be rewritten.

mod condition;
mod listing;
mod view;

pub use view::CodeTab;
