//! Gives every reference a lifetime of its own, and finds which must outlive which.

pub mod blame;
mod generate;
mod set;
mod universal;

pub use generate::generate;
pub use set::{Category, Constraint, Constraints, STATIC};
pub use universal::Universals;
