//! Links and files to scenes, and back. The syntax is in `text`, and each lab's own formats are in its folder.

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
