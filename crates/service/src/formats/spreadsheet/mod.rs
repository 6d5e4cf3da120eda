//! Tables from a spreadsheet: CSV, TSV or pasted cells. Each reader gives None if the text is not of its kind.
//!
//! `text::table` cuts the text into rows, `table_file` sorts those into tables by the headers that `vocabulary` knows,
//! and `build` makes the input.

mod build;
mod headed;
mod headless;
mod input_rows;
mod table_file;
mod values;
mod vocabulary;
mod write;

pub use headed::{explain, read_delimited, read_plain};
pub use headless::read_headless;
pub use values::{read_records, read_rows};
pub use write::write;
