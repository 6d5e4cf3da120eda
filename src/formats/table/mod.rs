//! Tables from a spreadsheet: CSV, TSV or pasted cells. Each entry point gives None if the text is not of its kind.
//!
//! `grid` cuts the text into rows, `sheet` sorts those into tables by their `header`s, and `build` makes the input.

mod build;
mod constraints;
mod grid;
mod header;
mod headless;
mod numbers;
mod records;
mod sheet;
mod values;

pub use header::is_verb;
pub use headless::read_headless;
pub use sheet::{RESULT_HEADER, is_keyword};
pub use values::{read_records, read_rows};

use super::options::Options;
use super::reading::Reading;
use crate::engine::{Error, Result};
use crate::labs::LABS;
use grid::{MOST_COLUMNS, Row, Separator};
use header::{Header, KNOWN_COLUMNS, Layout, listed_titles};
use sheet::Sheet;

pub fn read_delimited(text: &str, options: &Options) -> Option<Result<Reading>> {
    Separator::found_in(text).find_map(|separator| read_headed(text, separator, 2, options))
}

/// Columns between spaces, or a single known column. The notation can look like these, so they come after it.
pub fn read_plain(text: &str, options: &Options) -> Option<Result<Reading>> {
    let first_line = text.trim_start().lines().next()?;
    let used = Separator::found_in(first_line).next();
    // One known title among others is too little: `region, start, end` would lose all but its names.
    let is_keys_or_alone = |separator| {
        let row = grid::first_rows(text, separator).next();
        row.is_some_and(|row| {
            Header::of(&row, &LABS).is_some_and(|header| header.layout == Layout::Slots || row.filled().count() == 1)
        })
    };
    let separator = Some(used.unwrap_or(Separator::TAB)).filter(|separator| is_keys_or_alone(*separator));
    read_headed(text, Separator::Spaces, 2, options).or_else(|| read_headed(text, separator?, 1, options))
}

fn read_headed(text: &str, separator: Separator, least_columns: usize, options: &Options) -> Option<Result<Reading>> {
    let candidates: Vec<Row> =
        grid::first_rows(text, separator).filter(|row| row.cells.len() <= MOST_COLUMNS).collect();
    let has_header = |labs: &Vec<_>| {
        candidates.iter().filter_map(|row| Header::of(row, labs)).any(|header| header.columns.len() >= least_columns)
    };
    // A table for another lab than the one asked for is still read, so that the error can say so.
    let labs = [options.labs(), LABS.to_vec()].into_iter().find(has_header)?;
    let sheet = grid::check_quotes(text, separator)
        .and_then(|()| Sheet::read(grid::rows(text, separator), &labs, least_columns));
    Some(sheet.and_then(|sheet| build::build(sheet, separator, options)))
}

/// The error for what seems to be a table, but has no header that is known.
pub fn explain(text: &str) -> Option<Error> {
    let row = Separator::found_in(text).find_map(|separator| {
        let mut rows = grid::first_rows(text, separator).filter(|row| row.filled().count() > 1);
        rows.next().filter(|first| first.filled().any(header::is_title) || rows.next().is_some())
    })?;
    let titles = listed_titles(&row.filled().collect::<Vec<_>>());
    Some(row.error(format!("the columns {titles} make no table that Faultline knows; {KNOWN_COLUMNS}")))
}
