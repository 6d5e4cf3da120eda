//! A Rust program as an input of this lab. The crate `faultline-rust` checks it, and this shows how that comes about.

pub mod borrows;
pub mod execution;
pub mod picture;
pub mod run;
