//! Gives every reference a lifetime of its own, and finds which must outlive which.

pub mod blame;
mod calls;
pub mod closures;
mod generate;
mod opaque;
mod set;
mod universal;

pub use generate::generate_constraints;
pub use set::{Constraint, ConstraintCategory, ConstraintSet, STATIC, TypeTest};
pub use universal::{Universals, parameter_of};
