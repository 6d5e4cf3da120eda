//! Runs the user's Python in place of a lab's algorithm. The lab's own picture and checks then serve for it.

mod convention;
mod driver;
mod form;
pub mod interpreter;
mod judge;
mod run;
mod search;
mod signature;

pub use driver::PythonDriver;
pub use form::{Driven, PythonForm};
pub use signature::{Signature, Starter};
