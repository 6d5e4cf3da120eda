//! Heaps as people bring them: tables, bare keys, and the arguments of a call.

use super::convention::Convention;
use super::form::{INDEX, OPS, SLOTS};
use super::typed;
use super::typed::{keys_alone, tidy, verb_named};
use faultline_base::Value;
use faultline_core::engine::{Guess, Importers};
use faultline_core::text::table::heading::ID;
use faultline_core::text::table::numbers::is_number;
use faultline_core::text::table::{Content, Heading, Headless, Quantity, RowReader, TableKind, heading};

pub static IMPORTERS: Importers = Importers {
    tables: &[
        TableKind {
            field: &OPS,
            cells: &[&OPERATION, &ID, &KEY],
            extras: &[&ORDER, &BASE],
            required: &[&OPERATION],
            needs: "op, id and key (heap operations)",
            reader: RowReader::Records,
            headless: &[Headless {
                columns: &[&OPERATION, &ID, &KEY],
                widths: 1..=3,
                fits: |row| verb_named(row.cell(0)).is_some(),
                takes_any_names: false,
            }],
        },
        TableKind {
            field: &SLOTS,
            cells: &[&ID, &KEY],
            extras: &[&SLOT, &SLOT_TO_ERASE, &ORDER, &BASE],
            required: &[&KEY],
            needs: "id and key (a heap’s elements)",
            reader: RowReader::Records,
            headless: &[
                Headless {
                    columns: &[&ID, &KEY],
                    widths: 2..=2,
                    fits: |row| is_number(row.cell(1)),
                    takes_any_names: false,
                },
                // Python's heapq puts the priority first, and often a counter after it to break ties.
                Headless {
                    columns: &[&KEY, &ID],
                    widths: 2..=2,
                    fits: |row| is_number(row.cell(0)) && !is_number(row.cell(1)),
                    takes_any_names: false,
                },
                Headless {
                    columns: &[&KEY, &COUNTER, &ID],
                    widths: 3..=3,
                    fits: |row| {
                        is_number(row.cell(0)) && is_number(row.cell(1)) && row.cell(2).starts_with(char::is_alphabetic)
                    },
                    takes_any_names: false,
                },
            ],
        },
    ],
    call_arguments,
    bare_keys: Some(keys_alone),
    is_typed_input: typed::recognises,
    tidy,
    usual_value: |field, draft| (field.key == INDEX.key).then(|| Convention::or_default(draft).base as f64),
    pairs_in_output: &["replacement_location"],
    also_reads: &["a list of keys (1 4 2)"],
    ..Importers::NONE
};

static OPERATION: Heading = heading("verb", "op ops operation operations do action command verb", Content::Verb);
static KEY: Heading = heading("key", "key keys priority prio deadline value", Content::Key);
static ORDER: Heading = heading("order", "order heaporder", Content::OneOf(&["min", "max"]));
static BASE: Heading = heading("base", "base firstindex", Content::OneOf(&["0", "1"]));
static COUNTER: Heading = heading("counter (not used)", "", Content::Name);
static SLOT: Heading = heading(
    "position",
    "slot position pos index",
    Content::Position("call the column “erase” if it gives the index to delete"),
);
static SLOT_TO_ERASE: Heading = heading("index", "erase eraseindex index", Content::Parameter(Quantity::Count));

fn call_arguments(arguments: &[Value]) -> Option<Guess> {
    let is_operation = |row: &Value| row.at(0).text().and_then(verb_named).is_some();
    let second = match arguments {
        [Value::List(_), Value::Number(_)] => &INDEX,
        [Value::List(slots), Value::List(ops)]
            if slots.iter().all(Value::is_list) && !ops.is_empty() && ops.iter().all(is_operation) =>
        {
            &OPS
        }
        _ => return None,
    };
    let mut guess = Guess::from_arguments(&[&SLOTS, second], arguments);
    guess.warnings = tidy(&mut guess.input, &Value::Null);
    Some(guess)
}
