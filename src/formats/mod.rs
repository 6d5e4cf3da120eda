//! Text to scenes, and back.
//!
//! The page links only `cell`, `json`, `link` and `notation`, so those must not call the others.

pub mod cell;
mod data;
pub mod decode;
pub mod export;
mod gc_log;
pub mod json;
mod keys;
pub mod link;
mod mir;
pub mod notation;
mod options;
mod python;
pub mod read;
mod reading;
mod scan;
mod table;
