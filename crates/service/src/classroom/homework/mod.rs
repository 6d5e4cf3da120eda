//! A lecturer's own sheet of questions. `docs/homework.md` describes it.
//!
//! ```text
//! Scene --drafting--> Question --sheet_file--> link --setting, variation--> a student's Scene
//!       --answer--> hand-in --grading, marking--> marks
//! ```
//!
//! The page uses `sheet`, `sheet_file`, `links` and `answer`. The rest is work for the worker and the API.

pub mod answer;
pub mod by_hand;
pub mod drafting;
pub mod grading;
pub mod kept_lines;
mod limits;
pub mod links;
pub mod marking;
pub mod marks;
mod matching;
pub mod own_python;
pub mod posing;
pub mod setting;
pub mod sheet;
pub mod sheet_file;
mod variation;
