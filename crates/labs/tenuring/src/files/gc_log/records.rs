//! The threshold lines of a log and the age tables under them, in the order printed.

use super::marks::{AgeRow, AgeRows, Decision, Mark, Said};
use crate::limits::{MOST_BYTES, OLDEST_AGE};

#[derive(Default)]
pub struct Record {
    pub line: usize,
    /// The number in `GC(3)`, which the format of JDK 8 lacks.
    pub collection: Option<u64>,
    /// None for a table alone: G1's full collection, or the start of a paste.
    pub decision: Option<Decision>,
    pub is_unified: bool,
    rows: Vec<(u64, u64)>,
    total: u64,
    /// Whether the log shows that a table was printed, even an empty one.
    has_table: bool,
    is_damaged: bool,
    /// The rows that follow belong to a table whose threshold line is missing.
    is_closed: bool,
}

impl Record {
    pub fn table(&self) -> Option<&AgeRows> {
        (self.has_table && !self.is_damaged).then_some(&self.rows)
    }

    /// False where the numbers start again, which is a new JVM.
    pub fn follows(&self, before: &Self) -> bool {
        self.collection.zip(before.collection).is_none_or(|(this, before)| this > before)
    }

    /// Whether no collection can be missing between the two.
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

/// `prints_tables` says that the collector is known to print them, so that no rows mean an empty table.
/// `last_line` is the one that was printed last.
pub fn read(marks: &[Mark], prints_tables: bool, last_line: usize) -> Vec<Record> {
    let mut records = Vec::<Record>::new();
    for &Mark { said, line, collection, .. } in marks {
        let new = |decision, is_unified| Record { line, collection, decision, is_unified, ..Record::default() };
        // A line that mail has wrapped has lost its number.
        let open = records.last_mut().filter(|last| last.collection == collection || collection.is_none());
        match (said, open) {
            (Said::Threshold { decision, is_unified }, _) => records.push(new(Some(decision), is_unified)),
            (Said::TableHeader, None) => records.push(Record { has_table: true, ..new(None, true) }),
            (Said::TableHeader, Some(record)) => record.has_table = true,
            (Said::Row(row), Some(record)) => record.add_row(row),
            (Said::DamagedRow, Some(record)) => record.is_damaged |= !record.is_closed,
            _ => {}
        }
    }
    // The old format prints nothing at all for an empty table.
    if prints_tables || records.iter().any(|record| !record.rows.is_empty()) {
        // Unless the log ends on the threshold's own line: then the table may just be cut off.
        let ends_on_threshold = records.last().is_some_and(|last| last.line == last_line);
        let whole = records.len() - usize::from(ends_on_threshold);
        records[..whole].iter_mut().for_each(|record| record.has_table |= !record.is_unified);
    }
    records
}
