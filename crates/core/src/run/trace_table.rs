//! A whole run as one table, in the way that textbooks print it.

use faultline_base::Error;

/// The option of the view, and its value, by which a lab shows its trace table in place of its picture.
pub const TRACE_TABLE_VIEW: (&str, &str) = ("show", "table");

pub fn no_trace_table() -> Error {
    Error::invalid("only a heap has a trace table")
}

pub struct TraceTable {
    /// Says what is traced, as in "Heapsort on a max-heap".
    pub title: String,
    /// The heading of each column of cells.
    pub columns: Vec<String>,
    /// The first row has the state at the start.
    pub rows: Vec<TraceRow>,
}

/// The state after one operation, or after one part of it.
pub struct TraceRow {
    /// Says what is done, and gives no result away.
    pub label: String,
    /// The step that shows this state.
    pub step: usize,
    pub cells: Vec<TraceCell>,
    /// The key that has come out, if any has.
    pub extracted: Option<String>,
    /// The comparisons of keys since the row before. It is None where they are not counted.
    pub comparisons: Option<u32>,
}

pub struct TraceCell {
    /// This is empty where the array has no element.
    pub text: String,
    /// Whether the cell holds another element than in the row before.
    pub has_changed: bool,
    /// Whether the element has reached its final place in a sort.
    pub is_sorted: bool,
}

impl TraceTable {
    pub fn has_extracts(&self) -> bool {
        self.rows.iter().any(|row| row.extracted.is_some())
    }

    /// Returns None if comparisons are not counted.
    pub fn total_comparisons(&self) -> Option<u32> {
        self.rows.iter().filter_map(|row| row.comparisons).reduce(|sum, more| sum + more)
    }

    /// Counts the characters of the longest key.
    pub fn widest_cell(&self) -> usize {
        self.rows.iter().flat_map(|row| &row.cells).map(|cell| cell.text.chars().count()).max().unwrap_or(1)
    }
}
