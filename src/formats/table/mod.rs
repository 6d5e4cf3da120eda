//! Tables from a spreadsheet: CSV, TSV or pasted cells. Each entry point gives None if the text is not of its kind.

mod constraints;
mod grid;
mod header;
mod numbers;
mod records;
mod sheet;

pub use sheet::RESULT_HEADER;

use super::cell;
use super::notation::Parsed;
use super::options::Options;
use super::reading::Reading;
use crate::engine::form::Kind;
use crate::engine::words::{clipped, listed, number};
use crate::engine::{Error, Place, Result, Value, limits, map, quoted};
use crate::labs::LABS;
use grid::{MOST_COLUMNS, Row, Separator};
use header::{Header, Layout};
use numbers::{Numbers, is_number};
use sheet::{Sheet, Table};

/// How far down a header is looked for.
const TITLE_ROWS: usize = 100;

pub fn is_verb(word: &str) -> bool {
    ["push", "pop", "erase", "update"].iter().any(|verb| verb.eq_ignore_ascii_case(word))
}

/// Whether a name must be quoted so as not to be taken for a part of the table.
pub fn is_keyword(name: &str) -> bool {
    header::is_title(name) || sheet::is_total(name) || RESULT_HEADER.contains(&name)
}

pub fn read_delimited(text: &str, options: &Options) -> Option<Result<Reading>> {
    Separator::DELIMITERS.into_iter().find_map(|separator| read_headed(text, separator, 2, options))
}

/// Columns between spaces, or a single known column. The notation can look like these, so they come after it.
pub fn read_plain(text: &str, options: &Options) -> Option<Result<Reading>> {
    let first_line = text.trim_start().lines().next()?;
    let used = Separator::DELIMITERS
        .into_iter()
        .find(|one| matches!(one, Separator::Byte(byte) if first_line.as_bytes().contains(byte)));
    // One known title among others is too little: `region, start, end` would lose all but its names.
    let is_keys_or_alone = |separator| {
        let row = grid::rows(text, separator).next();
        row.is_some_and(|row| {
            Header::of(&row, &LABS).is_some_and(|header| header.layout == Layout::Slots || row.filled().count() == 1)
        })
    };
    let separator = Some(used.unwrap_or(Separator::TAB)).filter(|separator| is_keys_or_alone(*separator));
    read_headed(text, Separator::Spaces, 2, options).or_else(|| read_headed(text, separator?, 1, options))
}

fn read_headed(text: &str, separator: Separator, least_columns: usize, options: &Options) -> Option<Result<Reading>> {
    let is_header = |row: Row, labs: &[_]| {
        row.cells.len() <= MOST_COLUMNS
            && Header::of(&row, labs).is_some_and(|header| header.columns.len() >= least_columns)
    };
    // A table for another lab than the one asked for is still read, so that the error can say so.
    let labs = [options.labs(), LABS.to_vec()]
        .into_iter()
        .find(|labs| grid::rows(text, separator).take(TITLE_ROWS).any(|row| is_header(row, labs)))?;
    let sheet = grid::check_quotes(text, separator)
        .and_then(|()| Sheet::read(within_limit(grid::rows(text, separator)), &labs, least_columns));
    Some(sheet.and_then(|sheet| build(sheet, separator, options)))
}

/// One row past the limit is enough for [`build`] to refuse the table.
fn within_limit(rows: impl Iterator<Item = Row>) -> impl Iterator<Item = Row> {
    rows.take(limits::TABLE_ROWS + TITLE_ROWS + 1)
}

pub fn read_headless(text: &str, options: &Options) -> Option<Result<Reading>> {
    let mut separators = Separator::DELIMITERS.into_iter().chain([Separator::Spaces]);
    separators.find_map(|separator| {
        grid::rows(text, separator).take(TITLE_ROWS).find(|row| row.cells.len() > 1)?;
        assume_header(within_limit(grid::rows(text, separator)).collect(), separator, options)
    })
}

/// Rows that were given as JSON lists.
pub fn read_rows(rows: &[Value], options: &Options) -> Option<Result<Reading>> {
    let rows = (1..).zip(rows).map(|(line, row)| Row {
        line,
        cells: row.items().iter().map(as_cell).collect(),
        follows_a_gap: false,
    });
    assume_header(rows.collect(), Separator::COMMA, options)
}

/// Rows that were given as JSON objects, whose keys are the titles.
pub fn read_records(records: &[Value], options: &Options) -> Result<Reading> {
    let mut titles: Vec<&str> = Vec::new();
    for (key, _) in records.iter().flat_map(Value::entries) {
        if titles.len() < TITLE_ROWS && !titles.contains(&&**key) {
            titles.push(key);
        }
    }
    let header = titles.iter().map(|title| title.to_string()).collect();
    let cells = records.iter().map(|record| titles.iter().map(|title| as_cell(record.get(title))).collect());
    let rows =
        (0..).zip(std::iter::once(header).chain(cells)).map(|(line, cells)| Row { line, cells, follows_a_gap: false });
    build(Sheet::read(within_limit(rows), &options.labs(), 1)?, Separator::COMMA, options)
}

fn as_cell(value: &Value) -> String {
    match value {
        Value::Text(text) if is_keyword(text) => quoted(text),
        Value::List(items) => items.iter().map(|item| cell::write_word(item, Kind::Name)).collect::<Vec<_>>().join(" "),
        _ => cell::write(value, Kind::Name),
    }
}

fn assume_header(rows: Vec<Row>, separator: Separator, options: &Options) -> Option<Result<Reading>> {
    let width =
        rows.iter().map(|row| row.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)).max()?;
    let are_numbers = |column| rows.iter().all(|row| is_number(row.cell(column)));
    let layout = match width {
        1..=3 if rows.iter().all(|row| is_verb(row.cell(0))) => Layout::Operations,
        2 if options.labs()[0].about().id == "regions" && (options.lab.is_some() || !are_numbers(1)) => Layout::Regions,
        2 if are_numbers(1) => Layout::Slots,
        2 if rows.iter().flat_map(Row::filled).all(|cell| cell.starts_with('\'')) => Layout::Regions,
        3 if are_numbers(1) && are_numbers(2) => Layout::Survivors,
        _ => return None,
    };
    let mut table = Table::new(Header::assumed(layout, width));
    let warning = format!("There is no header, so the columns were taken to be {}.", table.header.titles.join(", "));
    table.rows = rows;
    Some(build(Sheet { tables: vec![table], settings: Vec::new(), warnings: vec![warning] }, separator, options))
}

/// The error for what seems to be a table, but has no header that is known.
pub fn explain(text: &str) -> Option<Error> {
    let is_wide = |row: &Row| row.filled().count() > 1;
    let row = Separator::DELIMITERS.into_iter().find_map(|separator| {
        let mut rows = grid::rows(text, separator).take(TITLE_ROWS).filter(is_wide);
        rows.next().filter(|first| first.filled().any(header::is_title) || rows.next().is_some())
    })?;
    let titles: Vec<String> = row.filled().map(|title| format!("“{}”", clipped(title, 30))).collect();
    Some(row.error(format!(
        "the columns {} make no table that Faultline knows; {KNOWN_COLUMNS}",
        listed(titles.into_iter(), 8)
    )))
}

const KNOWN_COLUMNS: &str = "it needs age and size (survivors), size and birth (objects), id and key (slots), op, id and \
                             key (a script), left and right (constraints), or region and demands (points)";

fn build(sheet: Sheet, separator: Separator, options: &Options) -> Result<Reading> {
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

    let unused: Vec<String> = sheet
        .tables
        .iter()
        .flat_map(|table| table.header.unused())
        .map(|title| format!("“{}”", clipped(title, 30)))
        .collect();
    let unused =
        (!unused.is_empty()).then(|| format!("Columns that were not used: {}.", listed(unused.into_iter(), 8)));
    let warnings = sheet.warnings.iter().cloned().chain(unused).chain(numbers.warnings);
    Ok(Reading::completed(layout.lab(), parsed, "a table", options).with_warnings(warnings))
}

/// A cell too many is most often half of a number, cut at its comma.
fn check_widths(table: &Table) -> Result<()> {
    let width = table.header.titles.iter().rposition(|title| !title.is_empty()).map_or(0, |last| last + 1);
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
