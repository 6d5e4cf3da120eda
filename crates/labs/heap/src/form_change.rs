//! Between the form with one delete and the form with a list of operations.

use super::convention::Convention;
use super::form::{INDEX, OPS, SLOTS, is_script};
use faultline_base::{Draft, Value, list};

/// Makes it the form with one delete.
pub fn set_erase(draft: &mut Draft, slot: usize) {
    let index = Convention::or_default(draft).index(slot);
    replace_field(draft, OPS.key, INDEX.key, index.into());
}

/// The row of the element that the form with one delete has chosen.
pub fn erased_row(draft: &Draft) -> Option<&Value> {
    let slot = (draft.get(INDEX.key).number()? as usize).checked_sub(Convention::or_default(draft).base)?;
    draft.get(SLOTS.key).items().get(slot)
}

pub fn to_script(draft: &mut Draft) {
    if !is_script(draft) {
        let erase = erased_row(draft).map(|row| list!["erase", row.at(0)]);
        replace_field(draft, INDEX.key, OPS.key, erase.into_iter().collect());
    }
}

/// The new field takes the place of the old one, since drafts with their fields in another order are not equal.
fn replace_field(draft: &mut Draft, old: &str, new: &str, value: Value) {
    let is_there = draft.has(new);
    match draft.entries_mut().iter_mut().find(|(key, _)| &**key == old).filter(|_| !is_there) {
        Some(entry) => *entry = (new.into(), value),
        None => {
            draft.set(old, Value::Null);
            draft.set(new, value);
        }
    }
}

/// A list of one delete becomes the form with one delete, which has the shorter code and the fuller result.
pub fn simplest_form(mut draft: Draft) -> Draft {
    if let [only] = draft.get(OPS.key).items()
        && only.at(0).text() == Some("erase")
        && let Some(slot) = draft.get(SLOTS.key).items().iter().position(|row| row.at(0) == only.at(1))
    {
        set_erase(&mut draft, slot);
    }
    draft
}
