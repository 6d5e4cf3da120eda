//! Text to scenes, and back.

pub mod cell;
pub mod json;
pub mod link;
pub mod notation;
pub mod read;
