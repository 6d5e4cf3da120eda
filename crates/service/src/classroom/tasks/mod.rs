//! The kinds of task. Each has one file, which says how its question starts and how an answer is graded.
//!
//! To add a task, give `Task` a variant, which says what a student may edit, and implement [`TaskDefinition`] for it.

pub mod answer;
mod break_code;
pub mod by_hand;
pub mod choice;
pub mod compile;
mod definition;
pub mod form;
mod give_result;
pub mod grade;
mod grader;
mod known_mistakes;
pub mod predict;
mod repair;
mod spellings;
pub mod tune;
mod will_it_compile;
pub mod write;

pub use definition::{
    Submission, TaskDefinition, check, definition, disguised, grade, grade_for_any_version, program_in,
};
pub use grader::Grader;
