//! Lessons, exercises, homework, marking and printed matter. The page has the types; only the worker and the API do the work.

pub mod course;
pub mod exercise;
pub mod grade;
mod grading;
pub mod handout;
pub mod homework;
mod known_mistakes;
pub mod lesson;
pub mod lesson_controls;
mod mail;
pub mod markdown;
pub mod marking;
pub mod qr;
pub mod seeds;
