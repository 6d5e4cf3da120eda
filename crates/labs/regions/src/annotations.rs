//! A program or a compiler's answer that goes with some constraints, and for how long it does.

use super::dump_errors::ERRORS;
use super::form::REGIONS;
use super::instance::Instance;
use super::view::{CodeLine, IMPLIED, LABELS, LISTING, SOURCE, SPANS};
use faultline_base::RealFigures;
use faultline_base::ViewOptions;
use faultline_base::{Draft, Value};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// The labels that the reader of dumps gives to `_0`, and to a borrow of a local that has no name.
pub const RETURN_VALUE: &str = "return value";
pub const TEMPORARY: &str = "&temporary";

/// Takes out what no longer describes the input after an edit.
pub fn drop_outdated(before: &Draft, after: &Draft, view: &mut ViewOptions, recorded: &mut RealFigures) {
    let is_outdated = if view.has(LISTING.key) {
        // A dump's points and regions keep their meaning when a constraint is changed to see what happens.
        let declared = |draft: &Draft| draft.get(REGIONS.key).items().contains(view.get(IMPLIED.key));
        declared(before) && !declared(after)
    } else {
        view.has(SOURCE.key) && statements(before) != statements(after)
    };
    if is_outdated {
        for option in [&SOURCE, &LISTING, &LABELS, &SPANS, &IMPLIED, &ERRORS] {
            view.set(option.key, Value::Null);
        }
        *recorded = RealFigures::default();
    }
}

/// All that an input says, in no particular order.
fn statements(draft: &Draft) -> HashSet<String> {
    let of_field = |(field, value): &(Arc<str>, Value)| -> Vec<String> {
        let rows = value.items().iter().map(|row| format!("{field} {row}"));
        let points = value
            .entries()
            .iter()
            .flat_map(|(region, points)| points.items().iter().map(move |point| format!("{field} {region} {point}")));
        rows.chain(points).collect()
    };
    draft.entries().iter().flat_map(of_field).collect()
}

/// Of the forbidden points that a region holds, the one at which a reader of the program sees the value end:
/// its own drop rather than the function's exit, and not in the blocks that only run after a panic.
pub fn most_telling(points: impl Iterator<Item = u32>, instance: &Instance, listing: &[CodeLine]) -> Option<u32> {
    let (mut ranks, mut is_cleanup) = (HashMap::new(), false);
    for (place, CodeLine { text, point, .. }) in listing.iter().enumerate() {
        let text = text.trim_start();
        is_cleanup = if text.starts_with("bb") { text.contains("(cleanup)") } else { is_cleanup };
        let is_exit = !text.starts_with("StorageDead") && !text.starts_with("drop");
        ranks.extend(point.as_ref().map(|point| (point, (is_cleanup, is_exit, place))));
    }
    points.min_by_key(|&point| ranks.get(instance.point(point)).copied().unwrap_or((true, true, usize::MAX)))
}
