//! Reads files and pasted text as scenes, and writes scenes as files. The syntax is in `faultline_core::text`, and each
//! lab's own formats are in its crate.

mod data;
pub mod export;
mod failure_map;
mod foreign;
mod key_list;
pub mod options;
mod plain_inputs;
pub mod python_source;
mod python_tests;
pub mod read;
pub mod reading;
mod spreadsheet;
pub mod workbook;
