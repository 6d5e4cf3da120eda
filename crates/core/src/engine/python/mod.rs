//! Runs the user's Python in place of a lab's algorithm. The lab's own picture and checks then serve for it.

mod convention;
mod follower;
mod form;
mod judge;
mod run;
mod search;

pub use follower::{Follower, PythonLab};
pub use form::Following;
