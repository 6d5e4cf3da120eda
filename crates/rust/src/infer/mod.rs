//! Infers the type of every expression in a function, and spells out what Rust does silently: it borrows a method's
//! receiver, follows references to a field, and reborrows an argument.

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

pub use context::Constants;
pub use function::infer;
