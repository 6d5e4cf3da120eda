//! One young collection: promote the old, copy the young that fit, and find the tenuring threshold.
//!
//! `Collector` records each move, and leaves each decision to the chosen code. Any of them may halt the run. A
//! collection takes O(n log n) for n survivors, since they are sorted by age.

use super::moves::{Collector, RecordedEvent};
use faultline_base::OrHalt;

/// Collects as HotSpot does: `threshold` comes from the previous collection, and this one finds the threshold for the
/// next.
pub fn collect_as_hotspot(gc: &mut Collector, threshold: u32) -> OrHalt {
    let desired = gc.desired_size()?;
    place_survivors(gc, threshold, desired)?;
    gc.tabulate_copies();
    find_threshold(gc, desired)?;
    gc.finish()
}

/// Collects with the simplified timing, in which a threshold is used by the collection that finds it.
pub fn collect(gc: &mut Collector) -> OrHalt {
    let desired = gc.desired_size()?;
    let threshold = find_threshold(gc, desired)?;
    place_survivors(gc, threshold, desired)?;
    gc.finish()
}

/// Returns the first age at which the running total of sizes is above the desired size, or else the maximum.
pub fn find_threshold<E: RecordedEvent>(gc: &mut Collector<E>, desired: f64) -> OrHalt<u32> {
    for age in 1..=gc.settings.max_threshold {
        if gc.total_is_over(age, desired)? {
            return gc.set_threshold(Some(age));
        }
    }
    gc.set_threshold(None)
}

fn place_survivors(gc: &mut Collector, threshold: u32, desired: f64) -> OrHalt {
    for survivor in gc.survivors() {
        if gc.is_old(survivor, threshold)? {
            gc.promote_by_age(survivor);
        }
    }
    for survivor in gc.youngest_first() {
        if !gc.is_young(survivor, threshold)? {
            continue;
        }
        if gc.fits(survivor, desired)? {
            gc.keep(survivor);
        } else {
            gc.overflow(survivor);
        }
    }
    Ok(())
}
