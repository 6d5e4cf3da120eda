//! The two forms of input, as the editor and links see them. Each comes with its rows counted from 0 and from 1.

use super::convention::{BASE, Convention, ORDER};
use super::input::Input;
use faultline_base::{Draft, Result, limits};
use faultline_core::draft::check::read_input;
use faultline_core::draft::{Column, Field, FieldShape, Kind, Rows, Schema, column};

const ID: Column = column("id", Kind::Name);
const KEY: Column = column("key", Kind::Key);
pub const VERB: Kind = Kind::Verb(&["push id key", "pop", "erase id", "update id key", "build", "sort"]);

const fn elements(label: &'static str, base: usize) -> Field {
    let help = match base {
        0 => "The heap as an array. The children of index i are at 2i + 1 and 2i + 2.",
        _ => "The heap as an array. The children of index i are at 2i and 2i + 1.",
    };
    let rows = Rows { first: base, is_indexed: true, limit: limits::ITEMS, ..Rows::new("element", &[ID, KEY]) };
    Field::new("slots", label, help, FieldShape::Rows(rows))
}

pub static SLOTS: Field = elements("Elements", 0);
static SLOTS_FROM_1: Field = elements("Elements", 1);
static STARTING_SLOTS: Field = elements("Elements at the start", 0).optional();
static STARTING_SLOTS_FROM_1: Field = elements("Elements at the start", 1).optional();
pub static INDEX: Field =
    Field::new("index", "delete", "The index of the element to delete.", FieldShape::Choice).also_spelt("erase");
pub static OPS: Field = Field::new(
    "ops",
    "Operations",
    "They run in order: “push id key” inserts, “pop” extracts the root, “erase id” deletes, “update id key” changes \
     a key, “build” makes a heap of the array, and “sort” sorts it.",
    FieldShape::Rows(Rows {
        required: 1,
        limit: limits::ITEMS,
        ..Rows::new("operation", &[column("do", VERB), ID, KEY])
    }),
);

pub static FIELDS: [&Field; 5] = [&SLOTS, &INDEX, &OPS, &ORDER, &BASE];
static ERASE: [[&Field; 4]; 2] = [[&SLOTS, &INDEX, &ORDER, &BASE], [&SLOTS_FROM_1, &INDEX, &ORDER, &BASE]];
static SCRIPT: [[&Field; 4]; 2] =
    [[&STARTING_SLOTS, &OPS, &ORDER, &BASE], [&STARTING_SLOTS_FROM_1, &OPS, &ORDER, &BASE]];

/// The tables that hold keys, each with the column.
pub const KEY_CELLS: [(&str, usize); 2] = [("slots", 1), ("ops", 2)];

pub fn is_script(draft: &Draft) -> bool {
    draft.has(OPS.key)
}

/// The verb of each operation.
pub fn verbs_in(draft: &Draft) -> impl DoubleEndedIterator<Item = &str> {
    draft.get(OPS.key).items().iter().map(|row| row.at(0).text().unwrap_or_default())
}

/// How many elements the operations leave in the heap.
pub fn final_size(draft: &Draft) -> usize {
    verbs_in(draft).fold(draft.get(SLOTS.key).items().len(), |size, verb| match verb {
        "push" => size + 1,
        "pop" | "erase" => size.saturating_sub(1),
        _ => size,
    })
}

pub fn slots_field(base: usize) -> &'static Field {
    ERASE[base][0]
}

pub fn form_of(draft: &Draft) -> &'static Schema {
    let by_base = if is_script(draft) { &SCRIPT } else { &ERASE };
    &by_base[usize::from(draft.get(BASE.key).number() == Some(1.0))]
}

pub fn parse(draft: &Draft) -> Result<Input> {
    Convention::of(draft)?;
    if is_script(draft) {
        read_input(form_of(draft), draft).map(Input::Script)
    } else {
        read_input(form_of(draft), draft).map(Input::Erase)
    }
}
