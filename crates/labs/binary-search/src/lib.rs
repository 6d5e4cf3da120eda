//! Binary search, with its off-by-one bug. It is built only for tests, and is the worked example in
//! `docs/architecture.md`.

mod about;
mod algorithm;
mod conditions;
mod input;
mod lab;
mod moves;
mod narration;
mod picture;
mod plain;
mod search;
mod snapshot;

pub use about::{ABOUT, HELP, LESSONS};
pub use lab::{BinarySearchLab, WHOLE};
