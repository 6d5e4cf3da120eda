//! Text as rows of trimmed cells.

use super::numbers::unit;
use crate::text::scan::start_of;
use faultline_base::{Error, Result, limits};

/// A header is looked for within this many rows.
const TITLE_ROWS: usize = 100;
const TITLE_BYTES: usize = 256 << 10;
/// This is Excel's limit. A row keeps one cell more, so that it can be seen to be too wide.
pub const MOST_COLUMNS: usize = 16_384;

#[derive(Clone, Copy, PartialEq)]
pub enum Separator {
    Byte(u8),
    Spaces,
}

impl Separator {
    pub const TAB: Self = Self::Byte(b'\t');
    pub const COMMA: Self = Self::Byte(b',');
    /// The characters that may separate cells, with the surest sign first.
    pub const DELIMITERS: [u8; 4] = *b"\t;,|";

    pub fn found_in(text: &str) -> impl Iterator<Item = Self> {
        Self::DELIMITERS.into_iter().filter(|byte| text.as_bytes().contains(byte)).map(Self::Byte)
    }
}

pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
    pub follows_a_gap: bool,
}

impl Row {
    pub fn new(line: usize, cells: Vec<String>) -> Self {
        Self { line, cells, follows_a_gap: false }
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub fn error(&self, cause: String) -> Error {
        Error::unreadable(cause).within(&format!("line {}", self.line))
    }

    /// Tells whether the row holds no data, because it is empty, a line such as Markdown's `---`, or a comment.
    fn is_decoration(&self) -> bool {
        let is_rule = |cell: &str| {
            cell == "-" || cell.len() > 1 && cell.chars().all(|c| matches!(c, '-' | ':' | '=' | '+' | '_'))
        };
        self.filled().all(is_rule) || self.filled().next().is_some_and(|cell| cell.starts_with("# "))
    }
}

/// Counts a row's cells, without the empty ones at its end.
pub fn width(cells: &[String]) -> usize {
    cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
}

/// Gives enough rows to tell whether a text is a table. Each separator is tried on these, so they must be few and
/// short.
pub fn first_rows(text: &str, separator: Separator) -> impl Iterator<Item = Row> {
    rows(start_of(text, TITLE_BYTES), separator).take(TITLE_ROWS)
}

/// Stops one row past the limit, which is enough to refuse a table.
pub fn within_limit(rows: impl Iterator<Item = Row>) -> impl Iterator<Item = Row> {
    rows.take(limits::TABLE_ROWS + TITLE_ROWS + 1)
}

pub fn rows(text: &str, separator: Separator) -> impl Iterator<Item = Row> {
    let all: Box<dyn Iterator<Item = (usize, Vec<String>)>> = match separator {
        Separator::Spaces => {
            let has_row_labels = has_row_labels(text);
            let cells = move |line: &str| {
                split_at_spaces(line)
                    .into_iter()
                    .skip(usize::from(has_row_labels && line.starts_with(|c: char| c.is_ascii_digit())))
                    .collect()
            };
            Box::new((1..).zip(text.lines().map(cells)))
        }
        Separator::Byte(byte) => Box::new(delimited(text, byte)),
    };
    let mut previous = 0;
    let rows = all.map(|(line, cells)| Row::new(line, cells)).filter(|row| !row.is_decoration());
    rows.map(move |row| Row { follows_a_gap: row.line > std::mem::replace(&mut previous, row.line) + 1, ..row })
}

fn delimited(text: &str, delimiter: u8) -> impl Iterator<Item = (usize, Vec<String>)> {
    let reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    // With rows of any length, and text that is known to be UTF-8, the reader has no error left to give.
    reader.into_records().flatten().map(move |record| {
        let (line, byte) = record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        // The position is that of the empty lines before the record.
        let skipped = text.bytes().skip(byte).take_while(|byte| *byte == b'\n').count();
        (line + skipped, record.iter().take(MOST_COLUMNS + 1).map(|cell| cell.trim().into()).collect())
    })
}

/// Tells whether the table is printed as pandas does it, with its rows numbered from 0 in a column that has no title.
fn has_row_labels(text: &str) -> bool {
    let mut lines = start_of(text, TITLE_BYTES).lines().filter(|line| !line.trim().is_empty());
    let Some((header, first)) = lines.next().zip(lines.next()) else { return false };
    let is_words = header.trim_start().starts_with(char::is_alphabetic);
    is_words && first.starts_with("0 ") && split_at_spaces(first).len() == split_at_spaces(header).len() + 1
}

fn split_at_spaces(line: &str) -> Vec<String> {
    let mut cells: Vec<String> = Vec::new();
    for word in line.split_whitespace().take(MOST_COLUMNS + 1).take_while(|word| *word != "#") {
        // `4 KiB` and `size (KiB)` are one cell each. A single letter could be an id.
        match cells.last_mut() {
            Some(last) if word.starts_with('(') || word.len() > 1 && unit(word).is_some() => {
                *last += &format!(" {word}")
            }
            _ => cells.push(word.into()),
        }
    }
    cells
}

/// Refuses a quote that is never closed, since it would swallow every row after it.
pub fn check_quotes(text: &str, separator: Separator) -> Result<()> {
    let (Separator::Byte(delimiter), true) = (separator, text.contains('"')) else { return Ok(()) };
    match delimited(&format!("{text}\nend"), delimiter).last() {
        Some((line, cells)) if cells != ["end"] => {
            Err(Error::unreadable(format!("line {line}: a quote opens here and never closes; the file may be cut off")))
        }
        _ => Ok(()),
    }
}
