//! The short text form of an input. `docs/formats.md` has the grammar.

mod read;
mod write;

pub use read::{read, read_either};
pub use write::write;
