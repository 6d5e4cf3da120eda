//! A borrow makes a loan, which restricts the borrowed place for as long as the borrow's lifetime goes on.

pub mod access;
mod conflict;
mod issue;
pub mod polonius;
mod scope;

pub use conflict::Loan;
pub use issue::issue_loans;
pub use scope::{LoanScopes, SolvedFunction, SolvedLifetimes};
