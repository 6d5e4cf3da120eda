//! Every size limit. Work is bounded by these counts, never by a clock.

use super::error::{Error, Result};
use super::words::grouped;

pub const TEXT_BYTES: usize = 64 << 20;
/// Survivors, workload objects, slots and heap operations, each.
pub const ITEMS: usize = 200_000;
/// A capacity, a size, and the sum of all sizes.
pub const BYTES: u64 = 1 << 42;
pub const RATIO: u64 = 1_000;
pub const AGE: u64 = 255;
pub const COLLECTIONS: u64 = 1_000;
pub const REGIONS: usize = 100_000;
pub const LINKS: usize = 500_000;
/// Regions times distinct points.
pub const CELLS: u64 = 1 << 30;
pub const HELD_POINTS: usize = 20_000_000;
pub const STEPS: usize = 20_000_000;
pub const NAME_CHARS: usize = 1_000;
pub const CONDITION_CHARS: usize = 500;
pub const NESTING: usize = 64;
/// The rows of a spreadsheet.
pub const TABLE_ROWS: usize = 2_000_000;
/// Inputs that a user adds to the cases table.
pub const CASES: usize = 100;
/// Past this, doubles no longer hold every whole number.
pub const EXACT: f64 = 9_007_199_254_740_992.0;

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
