//! The buttons under the editor.

use super::form::{HEAPIFY, INDEX, OPS, SLOTS, form_of, is_script};
use super::output::Direction;
use super::random::{heapified, random_erase, random_script};
use super::typed::read_typed;
use crate::base::{Draft, Value, list, map};
use crate::draft::editing::{unused_letters, unused_number};
use crate::engine::{InputEditor, Tool};

pub static EDITOR: InputEditor = InputEditor {
    form: form_of,
    read_typed,
    drop_outdated: |_, _, _, _| {},
    new_row,
    generators: &[
        &Tool::new("random", "Any delete", |draft, dice| *draft = Value::of(&random_erase(dice, None))),
        &RANDOM_UP,
        &RANDOM_DOWN,
        &Tool::new("random-none", "A delete of the last element", |draft, dice| {
            *draft = Value::of(&random_erase(dice, Some(Direction::None)));
        }),
        &Tool::new("random-script", "Several operations", |draft, dice| *draft = Value::of(&random_script(dice))),
    ],
    tools: &[
        &Tool::new(HEAPIFY.0, HEAPIFY.1, |draft, _| heapify_rows(draft.entry(SLOTS.key))),
        &Tool::new("drain", "Extract all", |draft, _| drain(draft)),
        &Tool::new("to-erase", "One delete", |draft, _| to_erase(draft)).offered_if(is_script),
        &Tool::new("to-script", "Several operations", |draft, _| to_script(draft))
            .offered_if(|draft| !is_script(draft)),
    ],
    typing_help: "Type a heap as its keys, such as 1 4 2. Under it, type one operation a line, such as insert 3, \
                  extract or delete 4.",
};

pub static RANDOM_UP: Tool = Tool::new("random-up", "A delete that sifts up", |draft, dice| {
    *draft = Value::of(&random_erase(dice, Some(Direction::Up)));
});
pub static RANDOM_DOWN: Tool = Tool::new("random-down", "A delete that sifts down", |draft, dice| {
    *draft = Value::of(&random_erase(dice, Some(Direction::Down)));
});

fn new_row(table: &str, draft: &Draft) -> Value {
    let (slots, ops) = (draft.get(SLOTS.key), draft.get(OPS.key));
    let taken = slots.items().iter().map(|row| row.at(0)).chain(ops.items().iter().map(|row| row.at(1)));
    let (id, key) = (unused_letters("", taken), unused_number(slots, 1));
    if table == OPS.key { list!["push", id, key] } else { list![id, key] }
}

/// A row whose key is not a number goes to the bottom.
fn heapify_rows(rows: &mut Value) {
    *rows =
        heapified(rows.items(), |row| row.at(1).number().filter(|key| !key.is_nan()).unwrap_or(f64::INFINITY)).into();
}

fn to_erase(draft: &mut Draft) {
    let slots = Some(draft.get(SLOTS.key)).filter(|slots| !slots.items().is_empty());
    *draft = map! { "slots": slots.cloned().unwrap_or_else(|| list![list!["a", 1.0]]), "index": 0.0 };
}

fn to_script(draft: &mut Draft) {
    if !is_script(draft) {
        let id = draft.get(SLOTS.key).at(draft.get(INDEX.key).number().unwrap_or(0.0) as usize).at(0).clone();
        draft.set(INDEX.key, Value::Null);
        draft.set(OPS.key, if id.is_null() { list![] } else { list![list!["erase", id]] });
    }
}

/// Adds a pop for each element that the script leaves in the heap.
fn drain(draft: &mut Draft) {
    to_script(draft);
    let size_after = |size: usize, row: &Value| match row.at(0).text() {
        Some("push") => size + 1,
        Some("pop" | "erase") => size.saturating_sub(1),
        _ => size,
    };
    let left = draft.get(OPS.key).items().iter().fold(draft.get(SLOTS.key).items().len(), size_after);
    draft.entry(OPS.key).items_mut().extend(std::iter::repeat_n(list!["pop"], left));
}
