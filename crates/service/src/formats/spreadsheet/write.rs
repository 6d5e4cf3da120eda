//! An input, and its result, as CSV that a spreadsheet leaves as it is.

use super::vocabulary::{RESULT_HEADER, is_keyword};
use crate::csv_file::CsvFile;
use faultline_base::output::too_much_output;
use faultline_base::value::quoted;
use faultline_base::{Draft, Result, Value, limits};
use faultline_core::code::Code;
use faultline_core::draft::{Field, FieldShape, Kind, Rows, Schema};
use faultline_core::text::cell;
use faultline_core::text::members::write_member;
use faultline_core::text::table::numbers::is_number;

/// Blocks of rows, which will have an empty line between them.
#[derive(Default)]
pub struct CsvWriter {
    finished: Vec<String>,
    block: Option<CsvFile>,
    /// The size of the rows that repeat a name, which can be far larger than the input. None is written past the limit.
    bytes: usize,
}

/// The parameters come first, then each table under its header.
pub fn write(form: &Schema, input: &Draft) -> CsvWriter {
    let mut file = CsvWriter::default();
    let given = form.iter().filter(|field| input.has(field.key));
    let (parameters, tables): (Vec<&Field>, Vec<&Field>) = given.partition(|field| field.is_parameter());
    for field in parameters {
        file.add_row(field.key, &[input.get(field.key)]);
    }
    for field in tables {
        let value = input.get(field.key);
        match &field.shape {
            FieldShape::Rows(layout) if layout.sign.is_none() => file.add_records(field, layout, value),
            FieldShape::List(layout) => {
                file.begin_block(["field", layout.columns[0].label, "value"]);
                file.add_statements(field.key, value);
            }
            _ => file.add_statements(field.key, value),
        }
    }
    file
}

impl CsvWriter {
    /// `pairs` are the fields of the output that hold one pair.
    pub fn add_result(&mut self, code: &Code, output: &Value, pairs: &[&str]) {
        self.begin_block(RESULT_HEADER);
        self.add_result_field("rules", &code.clone().into());
        for (key, value) in output.entries() {
            if value.is_list() && pairs.contains(&&**key) {
                self.add_row(key, &[value.at(0), value.at(1)]);
            } else {
                self.add_result_field(key, value);
            }
        }
    }

    pub fn finish(mut self) -> Result<String> {
        if self.bytes > limits::TEXT_BYTES {
            return Err(too_much_output(limits::TEXT_BYTES));
        }
        self.end_block();
        let text = self.finished.join("\r\n");
        // Excel takes a file for UTF-8 only if it has the mark.
        Ok(if text.is_ascii() { text } else { format!("\u{feff}{text}") })
    }

    fn add_records(&mut self, field: &Field, layout: &Rows, rows: &Value) {
        self.begin_block(layout.columns.iter().map(|column| column.label));
        for row in rows.items() {
            self.block().add_row((0..layout.columns.len()).map(|column| match (field.kind(column), row.at(column)) {
                (Kind::Verb(_), Value::Text(verb)) => verb.to_string(),
                // Readers take even a quoted number for a number, so the first sign of this word is escaped.
                (Kind::Key, Value::Text(word)) if is_number(&spell(row.at(column))) => escape_first(word),
                (_, cell) => spell(cell),
            }));
        }
    }

    /// Writes a row for each item, pair or member of a group. What is empty gets a row too, so that it comes back.
    fn add_statements(&mut self, key: &str, value: &Value) {
        let nothing = &Value::Null;
        if value.items().is_empty() && value.entries().is_empty() {
            self.add_row(key, &[nothing, nothing]);
        }
        for item in value.items() {
            self.add_row(key, &if item.items().is_empty() { [item, nothing] } else { [item.at(0), item.at(1)] });
        }
        for (name, held) in value.entries() {
            let name = Value::Text(name.clone());
            match held.items() {
                [] => self.add_row(key, &[&name, if held.text().is_some() { held } else { nothing }]),
                members => {
                    for member in members {
                        self.add_row(key, &[&name, member]);
                    }
                }
            }
        }
    }

    fn add_result_field(&mut self, key: &str, value: &Value) {
        match (value, value.at(0)) {
            (_, Value::Map(_)) => {
                for (number, figures) in (1_usize..).zip(value.items()) {
                    for (name, figure) in figures.entries() {
                        self.add_row(&format!("{key}.{name}"), &[&number.into(), figure]);
                    }
                }
            }
            (Value::List(_) | Value::Map(_), _) => self.add_statements(key, value),
            _ => self.add_row(key, &[&Value::Null, value]),
        }
    }

    fn add_row(&mut self, key: &str, values: &[&Value]) {
        self.bytes = self.bytes.saturating_add(values.iter().map(|value| value.text().map_or(1, str::len)).sum());
        if self.bytes <= limits::TEXT_BYTES {
            self.block().add_row(std::iter::once(key.into()).chain(values.iter().map(|value| spell(value))));
        }
    }

    fn block(&mut self) -> &mut CsvFile {
        self.block.get_or_insert_with(|| CsvFile::new(csv::Terminator::CRLF))
    }

    fn begin_block<'a>(&mut self, titles: impl IntoIterator<Item = &'a str>) {
        self.end_block();
        self.block().add_row(titles);
    }

    fn end_block(&mut self) {
        self.finished.extend(self.block.take().map(CsvFile::into_text));
    }
}

fn escape_first(word: &str) -> String {
    let mut signs = word.chars();
    let first = signs.next().map_or(0, u32::from);
    format!("\"\\u{first:04x}{}", &quoted(signs.as_str())[1..])
}

/// A name that a spreadsheet would run or alter (`=1+1`, `007`, `'a`) is written within double quotes of its own.
fn spell(value: &Value) -> String {
    let is_safe = |text: &str| {
        text.starts_with(char::is_alphabetic)
            && text.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-' | '[' | ']'))
            && !["true", "false"].iter().any(|word| word.eq_ignore_ascii_case(text))
            && !is_keyword(text)
            && write_member(value) == text
    };
    match value.text() {
        // Where Excel splits at semicolons, what follows one would start a cell.
        Some(text) if !is_safe(text) => quoted(text).replace(';', "\\u003b"),
        _ => cell::write(value, Kind::Name),
    }
}
