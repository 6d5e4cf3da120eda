//! Converts an input between the schema with one delete and the schema with a list of operations.

use super::convention::Convention;
use super::operation_kind::OperationKind;
use super::schema::{ELEMENTS, INDEX, OPS, is_script};
use faultline_base::{Draft, Value, list};

/// Turns the draft into a single delete of the element at this index, counted from 0.
pub fn set_single_delete(draft: &mut Draft, index: usize) {
    let shown_index = Convention::or_default(draft).shown_index(index);
    replace_field(draft, OPS.key, INDEX.key, shown_index.into());
}

/// Returns the row of the element that a single delete removes, or None if there is no such row.
pub fn deleted_row(draft: &Draft) -> Option<&Value> {
    let index = (draft.get(INDEX.key).number()? as usize).checked_sub(Convention::or_default(draft).base)?;
    draft.get(ELEMENTS.key).items().get(index)
}

pub fn to_script(draft: &mut Draft) {
    if !is_script(draft) {
        let delete = deleted_row(draft).map(|row| list![OperationKind::Delete, row.at(0)]);
        replace_field(draft, INDEX.key, OPS.key, delete.into_iter().collect());
    }
}

/// Replaces the field `old` with the field `new` in the same position, since drafts whose fields are in another order
/// are not equal.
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

/// Turns a script whose only operation is a delete into a single delete, which has a shorter listing and a fuller
/// result.
pub fn with_simplest_schema(mut draft: Draft) -> Draft {
    if let [only] = draft.get(OPS.key).items()
        && OperationKind::of_row(only) == Some(OperationKind::Delete)
        && let Some(index) = draft.get(ELEMENTS.key).items().iter().position(|row| row.at(0) == only.at(1))
    {
        set_single_delete(&mut draft, index);
    }
    draft
}
