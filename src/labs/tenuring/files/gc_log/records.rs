//! The threshold lines of a log and the age tables under them, in the order printed.

use crate::labs::tenuring::age_table::AgeTable;
use crate::labs::tenuring::limits::{MOST_BYTES, OLDEST_AGE};
use crate::text::scan::Scan;

pub const THRESHOLD_LINE: &str = "Desired survivor size";
/// HotSpot's table has 16 slots, so its walk ends there whatever the maximum.
const TABLE_SLOTS: u64 = 16;

/// Pairs of an age and its bytes, youngest first.
pub type AgeRows = [(u64, u64)];

#[derive(Clone, Copy)]
pub struct Decision {
    pub desired: u64,
    pub threshold: u64,
    pub printed_maximum: u64,
}

impl Decision {
    pub fn maximum(&self) -> u64 {
        self.printed_maximum.min(TABLE_SLOTS)
    }

    /// Whether HotSpot's rule gives the printed threshold from this table.
    pub fn follows_from(&self, table: &AgeRows) -> bool {
        let maximum = self.maximum() as u32;
        let ages = AgeTable::new(table.iter().map(|&(age, bytes)| (age as u32, bytes)), maximum);
        self.threshold == u64::from(ages.true_threshold(self.desired, maximum))
    }

    pub fn is_never_tenure(&self) -> bool {
        (self.threshold, self.printed_maximum) == (TABLE_SLOTS, TABLE_SLOTS)
    }
}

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

    fn add_rows(&mut self, line: &str) {
        let mut rows = Scan::after_each(line, "-").filter_map(row).peekable();
        self.is_damaged |= rows.peek().is_none() && !self.is_closed && line.contains("- age");
        for (age, bytes, total) in rows {
            self.is_closed |= self.rows.last().is_some_and(|last| age <= last.0);
            if !self.is_closed {
                self.rows.push((age, bytes));
                self.total = self.total.saturating_add(bytes);
                self.has_table = true;
                self.is_damaged |= total != self.total || total > MOST_BYTES || !(1..=OLDEST_AGE).contains(&age);
            }
        }
    }
}

/// `prints_tables` says that the collector is known to print them, so that no rows mean an empty table.
pub fn read(text: &str, prints_tables: bool) -> Vec<Record> {
    let (mut records, mut last_line) = (Vec::<Record>::new(), 0);
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        last_line = number;
        if !["age", "Age table", THRESHOLD_LINE].iter().any(|sign| line.contains(sign)) {
            continue;
        }
        let collection = Scan::after_each(line, "GC(").find_map(collection_number);
        let new = |decision, is_unified| Record { line: number, collection, decision, is_unified, ..Record::default() };
        let decisions = Scan::after_each(line, THRESHOLD_LINE).filter_map(decision);
        records.extend(decisions.map(|(decision, is_unified)| new(Some(decision), is_unified)));

        let is_header = line.contains("Age table:") || line.contains("Age table with threshold");
        if is_header && records.last().is_none_or(|last| last.collection != collection) {
            records.push(new(None, true));
        }
        if let Some(record) = records.last_mut().filter(|last| last.collection == collection) {
            record.has_table |= is_header;
            record.add_rows(line);
        }
    }
    // The old format prints nothing at all for an empty table.
    if prints_tables || records.iter().any(|record| !record.rows.is_empty()) {
        records.iter_mut().for_each(|record| record.has_table |= !record.is_unified && record.line < last_line);
    }
    records
}

fn collection_number(mut scan: Scan) -> Option<u64> {
    let number = scan.number()?;
    scan.skip(")").map(|_| number)
}

/// Also tells whether the line is in the unified format.
fn decision(mut scan: Scan) -> Option<(Decision, bool)> {
    let desired = scan.number().filter(|desired| *desired <= MOST_BYTES / 2)?;
    let threshold = scan.skip("bytes,")?.skip("new threshold")?.number()?;
    let is_unified = scan.skip("(max")?.skip("threshold").is_some();
    let printed_maximum = scan.number()?;
    scan.skip(")").map(|_| (Decision { desired, threshold, printed_maximum }, is_unified))
}

fn row(mut scan: Scan) -> Option<(u64, u64, u64)> {
    let row = (scan.skip("age")?.number()?, scan.skip(":")?.number()?, scan.skip("bytes,")?.number()?);
    scan.skip("total").map(|_| row)
}
