//! Finds the errors in the order in which rustc does, leaves out those that it would not repeat, and words them.

mod borrows;
pub(crate) mod description;
mod diagnostic;
mod evidence;
pub(crate) mod later_use;
pub(crate) mod lifetimes;
pub(crate) mod naming;
mod ownership;
mod report;
mod rules;

pub(crate) use borrows::describe_access;
pub use diagnostic::{Diagnostic, ErrorOrigin, LineNote};
pub(crate) use diagnostic::{missing_lifetime, wrong_closure_kind};
pub(crate) use evidence::{Evidence, FoundError};
pub(crate) use report::find_errors;
pub use rules::rule;
