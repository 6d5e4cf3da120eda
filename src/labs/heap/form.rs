//! The two forms of input, as the editor and links see them.

use super::input::Input;
use crate::base::{Draft, Result, limits};
use crate::draft::check::read_input;
use crate::draft::{Column, Field, FieldShape, Form, Kind, Rows, column};

const ID: Column = column("id", Kind::Name);
const KEY: Column = column("key", Kind::Number);
pub const VERB: Kind = Kind::Verb(&["push id key", "pop", "erase id", "update id key"]);

const ELEMENTS: FieldShape =
    FieldShape::Rows(Rows { first: 0, limit: limits::ITEMS, ..Rows::new("element", &[ID, KEY]) });
const ABOUT_SLOTS: &str = "The heap as an array. The children of index i are at 2i + 1 and 2i + 2, and no key may be \
    smaller than its parent’s.";

pub static SLOTS: Field = Field::new("slots", "Elements", ABOUT_SLOTS, ELEMENTS);
static STARTING_SLOTS: Field = Field::new("slots", "Elements at the start", ABOUT_SLOTS, ELEMENTS).optional();
pub static INDEX: Field =
    Field::new("index", "delete", "The index of the element to delete.", FieldShape::Choice).also_spelt("erase");
pub static OPS: Field = Field::new(
    "ops",
    "Operations",
    "They run in order: “push id key” inserts, “pop” extracts the root, “erase id” deletes, and “update id key” \
     changes a key.",
    FieldShape::Rows(Rows {
        required: 1,
        limit: limits::ITEMS,
        ..Rows::new("operation", &[column("do", VERB), ID, KEY])
    }),
);

pub static FIELDS: [&Field; 3] = [&SLOTS, &INDEX, &OPS];
static ERASE: [&Field; 2] = [&SLOTS, &INDEX];
static SCRIPT: [&Field; 2] = [&STARTING_SLOTS, &OPS];

/// The tool that mends an array that is not a heap.
pub const HEAPIFY: (&str, &str) = ("heapify", "Heapify");

pub fn is_script(draft: &Draft) -> bool {
    draft.has(OPS.key)
}

pub fn form_of(draft: &Draft) -> &'static Form {
    if is_script(draft) { &SCRIPT } else { &ERASE }
}

pub fn parse(draft: &Draft) -> Result<Input> {
    if is_script(draft) {
        read_input(&SCRIPT, draft).map(Input::Script)
    } else {
        read_input(&ERASE, draft).map(Input::Erase)
    }
}
