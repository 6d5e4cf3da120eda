//! The size limits that all labs share. Work is bounded by these counts, never by a clock.

use super::error::{Error, Result};
use super::number::grouped;

/// Of a text that is read, also once it is unpacked, and of the data in a file that is written.
pub const TEXT_BYTES: usize = 64 << 20;
/// Of the JSON that a call of the API gives.
pub const OUTPUT_BYTES: usize = 256 << 20;
/// The rows of a table of records, each of which has an id.
pub const ITEMS: usize = 200_000;
/// The rows of any table in a scene.
pub const ROWS: usize = 500_000;
pub const STEPS: usize = 20_000_000;
pub const NAME_CHARS: usize = 1_000;
pub const CONDITION_CHARS: usize = 500;
/// Of JSON, and of the brackets in a condition.
pub const NESTING: usize = super::value::DEEPEST;
/// The rows of a spreadsheet.
pub const TABLE_ROWS: usize = 2_000_000;
/// Inputs that a user adds to the cases table.
pub const TESTS: usize = 100;
/// Cases rerun whenever a rule is typed, so each may hold at most so many values.
pub const HEAVIEST_TEST: usize = 3_000;
/// Of the user's Python. The other two hold for one call, and `web/python/runner/tracing.py` keeps to them.
pub const PYTHON_BYTES: usize = 100_000;
pub const PYTHON_LINES: usize = 200_000;
pub const PYTHON_OUTPUT: usize = 101_000;

pub fn at_most(count: usize, limit: usize, what: &str) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    Err(Error::too_large(format!("{} {what} are past the limit of {}", grouped(count as u64), grouped(limit as u64))))
}

pub fn text_size(bytes: usize) -> Result<()> {
    if bytes <= TEXT_BYTES { Ok(()) } else { Err(Error::too_large("the text is past the limit of 64 MB")) }
}

pub fn too_deep() -> Error {
    Error::too_large(format!("the nesting is past the limit of {NESTING} levels"))
}
