//! Finds the items of a log that are about ages: thresholds, and the headers and rows of age tables. Nothing here
//! depends on the ends of lines or on a row's dash, since mail, Markdown and log viewers change those.

use crate::age_table::AgeTable;
use crate::limits::{HOTSPOT_AGES, MOST_BYTES};
use faultline_core::text::scan::Scan;

pub const THRESHOLD_LINE: &str = "Desired survivor size";

/// Pairs of an age and its bytes, youngest first.
pub type AgeRows = [(u64, u64)];

/// The figures in one “Desired survivor size” line.
#[derive(Clone, Copy, PartialEq)]
pub struct ThresholdLine {
    pub desired: u64,
    pub threshold: u64,
    pub printed_maximum: u64,
}

impl ThresholdLine {
    /// Returns the maximum that takes effect. HotSpot stops at the end of its age table, whatever maximum it prints.
    pub fn maximum(&self) -> u64 {
        self.printed_maximum.min(HOTSPOT_AGES as u64)
    }

    /// Tells whether HotSpot's formula gives the printed threshold from this table.
    pub fn follows_from(&self, table: &AgeRows) -> bool {
        let maximum = self.maximum() as u32;
        let ages = AgeTable::new(table.iter().map(|&(age, bytes)| (age as u32, bytes)), maximum);
        self.threshold == u64::from(ages.true_threshold(self.desired, maximum))
    }

    pub fn is_never_tenure(&self) -> bool {
        self.threshold == HOTSPOT_AGES as u64 && self.printed_maximum == HOTSPOT_AGES as u64
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct AgeRow {
    pub age: u64,
    pub bytes: u64,
    pub total: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LogItemKind {
    Threshold { printed: ThresholdLine, is_unified: bool },
    DamagedThreshold,
    TableHeader,
    Row(AgeRow),
    DamagedRow,
}

pub struct LogItem {
    pub kind: LogItemKind,
    pub line: usize,
    /// The number in the last `GC(3)` before this item in its line. The format of JDK 8 has none.
    pub collection: Option<u64>,
    /// The byte offset at which this item starts in the text.
    pub at: usize,
}

/// Undoes Markdown's escapes and HTML's entities, which a log has when it is copied from the source of an issue.
pub fn unescaped(text: &str) -> String {
    let text = text.replace("&nbsp;", " ").replace("&gt;", ">").replace("\\t", " ");
    let mut pieces = text.split('\\');
    let first = pieces.next();
    let rest =
        pieces.flat_map(|piece| [if piece.starts_with(|c: char| c.is_ascii_punctuation()) { "" } else { "\\" }, piece]);
    first.into_iter().chain(rest).collect()
}

pub fn find(text: &str) -> Vec<LogItem> {
    let mut items = Vec::<LogItem>::new();
    let mut line = 1;
    let mut collection = None;
    for (at, byte) in text.bytes().enumerate().filter(|(_, byte)| b"\nGDAa".contains(byte)) {
        let scan = Scan(&text[at..]);
        let kind = match byte {
            b'\n' => {
                line += 1;
                collection = None;
                None
            }
            b'G' => {
                collection = collection_number(scan).or(collection);
                None
            }
            b'D' => threshold(scan),
            b'A' => table_header(scan),
            _ => row(&text[..at], scan),
        };
        items.extend(kind.map(|kind| LogItem { kind, line, collection, at }));
    }
    // A log viewer's export may have each line in two fields, so that every item is found twice.
    let is_twice = |pair: &[LogItem]| matches!(pair, [first, second] if (first.kind, first.collection) == (second.kind, second.collection));
    let is_doubled = items.chunks(2).all(is_twice) && items.iter().any(|item| matches!(item.kind, LogItemKind::Row(_)));
    items.into_iter().step_by(if is_doubled { 2 } else { 1 }).collect()
}

/// Tells whether the log has its newest line first, as log viewers list it.
pub fn is_upside_down(items: &[LogItem], text: &str) -> bool {
    let continues =
        |row: AgeRow, next: AgeRow| row.age < next.age && row.total.checked_add(next.bytes) == Some(next.total);
    let leads = |first: &LogItem, second: &LogItem| match (first.kind, second.kind) {
        (LogItemKind::Row(row), LogItemKind::Row(next)) => continues(row, next),
        (LogItemKind::Threshold { .. }, LogItemKind::TableHeader) | (LogItemKind::TableHeader, LogItemKind::Row(_)) => {
            first.collection.is_some() && first.collection == second.collection
        }
        _ => false,
    };
    let votes =
        items.windows(2).map(|pair| i64::from(leads(&pair[0], &pair[1])) - i64::from(leads(&pair[1], &pair[0])));
    // Tables of one row do not show the order. But an entry of JDK 8 opens with “[GC” before its threshold, which does.
    let first_threshold = items.iter().find(|item| matches!(item.kind, LogItemKind::Threshold { .. }));
    let opens_late = first_threshold.zip(text.find("[GC")).is_some_and(|(threshold, opening)| threshold.at < opening);
    match votes.sum::<i64>() {
        0 => {
            opens_late
                && matches!(
                    items,
                    [
                        LogItem { kind: LogItemKind::Row(_), .. },
                        ..,
                        LogItem { kind: LogItemKind::Threshold { .. }, .. }
                    ]
                )
        }
        votes => votes < 0,
    }
}

fn collection_number(mut scan: Scan) -> Option<u64> {
    let number = scan.skip("GC(")?.number()?;
    scan.skip(")").map(|_| number)
}

fn threshold(mut scan: Scan) -> Option<LogItemKind> {
    scan.skip_words(THRESHOLD_LINE)?;
    let mut whole = || {
        let desired = scan.number().filter(|desired| *desired <= MOST_BYTES / 2)?;
        let threshold = scan.skip_words("bytes, new threshold")?.number()?;
        let is_unified = scan.skip("(max")?.skip("threshold").is_some();
        let printed = ThresholdLine { desired, threshold, printed_maximum: scan.number()? };
        scan.skip(")").map(|_| LogItemKind::Threshold { printed, is_unified })
    };
    Some(whole().unwrap_or(LogItemKind::DamagedThreshold))
}

fn table_header(mut scan: Scan) -> Option<LogItemKind> {
    scan.skip_words("Age table")?;
    (scan.skip(":").is_some() || scan.skip_words("with threshold").is_some()).then_some(LogItemKind::TableHeader)
}

fn row(before: &str, mut scan: Scan) -> Option<LogItemKind> {
    scan.skip("age")?;
    let age = scan.number().filter(|_| scan.skip(":").is_some());
    let mut whole = || {
        let row = AgeRow { age: age?, bytes: scan.number()?, total: scan.skip("bytes,")?.number()? };
        scan.skip("total").map(|_| LogItemKind::Row(row))
    };
    let starts_like_a_row = before.ends_with("- ") || age.is_some() && !before.ends_with(char::is_alphabetic);
    whole().or(starts_like_a_row.then_some(LogItemKind::DamagedRow))
}
