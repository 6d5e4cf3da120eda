//! Turns a typed function into its control-flow graph, in which every borrow, move and drop has a point of its own.
//! Each closure gets a graph of its own.

mod blocks;
mod body;
mod builder;
pub mod captures;
mod closures;
mod control;
mod expressions;
pub mod graph;
mod matches;
mod patterns;
mod places;
mod temporaries;

pub use body::{constant_value, lower, lower_closure};
pub use builder::LoweringInput;
