//! Pairs each threshold with the age table that it was computed from. In G1's unified log that is the table above it,
//! and in all others the table under it.

use super::collector::CollectorKind;
use super::entries::LogEntry;
use super::items::{AgeRows, ThresholdLine};
use faultline_core::lab::Ambiguity;

pub static PAIRING: Ambiguity = Ambiguity {
    option: "pairing",
    help: "Which age table belongs to a threshold, for a GC log that does not say.",
    answers: &[("own", "Serial or CMS"), ("previous", "G1")],
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pairing {
    /// A threshold belongs to the table under its line.
    Own,
    /// A threshold belongs to the last table above its line.
    Previous,
}

/// A threshold of the log with the table that it was computed from, if the log has that whole.
pub struct PairedThreshold<'a> {
    pub entry: &'a LogEntry,
    pub printed: ThresholdLine,
    pub table: Option<&'a AgeRows>,
}

impl PairedThreshold<'_> {
    pub fn disagrees(&self) -> bool {
        self.table.is_some_and(|table| !self.printed.follows_from(table))
    }

    pub fn label(&self) -> String {
        self.entry.collection.map_or_else(|| format!("line {}", self.entry.line), |number| format!("GC({number})"))
    }
}

impl Pairing {
    /// The pairings, in the order of the answers of [`PAIRING`].
    pub const ALL: [Self; 2] = [Self::Own, Self::Previous];

    pub fn describe(self) -> &'static str {
        match self {
            Self::Own => "the table under it, as Serial and CMS print them",
            Self::Previous => "the table above it, as G1 prints them from JDK 9 on",
        }
    }

    pub fn paired_thresholds(self, entries: &[LogEntry]) -> Vec<PairedThreshold<'_>> {
        let paired_thresholds = entries.iter().enumerate().filter_map(|(index, entry)| {
            let table = match self {
                Self::Own => entry.table(),
                // Nothing has survived before a JVM's first pause.
                Self::Previous if entry.collection == Some(0) => Some(&[][..]),
                Self::Previous => {
                    entries[..index].last().filter(|before| entry.follows(before)).and_then(LogEntry::table)
                }
            };
            Some(PairedThreshold { entry, printed: entry.printed?, table })
        });
        paired_thresholds.collect()
    }

    /// Works out which pairing a log has. Returns None if nothing in the log tells the two apart.
    pub fn detect(entries: &[LogEntry], collector: Option<CollectorKind>) -> Option<Self> {
        let own = Self::Own.paired_thresholds(entries);
        if own.iter().all(|paired| !paired.entry.is_unified) {
            return Some(Self::Own);
        }
        if let Some(collector) = collector {
            return Some(if collector == CollectorKind::G1 { Self::Previous } else { Self::Own });
        }
        // No object in a table can be older than the threshold in force. This test comes first, since it does not
        // depend on the formula.
        let outlasts = |paired: &PairedThreshold, threshold| {
            paired.table.and_then(AgeRows::last).is_some_and(|row| row.0 > threshold)
        };
        let not_g1 = own.iter().any(|paired| outlasts(paired, paired.printed.threshold));
        let only_g1 = (own.windows(2))
            .any(|pair| pair[1].entry.follows(pair[0].entry) && outlasts(&pair[1], pair[0].printed.threshold));
        let fits = |pairing: Self| !pairing.paired_thresholds(entries).iter().any(PairedThreshold::disagrees);
        // A gap in an abridged log can give a threshold the wrong table above it, but never the wrong one under it.
        let fits_between_gaps = entries.windows(2).filter(|pair| pair[1].is_next_after(&pair[0])).all(|pair| {
            pair[1].printed.zip(pair[0].table()).is_none_or(|(printed, table)| printed.follows_from(table))
        });
        let is_own_wrong = own.iter().rev().skip(1).any(PairedThreshold::disagrees)
            && !own.iter().all(|paired| paired.printed.is_never_tenure());
        Self::the_one(not_g1, only_g1)
            .or_else(|| Self::the_one(fits(Self::Own), fits(Self::Previous)))
            .or((is_own_wrong && fits_between_gaps).then_some(Self::Previous))
    }

    fn the_one(own: bool, previous: bool) -> Option<Self> {
        (own != previous).then_some(if own { Self::Own } else { Self::Previous })
    }
}
