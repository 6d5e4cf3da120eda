//! Groups a log's items into entries, in the order printed. An entry is a threshold line with the age table under it.

use super::items::{AgeRow, AgeRows, LogItem, LogItemKind, ThresholdLine};
use crate::limits::{MOST_BYTES, OLDEST_AGE};

#[derive(Default)]
pub struct LogEntry {
    pub line: usize,
    /// The number in `GC(3)`, which the format of JDK 8 lacks.
    pub collection: Option<u64>,
    /// The threshold line. It is None for a table alone, as at G1's full collection or at the start of a paste.
    pub printed: Option<ThresholdLine>,
    pub is_unified: bool,
    rows: Vec<(u64, u64)>,
    total: u64,
    /// Whether the log shows that a table was printed, even an empty one.
    has_table: bool,
    is_damaged: bool,
    /// Whether the ages have started again. Any further rows then belong to another table, whose threshold line is
    /// missing.
    is_closed: bool,
}

impl LogEntry {
    pub fn table(&self) -> Option<&AgeRows> {
        (self.has_table && !self.is_damaged).then_some(&self.rows)
    }

    /// Tells whether this entry comes later in the same run. Where the numbers start again, a new JVM has started.
    pub fn follows(&self, before: &Self) -> bool {
        self.collection.zip(before.collection).is_none_or(|(this, before)| this > before)
    }

    /// Tells whether no collection can be missing between `before` and this entry.
    pub fn is_next_after(&self, before: &Self) -> bool {
        self.collection.zip(before.collection).is_none_or(|(this, before)| this.checked_sub(1) == Some(before))
    }

    fn add_row(&mut self, AgeRow { age, bytes, total }: AgeRow) {
        self.is_closed |= self.rows.last().is_some_and(|last| age <= last.0);
        if !self.is_closed {
            self.rows.push((age, bytes));
            self.total = self.total.saturating_add(bytes);
            self.has_table = true;
            self.is_damaged |= total != self.total || total > MOST_BYTES || !(1..=OLDEST_AGE).contains(&age);
        }
    }
}

/// Makes the entries of a log. `prints_tables` says that the collector is known to print age tables, so that an entry
/// without rows has an empty one. `last_line` is the number of the line that was printed last.
pub fn read(items: &[LogItem], prints_tables: bool, last_line: usize) -> Vec<LogEntry> {
    let mut entries = Vec::<LogEntry>::new();
    for &LogItem { kind, line, collection, .. } in items {
        let new = |printed, is_unified| LogEntry { line, collection, printed, is_unified, ..LogEntry::default() };
        // A line that mail has wrapped has lost its collection's number, so it belongs to the open entry.
        let open = entries.last_mut().filter(|last| last.collection == collection || collection.is_none());
        match (kind, open) {
            (LogItemKind::Threshold { printed, is_unified }, _) => entries.push(new(Some(printed), is_unified)),
            (LogItemKind::TableHeader, None) => entries.push(LogEntry { has_table: true, ..new(None, true) }),
            (LogItemKind::TableHeader, Some(entry)) => entry.has_table = true,
            (LogItemKind::Row(row), Some(entry)) => entry.add_row(row),
            (LogItemKind::DamagedRow, Some(entry)) => entry.is_damaged |= !entry.is_closed,
            _ => {}
        }
    }
    // The old format prints nothing at all for an empty table.
    if prints_tables || entries.iter().any(|entry| !entry.rows.is_empty()) {
        // If the log ends on a threshold's own line, though, that table may just be cut off.
        let ends_on_threshold = entries.last().is_some_and(|last| last.line == last_line);
        let whole = entries.len() - usize::from(ends_on_threshold);
        for entry in entries[..whole].iter_mut() {
            entry.has_table |= !entry.is_unified;
        }
    }
    entries
}
