//! Infers the type of every expression in a function, and makes explicit what Rust does implicitly: it borrows a
//! method's receiver, follows references to a field, and reborrows an argument.

mod aggregates;
mod calls;
mod closures;
mod coerce;
mod constants;
mod context;
mod control;
mod exhaustive;
mod expressions;
mod function;
mod methods;
mod operators;
mod paths;
mod patterns;
pub mod tree;
mod unsize;

pub use context::{ConstantValue, ConstantValues, needs_annotation};
pub use function::infer;
