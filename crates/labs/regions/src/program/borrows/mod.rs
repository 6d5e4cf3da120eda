//! The Borrows view of a program: a lane for each owner and each borrow, and the errors with their causes.

mod layout;
mod moving;
mod notes;
mod picture;
mod report;
mod run;

pub use run::BorrowsRun;
