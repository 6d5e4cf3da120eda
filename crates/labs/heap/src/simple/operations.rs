//! Lists the operations for the editor, in words that name each element by its key.

use super::verbs::WHY_CLOSED;
use crate::convention::Convention;
use crate::naming::is_real_name;
use crate::operation_kind::OperationKind;
use crate::schema::{ELEMENTS, INDEX, OPS, ends_with_a_sort, is_script};
use crate::schema_change::deleted_row;
use faultline_base::{Draft, Edit, Name, Place, Value};
use faultline_core::draft::Kind;
use faultline_core::lab::{OperationRow, Operations};
use faultline_core::text::cell;
use std::collections::HashMap;

const MOST_ROWS: usize = 40;

pub fn list(draft: &Draft) -> Operations {
    let convention = Convention::or_default(draft);
    let hidden = draft.get(OPS.key).items().len().saturating_sub(MOST_ROWS);
    Operations {
        rows: if is_script(draft) { script(draft, convention, hidden) } else { one_delete(draft, convention) },
        hidden,
        buttons: OperationKind::WITH_A_BUTTON.iter().map(|kind| kind.button(convention.order)).collect(),
        why_closed: ends_with_a_sort(draft).then_some(WHY_CLOSED),
    }
}

fn one_delete(draft: &Draft, convention: Convention) -> Vec<OperationRow> {
    let shown_index = draft.get(INDEX.key);
    if shown_index.is_null() {
        return Vec::new();
    }
    let row = deleted_row(draft);
    let index = (shown_index.number().unwrap_or_default() as usize).saturating_sub(convention.base);
    let who = row.map_or("the element".into(), |row| mention(row.at(0), row.at(1)) + ",");
    let operation = OperationRow {
        label: format!("Delete {who} at index {shown_index}"),
        place: Place::cell(ELEMENTS.key, index, 0),
        item: row.map(|row| token(row.at(0))).unwrap_or_default(),
        removal: Edit::All(vec![Edit::Tool("to-script".into()), Edit::RemoveRow(OPS.key.into(), 0)]),
    };
    vec![operation]
}

fn script(draft: &Draft, convention: Convention, hidden: usize) -> Vec<OperationRow> {
    let ops = draft.get(OPS.key).items();
    let keyed = |id: &Value, key| Some((Name::read(id).ok()?, key));
    let mut keys: HashMap<Name, &Value> =
        draft.get(ELEMENTS.key).items().iter().filter_map(|row| keyed(row.at(0), row.at(1))).collect();
    let mut rows = Vec::new();
    for (row, op) in ops.iter().enumerate() {
        let (id, key) = (op.at(1), op.at(2));
        if row >= hidden {
            let held = Name::read(id).ok().and_then(|id| keys.get(&id));
            let who = held.map_or_else(|| cell::write(id, Kind::Name), |key| mention(id, key));
            let label = match OperationKind::of_row(op) {
                Some(kind) if kind.adds() => format!("{} {}", kind.label(convention.order), mention(id, key)),
                Some(OperationKind::Delete) => format!("Delete {who}"),
                Some(OperationKind::ChangeKey) => format!("Change {who} to {}", cell::write(key, Kind::Key)),
                Some(kind) => kind.label(convention.order).into(),
                None => cell::write(op.at(0), Kind::Text),
            };
            rows.push(OperationRow {
                label,
                place: Place::cell(OPS.key, row, 0),
                item: token(id),
                removal: removal(ops, row),
            });
        }
        keys.extend(keyed(id, key).filter(|_| !key.is_null()));
    }
    rows
}

/// Returns the edit that removes an operation. Removing an insert also removes the later operations on that element.
fn removal(ops: &[Value], row: usize) -> Edit {
    let is_insert = OperationKind::of_row(&ops[row]).is_some_and(OperationKind::adds);
    let goes = |other: &usize| *other == row || is_insert && ops[*other].at(1) == ops[row].at(1);
    Edit::All((row..ops.len()).rev().filter(goes).map(|row| Edit::RemoveRow(OPS.key.into(), row)).collect())
}

fn mention(id: &Value, key: &Value) -> String {
    let key = Name::read(key).map_or_else(|_| cell::write(key, Kind::Key), |key| key.to_string());
    match Name::read(id) {
        Ok(name) if is_real_name(&name, &key) => format!("{key} ({name})"),
        _ => key,
    }
}

fn token(id: &Value) -> String {
    Name::read(id).map(|name| name.token()).unwrap_or_default()
}
