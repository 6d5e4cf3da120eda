//! A borrow checker for teaching-sized Rust, after RFC 2094. `check` runs the stages, and each has a folder.
//! `docs/borrow-checker.md` has the overview.

mod analysis;
mod check;
mod constraints;
mod errors;
mod facts;
mod infer;
mod limits;
mod liveness;
mod loans;
mod lower;
mod moves;
mod parse;
mod picture;
mod resolve;
pub mod run;
mod solve;
mod source;
mod types;
