//! Lifetimes and their constraints as a graph of numbers, with its cycles and its solution.

mod model;
mod solution;
mod structure;

pub use model::{Graph, MOST_CELLS, Outlives, PointPairs};
pub use solution::LeastSolution;
pub use structure::{Buckets, Components};
