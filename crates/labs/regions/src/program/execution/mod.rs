//! A program that is run, whether or not the borrow checker accepts it, with a picture of its memory at each step.

pub mod harm;
mod interpreter;
pub mod module;
pub mod output;
mod picture;
mod recorded;
mod same_code;
mod trial;

pub use interpreter::{INTERPRETER, Interpreter};
pub use recorded::ExecutionRun;
