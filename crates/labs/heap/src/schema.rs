//! The two schemas of a heap's input, as the editor and links see them: one delete, and a script of operations. Each
//! exists with its rows counted from 0 and from 1.

use super::convention::{BASE, Convention, ORDER};
use super::input::Input;
use super::operation_kind::OperationKind;
use faultline_base::{Draft, Result, limits};
use faultline_core::draft::check::read_input;
use faultline_core::draft::{Column, Field, FieldShape, Kind, Rows, Schema, column};

const ID: Column = column("id", Kind::Name);
const KEY: Column = column("key", Kind::Key);
pub const VERB: Kind = Kind::Verb(&[
    "push id key",
    "pop",
    "erase id",
    "update id key",
    "build",
    "sort",
    "replace id key",
    "pushpop id key",
]);

const fn elements(label: &'static str, base: usize) -> Field {
    let help = match base {
        0 => "The heap as an array. The children of index i are at 2i + 1 and 2i + 2.",
        _ => "The heap as an array. The children of index i are at 2i and 2i + 1.",
    };
    let rows = Rows { first: base, is_indexed: true, limit: limits::ITEMS, ..Rows::new("element", &[ID, KEY]) };
    Field::new("slots", label, help, FieldShape::Rows(rows))
}

pub static ELEMENTS: Field = elements("Elements", 0);
static ELEMENTS_FROM_1: Field = elements("Elements", 1);
static STARTING_ELEMENTS: Field = elements("Elements at the start", 0).optional();
static STARTING_ELEMENTS_FROM_1: Field = elements("Elements at the start", 1).optional();
pub static INDEX: Field =
    Field::new("index", "delete", "The index of the element to delete.", FieldShape::Choice).also_spelt("erase");
pub static OPS: Field = Field::new(
    "ops",
    "Operations",
    "They run in order: “push id key” inserts, “pop” extracts the root, “erase id” deletes, “update id key” changes \
     a key, “build” makes a heap of the array, and “sort” sorts it. “replace id key” extracts and \
     then inserts in one sift, and “pushpop id key” inserts and then extracts.",
    FieldShape::Rows(Rows {
        required: 1,
        limit: limits::ITEMS,
        ..Rows::new("operation", &[column("do", VERB), ID, KEY])
    }),
);

pub static FIELDS: [&Field; 5] = [&ELEMENTS, &INDEX, &OPS, &ORDER, &BASE];
static SINGLE_DELETE: [[&Field; 4]; 2] =
    [[&ELEMENTS, &INDEX, &ORDER, &BASE], [&ELEMENTS_FROM_1, &INDEX, &ORDER, &BASE]];
static SCRIPT: [[&Field; 4]; 2] =
    [[&STARTING_ELEMENTS, &OPS, &ORDER, &BASE], [&STARTING_ELEMENTS_FROM_1, &OPS, &ORDER, &BASE]];

/// The name of each table that holds keys, with the column that they stand in.
pub const KEY_CELLS: [(&str, usize); 2] = [("slots", 1), ("ops", 2)];

pub fn is_script(draft: &Draft) -> bool {
    draft.has(OPS.key)
}

/// Iterates over the kind of each operation of a draft. A row whose verb is not known gives None.
pub fn operation_kinds(draft: &Draft) -> impl DoubleEndedIterator<Item = Option<OperationKind>> {
    draft.get(OPS.key).items().iter().map(OperationKind::of_row)
}

pub fn first_operation(draft: &Draft) -> Option<OperationKind> {
    operation_kinds(draft).next()?
}

pub fn ends_with_a_sort(draft: &Draft) -> bool {
    operation_kinds(draft).next_back() == Some(Some(OperationKind::Sort))
}

/// Counts the elements that the operations leave in the heap.
pub fn final_size(draft: &Draft) -> usize {
    let mut size = draft.get(ELEMENTS.key).items().len();
    for kind in operation_kinds(draft) {
        match kind {
            Some(OperationKind::Insert) => size += 1,
            Some(OperationKind::Extract | OperationKind::Delete) => size = size.saturating_sub(1),
            _ => {}
        }
    }
    size
}

pub fn elements_field(base: usize) -> &'static Field {
    SINGLE_DELETE[base][0]
}

pub fn schema_of(draft: &Draft) -> &'static Schema {
    let by_base = if is_script(draft) { &SCRIPT } else { &SINGLE_DELETE };
    &by_base[usize::from(draft.get(BASE.key).number() == Some(1.0))]
}

pub fn parse(draft: &Draft) -> Result<Input> {
    Convention::of(draft)?;
    if is_script(draft) {
        read_input(schema_of(draft), draft).map(Input::Script)
    } else {
        read_input(schema_of(draft), draft).map(Input::Erase)
    }
}
