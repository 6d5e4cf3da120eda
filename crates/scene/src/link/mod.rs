//! Scenes as URL fragments. `docs/links.md` is the specification.

mod packing;
mod read;
mod spelling;
mod write;

pub use packing::is_long;
pub use read::{Inspected, inspect, lab_of, read, read_query, up_to_version};
pub use write::{at_step, write};
