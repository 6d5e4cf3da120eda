//! A program's run: the lab's solver on its constraints, with the steps that come before and after.

pub mod beats;
pub mod form;
pub mod narration;
pub mod of_dump;
pub mod output;
pub mod recorded;
pub mod solved;
pub mod view;
pub mod why;
