//! Everything that is for teaching: lessons, sheets of questions, and printed matter.
//!
//! A sheet goes through four folders, in this order. `docs/homework.md` describes what its users see.
//!
//! | Folder | Job |
//! |---|---|
//! | [`sheet`] | A lecturer writes questions, which are kept as Markdown and given out as a link |
//! | [`setting`] | A sheet is checked, and gives each student the scenes to start from. An exercise joins here. |
//! | [`tasks`] | Each kind of task says how its question starts, and grades an answer |
//! | [`marking`] | The hand-ins of a class are found in a text, and graded into one table |
//!
//! The page uses the types, `sheet` and `tasks::answer`. All else runs in the worker or the API.

pub mod course;
pub mod former_scenes;
pub mod handout;
pub mod lesson;
pub mod lesson_controls;
pub mod markdown;
pub mod marking;
pub mod printed_table;
pub mod qr;
pub mod seeds;
pub mod setting;
pub mod sheet;
pub mod tasks;
