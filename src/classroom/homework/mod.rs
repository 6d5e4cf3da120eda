//! A lecturer's own sheet of questions. `docs/homework.md` describes it.
//!
//! ```text
//! Scene --drafting--> Question --markdown--> link --posing--> a student's scenes --answer--> hand-in --marking--> marks
//! ```
//!
//! The page uses `sheet`, `markdown`, `links` and `answer`. The rest is work for the worker and the API.

pub mod answer;
pub mod by_hand;
pub mod drafting;
pub mod grading;
pub mod kept_lines;
mod limits;
pub mod links;
mod markdown;
pub mod marking;
pub mod marks;
pub mod posing;
pub mod sheet;
