//! A borrow makes a loan, which restricts the borrowed place for as long as the borrow's lifetime goes on.

pub mod access;
mod conflict;
mod scope;

pub use conflict::Loan;
pub use scope::{Scopes, loans};
