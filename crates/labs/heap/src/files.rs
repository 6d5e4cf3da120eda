//! Reads heaps as people bring them: as tables, as bare keys, and as the arguments of a call.

use super::convention::Convention;
use super::lab::HeapLab;
use super::schema::{ELEMENTS, INDEX, OPS};
use super::typed;
use super::typed::{keys_alone, tidy, verb_named};
use faultline_base::{Draft, Value};
use faultline_core::draft::Field;
use faultline_core::lab::{Guess, Importing};
use faultline_core::text::array::Array;
use faultline_core::text::table::heading::ID;
use faultline_core::text::table::numbers::is_number;
use faultline_core::text::table::{Content, Heading, Headless, Quantity, RowReader, TableKind, heading};

impl Importing for HeapLab {
    fn tables(&self) -> &'static [TableKind] {
        TABLES
    }

    fn call_arguments(&self, arguments: &[Value]) -> Option<Guess> {
        let is_operation = |row: &Value| row.at(0).text().and_then(verb_named).is_some();
        let second = match arguments {
            [Value::List(_), Value::Number(_)] => &INDEX,
            [Value::List(array), Value::List(ops)]
                if array.iter().all(Value::is_list) && !ops.is_empty() && ops.iter().all(is_operation) =>
            {
                &OPS
            }
            _ => return None,
        };
        let mut guess = Guess::from_arguments(&[&ELEMENTS, second], arguments);
        guess.warnings = tidy(&mut guess.input, Draft::NULL);
        Some(guess)
    }

    fn bare_keys(&self) -> Option<fn(Array, &Draft) -> Guess> {
        Some(keys_alone)
    }

    fn is_typed_input(&self, text: &str) -> bool {
        typed::recognises(text)
    }

    fn tidy(&self, input: &mut Draft, open: &Draft) -> Vec<String> {
        tidy(input, open)
    }

    fn usual_value(&self, field: &Field, input: &Draft) -> Option<f64> {
        (field.key == INDEX.key).then(|| Convention::or_default(input).base as f64)
    }

    fn pairs_in_output(&self) -> &'static [&'static str] {
        &["replacement_location"]
    }

    fn also_reads(&self) -> &'static [&'static str] {
        &["a list of keys (1 4 2)"]
    }
}

static TABLES: &[TableKind] = &[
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
        field: &ELEMENTS,
        cells: &[&ID, &KEY],
        extras: &[&POSITION, &INDEX_TO_DELETE, &ORDER, &BASE],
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
];

static OPERATION: Heading = heading("verb", "op ops operation operations do action command verb", Content::Verb);
static KEY: Heading = heading("key", "key keys priority prio deadline value", Content::Key);
static ORDER: Heading = heading("order", "order heaporder", Content::OneOf(&["min", "max"]));
static BASE: Heading = heading("base", "base firstindex", Content::OneOf(&["0", "1"]));
static COUNTER: Heading = heading("counter (not used)", "", Content::Name);
static POSITION: Heading = heading(
    "position",
    "slot position pos index",
    Content::Position("call the column “erase” if it gives the index to delete"),
);
static INDEX_TO_DELETE: Heading = heading("index", "erase eraseindex index", Content::Parameter(Quantity::Count));
