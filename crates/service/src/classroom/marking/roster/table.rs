//! A CSV file whose cells can be replaced, while every other byte of it stays as it is.

use faultline_base::{Error, Result, limits};
use std::ops::Range;

const DELIMITERS: [u8; 3] = *b",;\t";
const MOST_ROWS: usize = 20_000;
const MOST_COLUMNS: usize = 2_000;

pub struct Table<'a> {
    text: &'a str,
    pub delimiter: u8,
    /// The first row is the header.
    pub rows: Vec<Row>,
}

pub struct Row {
    pub cells: Vec<String>,
    /// The number of the line on which the row starts.
    pub line: usize,
    /// Where the row stands in the text, without its line break.
    span: Range<usize>,
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes())
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }
}

impl<'a> Table<'a> {
    pub fn read(text: &'a str) -> Result<Self> {
        let mut body = text.trim_start_matches('\u{feff}');
        // Excel reads a first line such as `sep=;`.
        if body.starts_with("sep=") {
            body = body.split_once('\n').map_or("", |(_, rest)| rest);
        }
        let width =
            |delimiter: &u8| reader(body, *delimiter).records().flatten().next().map_or(0, |header| header.len());
        let delimiter = DELIMITERS.into_iter().rev().max_by_key(width).unwrap_or(b',');

        let (mut reader, mut record) = (reader(body, delimiter), csv::StringRecord::new());
        let (mut rows, mut end, mut line, mut counted) = (Vec::new(), text.len() - body.len(), 1, 0);
        while reader.read_record(&mut record).unwrap_or(false) {
            let raw = &text[end..text.len() - body.len() + reader.position().byte() as usize];
            let start = end + raw.len() - raw.trim_start_matches(['\r', '\n']).len();
            line += text[counted..start].matches('\n').count();
            rows.push(Row {
                cells: record.iter().map(String::from).collect(),
                line,
                span: start..start + raw.trim_matches(['\r', '\n']).len(),
            });
            (end, counted) = (end + raw.len(), start);
            limits::at_most(rows.len(), MOST_ROWS, "rows in a roster")?;
            limits::at_most(record.len(), MOST_COLUMNS, "columns in a roster")?;
        }
        let table = Self { text, delimiter, rows };
        // The reader takes all the rest of the text for one cell, and the students in it would go unnoticed.
        match table.rows.last().filter(|row| table.spans(row).1) {
            Some(row) => Err(Error::unreadable(format!("line {}: a quotation mark is never closed", row.line))),
            None => Ok(table),
        }
    }

    pub fn header(&self) -> &[String] {
        self.rows.first().map_or(&[], |row| &row.cells)
    }

    /// Finds where each cell of a row stands in the text, with its quotes. Also tells whether the last quote is left open.
    fn spans(&self, row: &Row) -> (Vec<Range<usize>>, bool) {
        let bytes = self.text.as_bytes();
        let (mut spans, mut start, mut is_quoted) = (Vec::new(), row.span.start, false);
        // A quote opens only at the start of a cell, or right after one that has closed. Any other is a plain sign.
        let mut may_open_at = start;
        for at in row.span.clone() {
            if bytes[at] == b'"' && (is_quoted || at == may_open_at) {
                is_quoted = !is_quoted;
                may_open_at = at + 1;
            } else if bytes[at] == self.delimiter && !is_quoted {
                spans.push(start..at);
                (start, may_open_at) = (at + 1, at + 1);
            }
        }
        spans.push(start..row.span.end);
        (spans, is_quoted)
    }

    /// Gives the text with a new value in one column of some rows. `values` has the index of each such row, in order.
    pub fn with_cells(&self, column: usize, values: &[(usize, String)]) -> String {
        let delimiter = char::from(self.delimiter);
        let (mut text, mut copied) = (String::new(), 0);
        for (row, value) in values {
            let (row, spans) = (&self.rows[*row], self.spans(&self.rows[*row]).0);
            let span = spans.get(column).cloned().unwrap_or(row.span.end..row.span.end);
            let needs_quotes = self.text[span.clone()].starts_with('"') || value.contains([delimiter, '"', '\n', '\r']);
            text += &self.text[copied..span.start];
            // A row that is too short gets the cells that it lacks.
            text.extend(std::iter::repeat_n(delimiter, (column + 1).saturating_sub(spans.len())));
            text += &if needs_quotes { format!("\"{}\"", value.replace('"', "\"\"")) } else { value.clone() };
            copied = span.end;
        }
        text + &self.text[copied..]
    }
}
