//! A borrow checker for teaching-sized Rust, after RFC 2094. `check` runs the stages, and each has a folder.
//! `docs/borrow-checker.md` has the overview.

mod analysis;
pub mod check;
pub mod constraint_graph;
pub mod constraints;
pub mod edition;
pub mod errors;
pub mod facts;
mod infer;
pub mod limits;
mod liveness;
pub mod loans;
pub mod lower;
mod moves;
mod parse;
mod resolve;
mod solve;
pub mod source;
#[cfg(test)]
mod tests;
mod types;
