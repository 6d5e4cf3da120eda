//! The largest graph that is solved.

pub const MOST_REGIONS: usize = 100_000;
pub const MOST_LINKS: usize = 500_000;
/// Regions times distinct points.
pub const MOST_CELLS: u64 = 1 << 30;
pub const MOST_HELD_POINTS: usize = 20_000_000;
