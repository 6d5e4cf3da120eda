//! Syntax: from text to values, and back. Nothing here knows a lab or a scene.

pub mod array;
pub mod cell;
pub mod json;
pub mod members;
pub mod notation;
pub mod parsed;
pub mod python;
pub mod scan;
pub mod table;
