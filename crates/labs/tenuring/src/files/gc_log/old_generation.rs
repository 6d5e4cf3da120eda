//! Works out the size of the old generation from the Serial collector's summary of each pause. After a young
//! collection, the heap holds only the age table's bytes and the old generation.

use super::pairing::PairedThreshold;
use crate::limits::MIB;
use faultline_base::{Value, list};
use faultline_core::text::scan::{Scan, start_of};
use std::collections::HashMap;

/// Returns, for each threshold, the old generation's bytes before and after its collection, or null if the log does not
/// tell.
pub fn sizes(text: &str, paired_thresholds: &[PairedThreshold]) -> Value {
    let tables: HashMap<u64, u64> = paired_thresholds
        .iter()
        .filter_map(|paired| Some((paired.entry.collection?, paired.table?.iter().map(|(_, bytes)| bytes).sum())))
        .collect();
    // In a log of several runs, one number stands for several collections, so nothing can be matched.
    if tables.len() < paired_thresholds.len() {
        return Value::Null;
    }
    let mut after: HashMap<u64, f64> = HashMap::new();
    for Pause { number, is_full, heap } in Scan::after_each(text, "GC(").filter_map(pause) {
        if let Some(young) = if is_full { Some(&0) } else { tables.get(&number) } {
            after.insert(number, heap - *young as f64);
        }
    }
    let around = |paired: &PairedThreshold| {
        let number = paired.entry.collection?;
        let before = number.checked_sub(1).map_or(Some(&0.0), |previous| after.get(&previous))?;
        Some(list![*before, *after.get(&number)?])
    };
    paired_thresholds.iter().map(|paired| around(paired).unwrap_or_default()).collect()
}

/// The summary of one collection.
struct Pause {
    number: u64,
    is_full: bool,
    /// The bytes in the heap after the collection.
    heap: f64,
}

/// Reads a summary such as `3) Pause Young (Allocation Failure) 19M->2M(61M)`.
fn pause(mut scan: Scan) -> Option<Pause> {
    let number = scan.number()?;
    let is_full = scan.skip(") Pause")?.skip("Full").is_some();
    let line = start_of(scan.0, 100).lines().next()?;
    let mut sizes = Scan(line.split_once("M->")?.1);
    let heap: u32 = sizes.number()?;
    sizes.skip("M(")?;
    Some(Pause { number, is_full, heap: f64::from(heap) * MIB })
}
