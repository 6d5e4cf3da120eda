//! One young collection: find the tenuring threshold, promote the old, and keep the young that fit.
//!
//! `Collector` records each move, and puts each decision to the rules. Any of them may halt the run.

use super::moves::Collector;
use crate::base::OrHalt;

/// O(n log n) in the survivors, for their order.
pub fn collect(gc: &mut Collector) -> OrHalt {
    let desired = gc.desired_size()?;
    let crossing = first_age_over(gc, desired)?;
    let threshold = gc.set_threshold(crossing)?;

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
    gc.finish()
}

/// The first age at which the running total of sizes is above the desired size.
fn first_age_over(gc: &mut Collector, desired: f64) -> OrHalt<Option<u32>> {
    for age in 1..=gc.settings.max_threshold {
        if gc.total_is_over(age, desired)? {
            return Ok(Some(age));
        }
    }
    Ok(None)
}
