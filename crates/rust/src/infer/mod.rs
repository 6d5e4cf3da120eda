//! Infers the type of every expression in a function, and makes explicit what Rust does implicitly: it borrows a
//! method's receiver, follows references to a field, and reborrows an argument.

mod calls;
mod coerce;
mod constants;
mod context;
mod control;
mod exhaustive;
mod expressions;
mod function;
mod lookup;
mod operators;
mod patterns;
pub mod tree;

pub use context::ConstantValues;
pub use function::infer;
