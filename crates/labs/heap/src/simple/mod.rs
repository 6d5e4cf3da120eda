//! The editor that the lab opens with: one line of keys, and operations that are added by buttons.

mod alignment;
mod line;
mod operations;
mod verbs;

use super::schema::{ELEMENTS, OPS, VERB, schema_of};
use faultline_base::{Draft, Result, Value, Verb};
use faultline_core::lab::{Operations, SimpleEditor};
use faultline_core::text::parsed::Parsed;
use line::MOST_KEYS;

pub struct KeyLineEditor;

impl SimpleEditor for KeyLineEditor {
    fn label(&self) -> &'static str {
        "Keys"
    }

    fn placeholder(&self) -> &'static str {
        "Numbers or words, such as 4 1 3"
    }

    fn fits(&self, input: &Draft) -> bool {
        fits(input)
    }

    fn write_line(&self, input: &Draft) -> Option<String> {
        line::write(input)
    }

    fn is_line(&self, text: &str) -> bool {
        line::has_only_keys(text)
    }

    fn read_line(&self, text: &str, before: &Draft) -> Result<Parsed> {
        line::read(text, before)
    }

    fn operations(&self, input: &Draft) -> Operations {
        operations::list(input)
    }

    fn perform(&self, input: &Draft, verb: &Verb) -> Result<Draft> {
        verbs::perform(input, verb)
    }
}

/// Tells whether this editor can show the draft. A row that lacks a cell can only be seen, and corrected, in the table.
fn fits(draft: &Draft) -> bool {
    let is_whole = |row: &Value, cells| Some(row.items().len()) == cells && !row.items().iter().any(Value::is_null);
    let all = |key, cells: fn(&Value) -> Option<usize>| {
        let rows = draft.get(key).items();
        rows.len() > MOST_KEYS || rows.iter().all(|row| is_whole(row, cells(row)))
    };
    let is_known = |key: &str| schema_of(draft).iter().any(|field| field.key == key);
    draft.entries().iter().all(|(key, _)| is_known(key))
        && all(ELEMENTS.key, |_| Some(2))
        && all(OPS.key, |row| VERB.cells_after(row.at(0)))
}
