//! Finds the errors in the order in which rustc does, leaves out those that it would not repeat, and words them.

mod borrows;
pub mod clash;
mod diagnostic;
mod explain;
mod lifetimes;
pub mod naming;
mod ownership;
mod report;
pub mod rules;

pub use borrows::deed;
pub use diagnostic::{Diagnostic, Note, missing_lifetime};
pub use report::{Finding, report};
