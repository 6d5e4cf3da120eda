//! The kinds of task. Each has one file, which says how its question starts and how an answer is graded.
//!
//! To add a task, give `Task` a variant, which says what a student may edit, and implement [`TaskDefinition`] for it.

pub mod answer;
mod break_code;
pub mod by_hand;
pub mod compile;
mod definition;
pub mod grade;
mod grader;
mod kept_lines;
mod known_mistakes;
pub mod predict;
mod repair;
pub mod tune;
mod write;

pub use definition::{Submission, TaskDefinition, check, definition, disguised, grade, program_in};
pub use grader::Grader;
