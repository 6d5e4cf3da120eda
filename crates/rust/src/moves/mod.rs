//! Whether a place has a value where it is used, and whether it may be moved from or written to.

mod history;
mod permission;

pub use history::{MissingValue, MoveHistory};
pub use permission::{Immovable, ReadOnly, immovable, read_only};
