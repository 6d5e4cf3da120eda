//! The browser's side of the store: the news from other tabs, and what the page says about stored work.

mod notices;
mod other_tabs;

pub use notices::{ConflictChoice, StorageFailure, storage_note};
pub use other_tabs::use_other_tabs;
