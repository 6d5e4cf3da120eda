//! Tables with a header.

use super::build::build;
use super::table_file::TableFile;
use super::vocabulary::{header_in, is_title, needed_columns};
use crate::formats::options::ReadOptions;
use crate::formats::reading::Reading;
use faultline_base::{Error, Result};
use faultline_core::text::table::grid::MOST_COLUMNS;
use faultline_core::text::table::title::listed_titles;
use faultline_core::text::table::{Row, Separator, grid};
use faultline_scene::LabId;

pub fn read_delimited(text: &str, options: &ReadOptions) -> Option<Result<Reading>> {
    Separator::found_in(text).find_map(|separator| read_headed(text, separator, 2, options))
}

/// Reads columns between spaces, or a single known column. The notation can look like these, so they come after it.
pub fn read_plain(text: &str, options: &ReadOptions) -> Option<Result<Reading>> {
    read_headed(text, Separator::Spaces, 2, options).or_else(|| {
        let separator = Separator::found_in(text.trim_start().lines().next()?).next().unwrap_or(Separator::TAB);
        let row = grid::first_rows(text, separator).next()?;
        // One line alone is no table, even if its letters spell a title, as those of `P R I O * R I T Y` do.
        grid::first_rows(text, separator).nth(1)?;
        let (known, _) = header_in(&row, &LabId::all().collect::<Vec<_>>())?;
        // One known column of names among others is too little: `region, start, end` would lose all but its names.
        let is_numbers = known.kind.required.iter().all(|heading| heading.quantity("").is_some());
        (is_numbers || row.filled().count() == 1).then(|| read_headed(text, separator, 1, options))?
    })
}

fn read_headed(
    text: &str,
    separator: Separator,
    least_columns: usize,
    options: &ReadOptions,
) -> Option<Result<Reading>> {
    let candidates: Vec<Row> =
        grid::first_rows(text, separator).filter(|row| row.cells.len() <= MOST_COLUMNS).collect();
    let has_header = |labs: &Vec<_>| {
        candidates
            .iter()
            .filter_map(|row| header_in(row, labs))
            .any(|(_, header)| header.columns.len() >= least_columns)
    };
    // A table for another lab than the one asked for is still read, so that the error can say so.
    let labs = [options.labs(), LabId::all().collect()].into_iter().find(has_header)?;
    let file = grid::check_quotes(text, separator)
        .and_then(|()| TableFile::read(grid::rows(text, separator), &labs, least_columns));
    Some(file.and_then(|file| build(file, separator, options)))
}

/// Gives the error for what seems to be a table, but has no header that is known.
pub fn explain(text: &str) -> Option<Error> {
    let row = Separator::found_in(text).find_map(|separator| {
        let mut rows = grid::first_rows(text, separator).filter(|row| row.filled().count() > 1);
        // Sentences and code have commas too, but no short cells in equal numbers.
        let is_short = |row: &Row| {
            row.filled().all(|cell| cell.split(' ').count() <= 4 && !cell.contains(['(', '{', '=']) || is_title(cell))
        };
        let is_like =
            |first: &Row, next: Row| first.cells.len() == next.cells.len() && is_short(first) && is_short(&next);
        rows.next().filter(|first| {
            first.filled().any(is_title) && is_short(first) || rows.next().is_some_and(|next| is_like(first, next))
        })
    })?;
    let titles = listed_titles(&row.filled().collect::<Vec<_>>());
    Some(row.error(format!("the columns {titles} make no table that Faultline knows; {}", needed_columns())))
}
