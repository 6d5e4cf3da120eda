//! Which table a threshold was computed from. G1's unified log differs from all others.

use super::collector::CollectorKind;
use super::marks::{AgeRows, Decision};
use super::records::Record;
use faultline_core::lab::Ambiguity;

pub static PAIRING: Ambiguity = Ambiguity {
    option: "pairing",
    help: "Which age table belongs to a threshold, for a GC log that does not say.",
    answers: &[("own", "Serial or CMS"), ("previous", "G1")],
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pairing {
    /// The table under the threshold's line.
    Own,
    /// The last table above it.
    Previous,
}

pub struct Entry<'a> {
    pub record: &'a Record,
    pub decision: Decision,
    pub table: Option<&'a AgeRows>,
}

impl Entry<'_> {
    pub fn disagrees(&self) -> bool {
        self.table.is_some_and(|table| !self.decision.follows_from(table))
    }

    pub fn label(&self) -> String {
        self.record.collection.map_or_else(|| format!("line {}", self.record.line), |number| format!("GC({number})"))
    }
}

impl Pairing {
    /// In the order of the answers of [`PAIRING`].
    pub const ALL: [Self; 2] = [Self::Own, Self::Previous];

    pub fn describe(self) -> &'static str {
        match self {
            Self::Own => "the table under it, as Serial and CMS print them",
            Self::Previous => "the table above it, as G1 prints them from JDK 9 on",
        }
    }

    pub fn entries(self, records: &[Record]) -> Vec<Entry<'_>> {
        let entries = records.iter().enumerate().filter_map(|(index, record)| {
            let table = match self {
                Self::Own => record.table(),
                // Nothing has survived before a JVM's first pause.
                Self::Previous if record.collection == Some(0) => Some(&[][..]),
                Self::Previous => {
                    records[..index].last().filter(|before| record.follows(before)).and_then(Record::table)
                }
            };
            Some(Entry { record, decision: record.decision?, table })
        });
        entries.collect()
    }

    /// None if nothing in the log tells the two apart.
    pub fn detect(records: &[Record], collector: Option<CollectorKind>) -> Option<Self> {
        let own = Self::Own.entries(records);
        if own.iter().all(|entry| !entry.record.is_unified) {
            return Some(Self::Own);
        }
        if let Some(collector) = collector {
            return Some(if collector == CollectorKind::G1 { Self::Previous } else { Self::Own });
        }
        // No object is older than the threshold in force. This test comes first since it does not use the formula.
        let outlasts =
            |entry: &Entry, threshold| entry.table.and_then(AgeRows::last).is_some_and(|row| row.0 > threshold);
        let not_g1 = own.iter().any(|entry| outlasts(entry, entry.decision.threshold));
        let only_g1 = (own.windows(2))
            .any(|pair| pair[1].record.follows(pair[0].record) && outlasts(&pair[1], pair[0].decision.threshold));
        let fits = |pairing: Self| !pairing.entries(records).iter().any(Entry::disagrees);
        // A gap in an abridged log can give a threshold the wrong table above it, but never the wrong one under it.
        let fits_between_gaps = records.windows(2).filter(|pair| pair[1].is_next_after(&pair[0])).all(|pair| {
            pair[1].decision.zip(pair[0].table()).is_none_or(|(decision, table)| decision.follows_from(table))
        });
        let is_own_wrong =
            own.iter().rev().skip(1).any(Entry::disagrees) && !own.iter().all(|entry| entry.decision.is_never_tenure());
        Self::the_one(not_g1, only_g1)
            .or_else(|| Self::the_one(fits(Self::Own), fits(Self::Previous)))
            .or((is_own_wrong && fits_between_gaps).then_some(Self::Previous))
    }

    fn the_one(own: bool, previous: bool) -> Option<Self> {
        (own != previous).then_some(if own { Self::Own } else { Self::Previous })
    }
}
