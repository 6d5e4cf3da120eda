//! The size of the old generation, which the Serial collector's summary of each pause gives away: after a young
//! collection, the heap holds only the age table's bytes and the old generation.

use super::pairing::Entry;
use faultline_base::{Value, list};
use faultline_core::text::scan::{Scan, start_of};
use std::collections::HashMap;

const MIB: f64 = 1_048_576.0;

/// For each entry, the old generation's bytes before and after it, or null if the log does not tell.
pub fn sizes(text: &str, entries: &[Entry]) -> Value {
    let tables: HashMap<u64, u64> = entries
        .iter()
        .filter_map(|entry| Some((entry.record.collection?, entry.table?.iter().map(|(_, bytes)| bytes).sum())))
        .collect();
    // In a log of several runs, a number stands for several collections.
    if tables.len() < entries.len() {
        return Value::Null;
    }
    let mut after: HashMap<u64, f64> = HashMap::new();
    for (number, is_full, heap) in Scan::after_each(text, "GC(").filter_map(pause) {
        if let Some(young) = if is_full { Some(&0) } else { tables.get(&number) } {
            after.insert(number, heap - *young as f64);
        }
    }
    let around = |entry: &Entry| {
        let number = entry.record.collection?;
        let before = number.checked_sub(1).map_or(Some(&0.0), |previous| after.get(&previous))?;
        Some(list![*before, *after.get(&number)?])
    };
    entries.iter().map(|entry| around(entry).unwrap_or_default()).collect()
}

/// Reads `3) Pause Young (Allocation Failure) 19M->2M(61M)`. Gives the collection's number, whether it is a full one,
/// and the bytes in the heap after it.
fn pause(mut scan: Scan) -> Option<(u64, bool, f64)> {
    let number = scan.number()?;
    let is_full = scan.skip(") Pause")?.skip("Full").is_some();
    let line = start_of(scan.0, 100).lines().next()?;
    let mut sizes = Scan(line.split_once("M->")?.1);
    let heap: u32 = sizes.number()?;
    sizes.skip("M(").map(|_| (number, is_full, f64::from(heap) * MIB))
}
