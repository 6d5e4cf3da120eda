//! Rows that were given as JSON or as a Python literal.

use super::build::build;
use super::headless::assume_header;
use super::table_file::TableFile;
use super::vocabulary::{header_in, is_keyword};
use crate::formats::options::ReadOptions;
use crate::formats::reading::Reading;
use faultline_base::value::quoted;
use faultline_base::{Result, Value};
use faultline_core::draft::Kind;
use faultline_core::text::cell;
use faultline_core::text::members::write_member;
use faultline_core::text::table::{Row, Separator};

const MOST_KEYS: usize = 100;

/// Reads rows that are each a list.
pub fn read_rows(rows: &[Value], options: &ReadOptions) -> Option<Result<Reading>> {
    let rows = (1..).zip(rows).map(|(line, row)| Row::new(line, row.items().iter().map(as_cell).collect()));
    // Someone who pastes a literal from their program means it as a whole.
    Some(assume_header(rows, Separator::COMMA, options)?.map(|reading| reading.with_lab_guessed(false)))
}

/// Reads rows that are each an object, whose keys are the titles.
pub fn read_records(records: &[Value], options: &ReadOptions) -> Result<Reading> {
    let mut keys: Vec<String> = Vec::new();
    for (key, _) in records.iter().flat_map(Value::entries) {
        if keys.len() < MOST_KEYS && !keys.iter().any(|known| **known == **key) {
            keys.push(key.to_string());
        }
    }
    let labs = options.labs();
    let Some((_, header)) = header_in(&Row::new(0, keys), &labs) else {
        return build(TableFile::default(), Separator::COMMA, options);
    };
    // Only the columns in use get cells, or each `{}` would grow to a hundred of them.
    let used: Vec<&str> = header.columns.iter().map(|(_, column)| &*header.titles[*column]).collect();
    let titles = used.iter().copied().chain(header.unused()).map(String::from).collect();
    let cells = records.iter().map(|record| used.iter().map(|title| as_cell(record.get(title))).collect());
    let rows = (0..).zip(std::iter::once(titles).chain(cells)).map(|(line, cells)| Row::new(line, cells));
    build(TableFile::read(rows, &labs, 1)?, Separator::COMMA, options)
}

fn as_cell(value: &Value) -> String {
    match value {
        Value::Text(text) if is_keyword(text) => quoted(text),
        Value::List(items) => items.iter().map(write_member).collect::<Vec<_>>().join(" "),
        _ => cell::write(value, Kind::Name),
    }
}
