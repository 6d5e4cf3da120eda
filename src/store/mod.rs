//! Work that outlasts a tab: a student's answers, and a lecturer's sheets and lessons.
//!
//! Several tabs share one browser storage, and any of them may hold an old state, such as a bookmark's. So the store
//! never lets one text simply replace another. An edit names the text that it started from, and if something else has
//! been stored meanwhile, both are kept. Nothing here knows the browser or the page.

mod conflict;
mod edit;
mod key;
pub mod record;
mod storage;
mod stored_work;
pub mod students;
mod version_1;

pub use conflict::Conflict;
pub use edit::StoreEdit;
pub use key::{Key, Student};
pub use storage::{Places, Storage};
pub use stored_work::Store;
