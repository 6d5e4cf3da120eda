//! Types, the items that declare them, and the solver for the library's traits. Every later stage uses these.

pub mod declarations;
pub mod display;
pub mod properties;
pub mod solver;
pub mod ty;
mod unify;
