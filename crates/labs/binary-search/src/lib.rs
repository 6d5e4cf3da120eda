//! Binary search, with its off-by-one bug. It is built only for tests, and is the worked example in
//! `docs/architecture.md`.

mod algorithm;
mod conditions;
mod input;
mod lab;
mod moves;
mod narration;
mod picture;
mod search;
mod snapshot;

pub use lab::BinarySearchLab;
