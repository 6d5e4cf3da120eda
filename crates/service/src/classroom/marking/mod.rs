//! Marks the hand-ins of a class, whether they are for a lecturer's sheet or for exercises.

mod csv_table;
mod mail;
mod marker;
pub mod marks;
mod matching;

pub use marker::{mark, needs_a_sheet};
