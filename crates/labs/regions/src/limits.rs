//! The limits on the size of a graph.

pub use faultline_rust::constraint_graph::MOST_CELLS;

pub const MOST_LIFETIMES: usize = 100_000;
pub const MOST_CONSTRAINTS: usize = 500_000;
pub const MOST_HELD_POINTS: usize = 20_000_000;
