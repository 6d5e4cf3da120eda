//! Gives every reference a lifetime of its own, and finds which must outlive which.

pub mod blame;
mod generate;
mod set;
mod universal;

pub use generate::generate_constraints;
pub use set::{Constraint, ConstraintCategory, ConstraintSet, STATIC};
pub use universal::{Universals, parameter_of};
