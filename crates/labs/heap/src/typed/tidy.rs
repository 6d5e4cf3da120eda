//! Makes a valid input of a draft that has only one meaning.

use super::bare_keys::Namer;
use super::by_index::IndexUse;
use super::script::verb_named;
use super::unused_slot;
use crate::convention::{BASE, Convention, ORDER};
use crate::form::{OPS, verbs_in};
use crate::keys::starts_as_a_heap;
use faultline_base::{Draft, Result, Value};

/// Spells the verbs as the lab does, gives ids to bare keys, and completes the convention. `current` is the input that
/// is open, or null. Gives warnings.
pub fn tidy(draft: &mut Draft, current: &Draft) -> Vec<String> {
    let doubt = unused_slot::doubt_about_rows(draft);
    // Only an operation by index can fail.
    let warnings = tidy_with_indexes(draft, current, &[]).unwrap_or_default();
    doubt.into_iter().chain(warnings).collect()
}

/// The same, for a script in which some operations name their element by its index, or may do so.
pub fn tidy_with_indexes(draft: &mut Draft, current: &Draft, index_uses: &[IndexUse]) -> Result<Vec<String>> {
    respell_verbs(draft);
    let mut namer = Namer::new(draft);
    namer.name_slots(draft);
    let about_convention = match Convention::chosen_in(current) {
        Some(chosen) => follow(chosen, draft),
        None if draft.has(ORDER.key) => None,
        None => fit_order(draft),
    };
    let about_indexes = namer.name_operations(draft, index_uses)?;
    Ok(about_convention.into_iter().chain(about_indexes).collect())
}

/// Fills in what the draft does not state from the convention that the user chose. Gives a warning.
fn follow(chosen: Convention, draft: &mut Draft) -> Option<String> {
    let stated = Convention::of(draft).ok()?;
    let order = if draft.has(ORDER.key) { stated.order } else { chosen.order };
    let base = if draft.has(BASE.key) { stated.base } else { chosen.base };
    let convention = Convention { order, base };
    if convention != stated || Convention::chosen_in(draft).is_none() {
        let is_stated_from_0 = draft.has(BASE.key) && base == 0;
        convention.choose_in(draft);
        if is_stated_from_0 {
            draft.set(BASE.key, 0_u32.into());
        }
    }
    if convention != chosen {
        return Some(format!("The text says that it is {}, so the convention was changed.", convention.in_words()));
    }
    (convention != stated).then(|| format!("The chosen convention was kept, so this is {}.", chosen.in_words()))
}

/// Takes a heap of the other order as that, and gives a warning that says so. It is for keys whose order nobody chose.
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
