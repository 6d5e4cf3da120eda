//! What the native tests of the labs and of the API share. It depends on no lab, so that testing one lab builds no other.

mod assertions;
mod data;
pub mod heaps;
mod json;
pub mod lifetimes;
mod maker;
mod tested_lab;
pub mod workloads;

pub use data::{data, rows, text};
pub use json::{all_hold, list};
pub use maker::Maker;
pub use tested_lab::TestedLab;
