//! The operations in words, by the keys that they act on.

use super::verbs::{WHY_CLOSED, is_closed};
use crate::action::Action;
use crate::convention::Convention;
use crate::form::{INDEX, OPS, SLOTS, is_script};
use crate::form_change::erased_row;
use crate::naming::is_telling;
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
        rows: if is_script(draft) { script(draft, convention, hidden) } else { one_erase(draft, convention) },
        hidden,
        buttons: Action::ALL.iter().map(|action| action.button(convention.order)).collect(),
        why_closed: is_closed(draft).then_some(WHY_CLOSED),
    }
}

fn one_erase(draft: &Draft, convention: Convention) -> Vec<OperationRow> {
    let (row, index) = (erased_row(draft), draft.get(INDEX.key));
    let slot = (index.number().unwrap_or_default() as usize).saturating_sub(convention.base);
    let who = row.map_or("the element".into(), |row| mention(row.at(0), row.at(1)) + ",");
    let operation = OperationRow {
        label: format!("Delete {who} at index {index}"),
        place: Place::cell(SLOTS.key, slot, 0),
        item: row.map(|row| token(row.at(0))).unwrap_or_default(),
        removal: Edit::All(vec![Edit::Tool("to-script".into()), Edit::RemoveRow(OPS.key.into(), 0)]),
    };
    (!index.is_null()).then_some(operation).into_iter().collect()
}

fn script(draft: &Draft, convention: Convention, hidden: usize) -> Vec<OperationRow> {
    let ops = draft.get(OPS.key).items();
    let keyed = |id: &Value, key| Some((Name::read(id).ok()?, key));
    let mut keys: HashMap<Name, &Value> =
        draft.get(SLOTS.key).items().iter().filter_map(|row| keyed(row.at(0), row.at(1))).collect();
    let mut rows = Vec::new();
    for (row, op) in ops.iter().enumerate() {
        let (id, key) = (op.at(1), op.at(2));
        if row >= hidden {
            let held = Name::read(id).ok().and_then(|id| keys.get(&id));
            let who = held.map_or_else(|| cell::write(id, Kind::Name), |key| mention(id, key));
            let label = match Action::named(op.at(0).text().unwrap_or_default()) {
                Some(Action::Push) => format!("Insert {}", mention(id, key)),
                Some(Action::Erase) => format!("Delete {who}"),
                Some(Action::Update) => format!("Change {who} to {}", cell::write(key, Kind::Key)),
                Some(action) => action.label(convention.order).into(),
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

/// What is done to an inserted element goes with its insert.
fn removal(ops: &[Value], row: usize) -> Edit {
    let is_push = ops[row].at(0).text() == Some("push");
    let goes = |other: &usize| *other == row || is_push && ops[*other].at(1) == ops[row].at(1);
    Edit::All((row..ops.len()).rev().filter(goes).map(|row| Edit::RemoveRow(OPS.key.into(), row)).collect())
}

fn mention(id: &Value, key: &Value) -> String {
    let key = Name::read(key).map_or_else(|_| cell::write(key, Kind::Key), |key| key.to_string());
    match Name::read(id) {
        Ok(name) if is_telling(&name, &key) => format!("{key} ({name})"),
        _ => key,
    }
}

fn token(id: &Value) -> String {
    Name::read(id).map(|name| name.token()).unwrap_or_default()
}
