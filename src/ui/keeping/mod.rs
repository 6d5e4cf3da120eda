//! The browser's side of the store: its two storages, the news from other tabs, and what the page says about stored work.

mod browser_storage;
mod notices;
mod other_tabs;

pub use browser_storage::with_places;
pub use notices::{ConflictChoice, StorageFailure, storage_note};
pub use other_tabs::use_other_tabs;
