//! The editor that the lab opens with: one line of keys, and operations that are added by buttons.

mod line;
mod operations;
mod verbs;

use super::form::{OPS, SLOTS, VERB, form_of};
use super::tools::set_erase;
use crate::base::{Draft, Value};
use crate::engine::SimpleEditor;

pub use verbs::{Action, build_button};

/// More keys than this are not shown in a line, and so need not fit one.
const MOST_KEYS: usize = 2_000;

pub static SIMPLE_EDITOR: SimpleEditor = SimpleEditor {
    label: "Keys",
    placeholder: "Numbers or words, such as 4 1 3",
    fits,
    write_line: line::write,
    read_line: line::read,
    operations: operations::list,
    perform: verbs::perform,
};

/// A row that lacks a cell can only be seen, and mended, in the table.
fn fits(draft: &Draft) -> bool {
    let is_whole = |row: &Value, cells| Some(row.items().len()) == cells && !row.items().iter().any(Value::is_null);
    let all = |key, cells: fn(&Value) -> Option<usize>| {
        let rows = draft.get(key).items();
        rows.len() > MOST_KEYS || rows.iter().all(|row| is_whole(row, cells(row)))
    };
    let is_known = |key: &str| form_of(draft).iter().any(|field| field.key == key);
    draft.entries().iter().all(|(key, _)| is_known(key))
        && all(SLOTS.key, |_| Some(2))
        && all(OPS.key, |row| VERB.cells_after(row.at(0)))
}

/// A list of one delete becomes the form with one delete, which has the shorter code and the fuller result.
fn simplest_form(mut draft: Draft) -> Draft {
    if let [only] = draft.get(OPS.key).items()
        && only.at(0).text() == Some("erase")
        && let Some(slot) = draft.get(SLOTS.key).items().iter().position(|row| row.at(0) == only.at(1))
    {
        set_erase(&mut draft, slot);
    }
    draft
}

/// Ids for new elements. The page does not show them.
fn unused_ids(draft: &Draft) -> impl Iterator<Item = Value> + use<> {
    let column = |key, column| draft.get(key).items().iter().map(move |row: &Value| row.at(column));
    let taken: std::collections::HashSet<u64> =
        column(SLOTS.key, 0).chain(column(OPS.key, 1)).filter_map(Value::number).map(|id| id as u64).collect();
    (1_u64..).filter(move |id| !taken.contains(id)).map(Value::from)
}
