//! The buttons under the editor.

use super::convention::Convention;
use super::input::Operation;
use super::keys::{KeyScale, keys_in};
use super::operation_kind::OperationKind;
use super::output::Direction;
use super::random::{heapified, random_array, random_delete, random_script};
use super::schema::{ELEMENTS, OPS, ends_with_a_sort, final_size, is_script};
use super::schema_change::{set_single_delete, to_script};
use super::simple::KeyLineEditor;
use super::typed::read_typed;
use faultline_base::{Draft, Result, Value, list};
use faultline_core::draft::editing::{unused_letters, unused_number};
use faultline_core::lab::{Editor, SimpleEditor, Tool};
use faultline_core::text::parsed::Parsed;

pub struct HeapEditor;

impl Editor for HeapEditor {
    fn read_typed(&self, text: &str, before: &Draft) -> Result<Parsed> {
        read_typed(text, before)
    }

    fn simple(&self) -> Option<&'static dyn SimpleEditor> {
        Some(&KeyLineEditor)
    }

    fn new_row(&self, table: &str, draft: &Draft) -> Value {
        let array = draft.get(ELEMENTS.key);
        let ops = draft.get(OPS.key);
        let taken = array.items().iter().map(|row| row.at(0)).chain(ops.items().iter().map(|row| row.at(1)));
        let key: Value = match keys_in(draft).next() {
            Some(Value::Text(_)) => unused_letters("", keys_in(draft)).into(),
            _ => unused_number(array, 1).into(),
        };
        let id = unused_letters("", taken);
        if table == OPS.key { list![OperationKind::Insert, id, key] } else { list![id, key] }
    }

    fn generators(&self) -> &'static [&'static Tool] {
        GENERATORS
    }

    fn tools(&self) -> &'static [&'static Tool] {
        TOOLS
    }
}

static GENERATORS: &[&Tool] = &[
    &Tool::new("random", "Any delete", |draft, rng| *draft = Draft::of(&random_delete(rng, None))),
    &RANDOM_UP,
    &RANDOM_DOWN,
    &Tool::new("random-none", "A delete of the last element", |draft, rng| {
        *draft = Draft::of(&random_delete(rng, Some(Direction::None)));
    }),
    &Tool::new("random-script", "Several operations", |draft, rng| *draft = Draft::of(&random_script(rng))),
    &Tool::new("random-build", "An array to build", |draft, rng| {
        *draft = Draft::of(&random_array(rng, &[Operation::Build]));
    }),
    &Tool::new("random-sort", "An array to sort", |draft, rng| {
        *draft = Draft::of(&random_array(rng, &[Operation::Build, Operation::Sort]));
    }),
];

static TOOLS: &[&Tool] = &[
    &Tool::new("heapify", "Heapify", |draft, _| heapify_rows(draft)).prominent(),
    &Tool::new("drain", "Extract all", |draft, _| drain(draft)).offered_if(|draft| !ends_with_a_sort(draft)),
    &Tool::new("to-erase", "One delete", |draft, _| to_single_delete(draft)).offered_if(is_script),
    &Tool::new("to-script", "Several operations", |draft, _| to_script(draft)).offered_if(|draft| !is_script(draft)),
];

pub static RANDOM_UP: Tool = Tool::new("random-up", "A delete that sifts up", |draft, rng| {
    *draft = Draft::of(&random_delete(rng, Some(Direction::Up)));
});
pub static RANDOM_DOWN: Tool = Tool::new("random-down", "A delete that sifts down", |draft, rng| {
    *draft = Draft::of(&random_delete(rng, Some(Direction::Down)));
});

/// Puts the rows of the array into heap order. A row that has no key goes to the bottom.
pub fn heapify_rows(draft: &mut Draft) {
    let scale = KeyScale::of(keys_in(draft));
    let order = Convention::or_default(draft).order;
    let rank =
        |row: &Value| scale.number(row.at(1)).filter(|key| !key.is_nan()).map_or(f64::INFINITY, |key| order.rank(key));
    let rows = heapified(draft.get(ELEMENTS.key).items(), rank);
    draft.set(ELEMENTS.key, rows.into());
}

fn to_single_delete(draft: &mut Draft) {
    if draft.get(ELEMENTS.key).items().is_empty() {
        draft.set(ELEMENTS.key, list![list!["a", 1.0]]);
    }
    set_single_delete(draft, 0);
}

/// Adds an extract for each element that the script leaves in the heap.
fn drain(draft: &mut Draft) {
    to_script(draft);
    let left = final_size(draft);
    draft.entry(OPS.key).items_mut().extend(std::iter::repeat_n(list![OperationKind::Extract], left));
}
