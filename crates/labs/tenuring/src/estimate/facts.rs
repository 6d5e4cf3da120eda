//! What a log shows of the run that it recorded, beyond the lifetimes of its objects.

use crate::input::{CollectionInput, Settings};
use crate::limits::MIB;
use serde::{Deserialize, Serialize};

/// A survivor space that is this full may have had no room for some object.
const NEARLY_FULL: f64 = 0.95;
/// HotSpot makes a survivor space a multiple of this size.
const SPACE_UNIT: u64 = 65_536;

/// One collection of a log: the table that it left, and the threshold that the JVM found from it.
pub struct LoggedCollection {
    pub table: CollectionInput,
    pub threshold: u32,
    /// The bytes in the old generation before and after the collection, if the log tells. Each may be up to 1 MiB too
    /// low, since a log rounds the heap's size down to whole MiB.
    pub old_generation: Option<[f64; 2]>,
}

/// What a GC log shows of its own run. Sizes are in bytes, and `null` is a limit that the log does not give.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LogFacts {
    /// The log's own settings.
    pub settings: Settings,
    /// The smallest and the largest size of the survivor space.
    pub capacities: [u64; 2],
    /// The sum of all its age tables.
    pub copied: u64,
    /// The least and the most that was promoted.
    pub promoted: (u64, Option<u64>),
    /// The collections that may have overflowed, counted from 0, each with the most that it can have promoted.
    pub overflows: Vec<(usize, Option<u64>)>,
}

impl LogFacts {
    pub fn of(log: &[LoggedCollection], settings: Settings) -> Self {
        let capacity = |logged: &LoggedCollection| {
            if logged.table.capacity == 0 { settings.capacity } else { logged.table.capacity }
        };
        let fullest = log.iter().map(total).max().unwrap_or(0);
        let mut overflows = Vec::new();
        for (index, logged) in log.iter().enumerate() {
            // The assumed ratio may be wrong, and so may the capacity that follows from it. A full space can still be
            // recognised, since its total is just under a round size.
            let is_brimful = fullest.next_multiple_of(SPACE_UNIT) - fullest < SPACE_UNIT / 16
                && logged.threshold < settings.max_threshold;
            let room = if is_brimful { capacity(logged).min(fullest) } else { capacity(logged) };
            if total(logged) > 0 && total(logged) as f64 >= NEARLY_FULL * room as f64 {
                overflows.push((index, logged.old_generation.map(|[before, after]| (after - before + MIB) as u64)));
            }
        }
        let overflowed = overflows.iter().map(|(_, most)| *most).sum::<Option<u64>>();
        let by_the_tables = overflowed.map(|overflowed| overflowed + old_enough(log));
        let promoted = match growth_of_the_old_generation(log) {
            // Very large objects are made in the old generation, so it can grow by more than is promoted.
            Some([least, most]) => {
                (least.min(by_the_tables.unwrap_or(least)), Some(most.min(by_the_tables.unwrap_or(most))))
            }
            None => (0, by_the_tables),
        };
        let capacities =
            [log.iter().map(capacity).min(), log.iter().map(capacity).max()].map(Option::unwrap_or_default);
        Self { settings, capacities, copied: log.iter().map(total).sum(), promoted, overflows }
    }
}

fn total(logged: &LoggedCollection) -> u64 {
    logged.table.survivors.iter().map(|row| row.size).sum()
}

/// Sums the bytes that reached the threshold. Those of them that lived until the next collection were promoted.
fn old_enough(log: &[LoggedCollection]) -> u64 {
    let in_table = |logged: &LoggedCollection| -> u64 {
        logged.table.survivors.iter().filter(|row| row.age >= logged.threshold).map(|row| row.size).sum()
    };
    log.iter().map(in_table).sum()
}

/// Returns the least and the most that the young collections added to the old generation. The log's rounding cancels
/// out from one collection to the next, unless a full collection comes between.
fn growth_of_the_old_generation(log: &[LoggedCollection]) -> Option<[u64; 2]> {
    let sizes: Vec<[f64; 2]> = log.iter().map(|logged| logged.old_generation).collect::<Option<_>>()?;
    let growth: f64 = sizes.iter().map(|[before, after]| after - before).sum();
    let stretches = 1 + sizes.windows(2).filter(|pair| pair[0][1] != pair[1][0]).count();
    let doubt = stretches as f64 * MIB;
    Some([(growth - doubt) as u64, (growth + doubt) as u64])
}
