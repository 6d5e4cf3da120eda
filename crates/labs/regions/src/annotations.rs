//! The annotations that may come with a constraint graph, such as its program or a compiler's answer, and when an edit
//! outdates them.

use super::dump_errors::ERRORS;
use super::instance::Instance;
use super::schema::LIFETIMES;
use super::view::{CodeLine, IMPLIED, LABELS, LISTING, SOURCE, SPANS};
use faultline_base::{Draft, RealFigures, Value, ViewOptions};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// The label that the reader of dumps gives to `_0`.
pub const RETURN_VALUE: &str = "return value";
/// The label that the reader of dumps gives to a borrow of a local that has no name.
pub const TEMPORARY: &str = "&temporary";

/// What a lifetime's label stands for. A scene stores only the label's text, so this is the one place that reads it.
#[derive(Clone, Copy, PartialEq)]
pub enum LabelKind {
    Borrow,
    BorrowOfTemporary,
    ReturnValue,
    Static,
    Variable,
}

impl LabelKind {
    pub fn of(label: &str) -> Self {
        match label {
            TEMPORARY => Self::BorrowOfTemporary,
            RETURN_VALUE => Self::ReturnValue,
            "'static" => Self::Static,
            _ if label.starts_with('&') => Self::Borrow,
            _ => Self::Variable,
        }
    }
}

/// Removes the annotations that no longer describe the input after an edit.
pub fn drop_outdated(before: &Draft, after: &Draft, view: &mut ViewOptions, recorded: &mut RealFigures) {
    let is_outdated = if view.has(LISTING.key) {
        // A dump's points and lifetimes keep their meaning when the user changes a constraint to see what happens.
        let declared = |draft: &Draft| draft.get(LIFETIMES.key).items().contains(view.get(IMPLIED.key));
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

/// Returns everything that an input states, as a set, so that two inputs can be compared whatever their order.
fn statements(draft: &Draft) -> HashSet<String> {
    let of_field = |(field, value): &(Arc<str>, Value)| -> Vec<String> {
        let rows = value.items().iter().map(|row| format!("{field} {row}"));
        let points = value.entries().iter().flat_map(|(lifetime, points)| {
            points.items().iter().map(move |point| format!("{field} {lifetime} {point}"))
        });
        rows.chain(points).collect()
    };
    draft.entries().iter().flat_map(of_field).collect()
}

/// Chooses among some forbidden points the one at which a reader of the program sees the value end. It prefers the
/// value's own drop to the function's exit, and avoids the blocks that only run after a panic.
pub fn most_telling(points: impl Iterator<Item = u32>, instance: &Instance, listing: &[CodeLine]) -> Option<u32> {
    let mut ranks = HashMap::new();
    let mut is_cleanup = false;
    for (place, CodeLine { text, point, .. }) in listing.iter().enumerate() {
        let text = text.trim_start();
        if text.starts_with("bb") {
            is_cleanup = text.contains("(cleanup)");
        }
        let is_exit = !text.starts_with("StorageDead") && !text.starts_with("drop");
        if let Some(point) = point {
            ranks.insert(point, (is_cleanup, is_exit, place));
        }
    }
    points.min_by_key(|&point| ranks.get(instance.point(point)).copied().unwrap_or((true, true, usize::MAX)))
}
