//! Setting a question means checking it, and making the scene that a student starts from.
//!
//! A hand-in is marked by setting its questions again. So the scene that a sheet, a seed or a name gives must never change.

pub mod exercise;
pub mod posing;
mod question;
mod variation;

pub use question::{SetQuestion, SetVersion, Terms, set_all, set_one};
pub use variation::start_for;
