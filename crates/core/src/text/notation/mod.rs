//! The short text form of an input. `docs/formats.md` has the grammar.

mod read;
mod write;

pub use read::{read, read_statements};
pub use write::write;
