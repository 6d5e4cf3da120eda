//! The editor that the lab opens with: one line of keys, and operations that are added by buttons.

mod line;
mod operations;
mod verbs;

use super::form::{OPS, SLOTS, VERB, form_of};
use faultline_base::{Draft, Value};
use faultline_core::engine::SimpleEditor;
use line::MOST_KEYS;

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
