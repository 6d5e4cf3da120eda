//! Marks the hand-ins of a class, whether they are for a lecturer's sheet or for exercises.
//!
//! | File | Its job |
//! |---|---|
//! | `files`, `file_names` | Find the links and the code in the class's files, and whose they are |
//! | `mail`, `link_filters` | Find the links in a text |
//! | `hand_ins` | Makes of all that the list of what gets a row |
//! | `class` | Has each of those marked, side by side if the host has `helpers`, and puts the table together |
//! | `marker`, `matching` | Mark one hand-in against the lecturer's questions |
//! | `csv_table`, `roster` | Write the marks as a table of their own, or into the gradebook's |

mod class;
mod csv_table;
pub mod file_names;
pub mod files;
mod hand_ins;
pub mod helpers;
mod link_filters;
mod mail;
mod marker;
pub mod marks;
mod matching;
pub mod roster;

pub use class::{Batch, mark, needs_a_sheet};
