//! A sheet's tables and parameters as a lab's input.

use super::grid::{self, Separator};
use super::header::{KNOWN_COLUMNS, Layout, listed_titles};
use super::numbers::{Numbers, is_number};
use super::sheet::{Sheet, Table};
use super::{constraints, records};
use crate::engine::words::{clipped, number};
use crate::engine::{Error, Place, Result, limits, map};
use crate::formats::notation::Parsed;
use crate::formats::options::Options;
use crate::formats::reading::Reading;

pub fn build(sheet: Sheet, separator: Separator, options: &Options) -> Result<Reading> {
    let first = sheet
        .tables
        .first()
        .ok_or_else(|| Error::unreadable(format!("the table has no known columns; {KNOWN_COLUMNS}")))?;
    let layout = first.header.layout;
    limits::at_most(sheet.tables.iter().map(|table| table.rows.len()).sum(), limits::TABLE_ROWS, "or more rows")?;
    sheet.tables.iter().try_for_each(check_widths)?;
    let mut numbers = Numbers::new(separator, sheet.numeric_cells());
    let mut parsed = Parsed { input: map! {}, lines: Vec::new() };
    if layout == Layout::Regions {
        constraints::add(&sheet.tables, &mut parsed, &mut numbers.warnings)?;
    } else {
        sheet.tables.iter().try_for_each(|table| records::add(table, &mut numbers, &mut parsed))?;
    }
    add_settings(&sheet, layout, &mut numbers, &mut parsed)?;

    let unused: Vec<&str> = sheet.tables.iter().flat_map(|table| table.header.unused()).collect();
    let unused = (!unused.is_empty()).then(|| format!("Columns that were not used: {}.", listed_titles(&unused)));
    let warnings = sheet.warnings.iter().cloned().chain(unused).chain(numbers.warnings);
    Ok(Reading::completed(layout.lab(), parsed, "a table", options).with_warnings(warnings))
}

/// A cell too many is most often half of a number, cut at its comma.
fn check_widths(table: &Table) -> Result<()> {
    let width = grid::width(&table.header.titles);
    let is_stray = |cell: &&String| !cell.is_empty();
    let mut strays = table.rows.iter().filter_map(|row| {
        let stray = row.cells.iter().skip(width).find(is_stray)?;
        (row.cells.len() > table.header.titles.len() || is_number(stray)).then_some((row, stray))
    });
    strays.next().map_or(Ok(()), |(row, stray)| {
        Err(row.error(format!(
            "“{}” stands in a column without a title; put quotes around a cell that holds the separator, or give the column a title",
            clipped(stray, 40)
        )))
    })
}

fn add_settings(sheet: &Sheet, layout: Layout, numbers: &mut Numbers, parsed: &mut Parsed) -> Result<()> {
    let form = layout.lab().form(&parsed.input);
    for setting in &sheet.settings {
        let (key, place) = (setting.key, format!("line {}", setting.line));
        if !form.iter().any(|field| field.key == key) {
            numbers.warnings.push(format!("Skipped {place}: this input has no {key}."));
            continue;
        }
        let fail = |cause| Error::unreadable(cause).within(key).within(&place);
        let value = numbers.read(&setting.cell, setting.quantity()).map_err(fail)?;
        match parsed.input.get(key).number() {
            Some(earlier) if earlier != value => {
                return Err(fail(format!("is {} here, but {} above", number(value), number(earlier))));
            }
            Some(_) => {}
            None => {
                parsed.lines.push((Place::field(key), setting.line));
                parsed.input.set(key, value.into());
            }
        }
    }
    Ok(())
}
