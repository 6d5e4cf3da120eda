//! Tables without a header, whose cells have to show what kind they are.

use super::build::build;
use super::grid::{self, Row, Separator};
use super::header::{Header, Layout, is_verb};
use super::numbers::is_number;
use super::sheet::{Sheet, Table, are_too_many_records, is_total_row};
use crate::engine::Result;
use crate::formats::options::Options;
use crate::formats::reading::Reading;

const WIDEST: usize = 3;

pub fn read_headless(text: &str, options: &Options) -> Option<Result<Reading>> {
    Separator::found_in(text).chain([Separator::Spaces]).find_map(|separator| {
        grid::first_rows(text, separator)
            .find(|row| row.cells.len() > 1)
            .filter(|row| grid::width(&row.cells) <= WIDEST)?;
        assume_header(grid::rows(text, separator), separator, options)
    })
}

/// Gives up at the first row after which no kind of table is left.
pub fn assume_header(
    rows: impl Iterator<Item = Row>,
    separator: Separator,
    options: &Options,
) -> Option<Result<Reading>> {
    let expects_regions = options.labs()[0].about().id == "regions";
    let (mut kept, mut width) = (Vec::new(), 0);
    let (mut verbs, mut lifetimes, mut numbers) = (true, true, [true; 2]);
    let mut rows = grid::within_limit(rows).peekable();
    while let Some(row) = rows.next() {
        if is_total_row(&row) && rows.peek().is_none() {
            kept.push(row);
            break;
        }
        width = width.max(grid::width(&row.cells));
        verbs = verbs && is_verb(row.cell(0));
        lifetimes = lifetimes && row.filled().all(|cell| cell.starts_with('\''));
        numbers = [1, 2].map(|column| numbers[column - 1] && is_number(row.cell(column)));
        if width > WIDEST || !(verbs || lifetimes || numbers[0] || expects_regions) {
            return None;
        }
        kept.push(row);
        if are_too_many_records(&kept) && !(lifetimes || expects_regions) {
            break;
        }
    }
    let layout = match width {
        1..=3 if verbs => Layout::Operations,
        2 if expects_regions && (options.lab.is_some() || !numbers[0]) => Layout::Regions,
        2 if numbers[0] => Layout::Slots,
        2 if lifetimes => Layout::Regions,
        3 if numbers == [true; 2] => Layout::Survivors,
        _ => return None,
    };
    let mut table = Table::new(Header::assumed(layout, width));
    table.rows = kept;
    Some(build(Sheet::without_header(table), separator, options))
}
