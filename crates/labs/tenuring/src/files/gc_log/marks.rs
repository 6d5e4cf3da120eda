//! Finds what a log says about ages. Nothing depends on the ends of lines or on a row's dash, since mail, Markdown
//! and log viewers change those.

use crate::age_table::AgeTable;
use crate::limits::MOST_BYTES;
use faultline_core::text::scan::Scan;

pub const THRESHOLD_LINE: &str = "Desired survivor size";

/// HotSpot's table has 16 slots, so its walk ends there whatever the maximum.
const TABLE_SLOTS: u64 = 16;

/// Pairs of an age and its bytes, youngest first.
pub type AgeRows = [(u64, u64)];

#[derive(Clone, Copy, PartialEq)]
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

#[derive(Clone, Copy, PartialEq)]
pub struct AgeRow {
    pub age: u64,
    pub bytes: u64,
    pub total: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Said {
    Threshold { decision: Decision, is_unified: bool },
    DamagedThreshold,
    TableHeader,
    Row(AgeRow),
    DamagedRow,
}

pub struct Mark {
    pub said: Said,
    pub line: usize,
    /// The number of the last `GC(3)` before it in its line. The format of JDK 8 has none.
    pub collection: Option<u64>,
    /// Where it starts in the text.
    pub at: usize,
}

/// Markdown's escapes and HTML's entities, as a log has them when it is copied from an issue's source.
pub fn unescaped(text: &str) -> String {
    let text = text.replace("&nbsp;", " ").replace("&gt;", ">").replace("\\t", " ");
    let mut pieces = text.split('\\');
    let first = pieces.next();
    let rest =
        pieces.flat_map(|piece| [if piece.starts_with(|c: char| c.is_ascii_punctuation()) { "" } else { "\\" }, piece]);
    first.into_iter().chain(rest).collect()
}

pub fn find(text: &str) -> Vec<Mark> {
    let (mut marks, mut line, mut collection) = (Vec::<Mark>::new(), 1, None);
    for (at, byte) in text.bytes().enumerate().filter(|(_, byte)| b"\nGDAa".contains(byte)) {
        let scan = Scan(&text[at..]);
        let said = match byte {
            b'\n' => {
                (line, collection) = (line + 1, None);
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
        marks.extend(said.map(|said| Mark { said, line, collection, at }));
    }
    // A log viewer's export may have each line in two fields.
    let is_twice = |pair: &[Mark]| matches!(pair, [first, second] if (first.said, first.collection) == (second.said, second.collection));
    let is_doubled = marks.chunks(2).all(is_twice) && marks.iter().any(|mark| matches!(mark.said, Said::Row(_)));
    marks.into_iter().step_by(if is_doubled { 2 } else { 1 }).collect()
}

/// Log viewers list the newest line first.
pub fn is_upside_down(marks: &[Mark], text: &str) -> bool {
    let continues =
        |row: AgeRow, next: AgeRow| row.age < next.age && row.total.checked_add(next.bytes) == Some(next.total);
    let leads = |first: &Mark, second: &Mark| match (first.said, second.said) {
        (Said::Row(row), Said::Row(next)) => continues(row, next),
        (Said::Threshold { .. }, Said::TableHeader) | (Said::TableHeader, Said::Row(_)) => {
            first.collection.is_some() && first.collection == second.collection
        }
        _ => false,
    };
    let votes =
        marks.windows(2).map(|pair| i64::from(leads(&pair[0], &pair[1])) - i64::from(leads(&pair[1], &pair[0])));
    // Tables of one row tell nothing, but an entry of JDK 8 opens with “[GC” before its threshold.
    let first_threshold = marks.iter().find(|mark| matches!(mark.said, Said::Threshold { .. }));
    let opens_late = first_threshold.zip(text.find("[GC")).is_some_and(|(threshold, opening)| threshold.at < opening);
    match votes.sum::<i64>() {
        0 => {
            opens_late
                && matches!(marks, [Mark { said: Said::Row(_), .. }, .., Mark { said: Said::Threshold { .. }, .. }])
        }
        votes => votes < 0,
    }
}

fn collection_number(mut scan: Scan) -> Option<u64> {
    let number = scan.skip("GC(")?.number()?;
    scan.skip(")").map(|_| number)
}

fn threshold(mut scan: Scan) -> Option<Said> {
    scan.skip_words(THRESHOLD_LINE)?;
    let mut whole = || {
        let desired = scan.number().filter(|desired| *desired <= MOST_BYTES / 2)?;
        let threshold = scan.skip_words("bytes, new threshold")?.number()?;
        let is_unified = scan.skip("(max")?.skip("threshold").is_some();
        let decision = Decision { desired, threshold, printed_maximum: scan.number()? };
        scan.skip(")").map(|_| Said::Threshold { decision, is_unified })
    };
    Some(whole().unwrap_or(Said::DamagedThreshold))
}

fn table_header(mut scan: Scan) -> Option<Said> {
    scan.skip_words("Age table")?;
    (scan.skip(":").is_some() || scan.skip_words("with threshold").is_some()).then_some(Said::TableHeader)
}

fn row(before: &str, mut scan: Scan) -> Option<Said> {
    scan.skip("age")?;
    let age = scan.number().filter(|_| scan.skip(":").is_some());
    let mut whole = || {
        let row = AgeRow { age: age?, bytes: scan.number()?, total: scan.skip("bytes,")?.number()? };
        scan.skip("total").map(|_| Said::Row(row))
    };
    let starts_like_a_row = before.ends_with("- ") || age.is_some() && !before.ends_with(char::is_alphabetic);
    whole().or(starts_like_a_row.then_some(Said::DamagedRow))
}
