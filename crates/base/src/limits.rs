//! The size limits that all labs share. Work is bounded by these counts, never by a clock.

use super::error::{Error, Result};
use super::number::grouped;

/// The longest text that is read, also once it is unpacked. The data in a file that is written has the same limit.
pub const TEXT_BYTES: usize = 64 << 20;
/// The longest JSON that a call of the API gives.
pub const OUTPUT_BYTES: usize = 256 << 20;
/// The most rows of a table in which each row has an id, such as a heap's elements.
pub const ITEMS: usize = 200_000;
/// The most rows of any table in a scene.
pub const ROWS: usize = 500_000;
pub const STEPS: usize = 20_000_000;
pub const NAME_CHARS: usize = 1_000;
pub const CONDITION_CHARS: usize = 500;
/// The deepest nesting of JSON, and of the brackets in a condition.
pub const NESTING: usize = super::value::DEEPEST;
/// The most rows of a spreadsheet.
pub const TABLE_ROWS: usize = 2_000_000;
/// The most tests that a user can add to a scene.
pub const TESTS: usize = 100;
/// The most values in one of the user's tests. It is small because the tests run again at each key that is typed in the
/// code.
pub const HEAVIEST_TEST: usize = 3_000;
/// The longest Python that a user can give. The next two limits hold for one call, and `web/python/runner/tracing.py`
/// keeps to them.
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
