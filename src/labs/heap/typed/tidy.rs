//! Makes a valid input of a draft that has only one meaning.

use super::bare_keys::Namer;
use super::script::verb_named;
use crate::base::{Draft, Value};
use crate::labs::heap::convention::{Convention, ORDER};
use crate::labs::heap::form::{OPS, verbs_in};
use crate::labs::heap::keys::starts_as_a_heap;

/// Spells the verbs as the lab does, gives ids to bare keys, and finds the order unless that is stated.
/// A valid draft is left as it is. Gives warnings.
pub fn tidy(draft: &mut Draft) -> Vec<String> {
    respell_verbs(draft);
    let mut namer = Namer::new(draft);
    namer.name_slots(draft);
    let warning = if draft.has(ORDER.key) { None } else { fit_order(draft) };
    namer.name_operations(draft);
    warning.into_iter().collect()
}

/// Takes a heap of the other order as that, and gives a warning that says so.
pub fn fit_order(draft: &mut Draft) -> Option<String> {
    let convention = Convention::of(draft).ok().filter(|_| verbs_in(draft).next() != Some("build"))?;
    let (order, other) = (convention.order, convention.order.other());
    (!starts_as_a_heap(draft, order)? && starts_as_a_heap(draft, other)?).then(|| {
        Convention { order: other, ..convention }.state_in(draft);
        let (top, heap) = (other.superlative(), other.heap_name());
        format!("These keys are a heap with the {top} on top, so they were taken as a {heap}.")
    })
}

fn respell_verbs(draft: &mut Draft) {
    let other_spelling = |row: &Value| verb_named(row.at(0).text()?).filter(|verb| row.at(0).text() != Some(verb));
    if draft.get(OPS.key).items().iter().any(|row| other_spelling(row).is_some()) {
        for row in draft.entry(OPS.key).items_mut() {
            if let Some(verb) = other_spelling(row) {
                row.items_mut()[0] = verb.into();
            }
        }
    }
}
