//! The algorithms. Each has a typed `solve` and `trace`, with the types of its input and its output.

pub mod heap;
pub mod regions;
pub mod tenuring;
