//! Syntax: from bytes to text, and from text to values. Nothing here knows a lab or a scene.

pub mod array;
pub mod cell;
pub mod csv_file;
pub mod decode;
pub mod json;
pub mod members;
pub mod notation;
pub mod parsed;
pub mod python;
pub mod scan;
pub mod table;
pub mod unpack;
pub mod workbook;
