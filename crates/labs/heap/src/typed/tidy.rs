//! Completes a draft that is not yet a valid input, but can mean only one thing.

use super::bare_keys::IdAssigner;
use super::by_index::IndexUse;
use super::filler;
use super::verbs::verb_named;
use crate::convention::{BASE, Convention, ORDER};
use crate::keys::starts_as_a_heap;
use crate::operation_kind::OperationKind;
use crate::schema::{OPS, first_operation};
use faultline_base::{Draft, Result, Value};

/// Respells the verbs as the lab stores them, gives ids to bare keys, and completes the convention. `current` is the
/// input that is open, or null. Returns warnings.
pub fn tidy(draft: &mut Draft, current: &Draft) -> Vec<String> {
    let doubt = filler::doubt_about_rows(draft);
    // Only an operation by index can fail, and there is none here.
    let warnings = tidy_with_indexes(draft, current, &[]).unwrap_or_default();
    doubt.into_iter().chain(warnings).collect()
}

/// Does what `tidy` does, for a script in which some operations name their element by its index, or may do so.
pub fn tidy_with_indexes(draft: &mut Draft, current: &Draft, index_uses: &[IndexUse]) -> Result<Vec<String>> {
    respell_verbs(draft);
    let mut ids = IdAssigner::new(draft);
    ids.name_elements(draft);
    let about_convention = match Convention::chosen_in(current) {
        Some(chosen) => follow(chosen, draft),
        None if draft.has(ORDER.key) => None,
        None => fit_order(draft),
    };
    let about_indexes = ids.name_operations(draft, index_uses)?;
    Ok(about_convention.into_iter().chain(about_indexes).collect())
}

/// Fills in what the draft does not state from the convention that the user chose. Returns a warning if the two differ.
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

/// If the keys are a heap only in the other order, switches the draft to that order and returns a warning. This is for
/// keys whose order nobody chose.
pub fn fit_order(draft: &mut Draft) -> Option<String> {
    let convention = Convention::of(draft).ok().filter(|_| first_operation(draft) != Some(OperationKind::Build))?;
    let order = convention.order;
    let other = convention.order.other();
    (!starts_as_a_heap(draft, order)? && starts_as_a_heap(draft, other)?).then(|| {
        Convention { order: other, ..convention }.state_in(draft);
        let top = other.superlative();
        let heap = other.heap_name();
        format!("These keys are a heap with the {top} on top, so they were taken as a {heap}.")
    })
}

fn respell_verbs(draft: &mut Draft) {
    let other_spelling =
        |row: &Value| verb_named(row.at(0).text()?).filter(|kind| OperationKind::of_row(row) != Some(*kind));
    if draft.get(OPS.key).items().iter().any(|row| other_spelling(row).is_some()) {
        for row in draft.entry(OPS.key).items_mut() {
            if let Some(verb) = other_spelling(row) {
                row.items_mut()[0] = verb.into();
            }
        }
    }
}
