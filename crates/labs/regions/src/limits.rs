//! The largest graph that is solved.

pub use faultline_rust::constraint_graph::MOST_CELLS;

pub const MOST_REGIONS: usize = 100_000;
pub const MOST_LINKS: usize = 500_000;
pub const MOST_HELD_POINTS: usize = 20_000_000;
