//! Heaps as people bring them: tables, bare keys, and the arguments of a call.

use super::form::{INDEX, OPS, SLOTS, VERB};
use crate::base::{Value, list, map};
use crate::engine::{Guess, Importers};
use crate::text::table::heading::ID;
use crate::text::table::numbers::is_number;
use crate::text::table::{Content, Heading, Headless, Quantity, RowReader, TableKind, heading};

pub static IMPORTERS: Importers = Importers {
    tables: &[
        TableKind {
            field: &OPS,
            cells: &[&OPERATION, &ID, &KEY],
            extras: &[],
            required: &[&OPERATION],
            needs: "op, id and key (a script)",
            reader: RowReader::Records,
            headless: Some(Headless { widths: 1..=3, fits: |row| is_verb(row.cell(0)), takes_any_names: false }),
        },
        TableKind {
            field: &SLOTS,
            cells: &[&ID, &KEY],
            extras: &[&SLOT, &SLOT_TO_ERASE],
            required: &[&KEY],
            needs: "id and key (slots)",
            reader: RowReader::Records,
            headless: Some(Headless { widths: 2..=2, fits: |row| is_number(row.cell(1)), takes_any_names: false }),
        },
    ],
    call_arguments,
    bare_numbers: Some(bare_keys),
    usual_value: |field, _| (field.key == INDEX.key).then_some(0.0),
    pairs_in_output: &["replacement_location"],
    also_reads: &["a list of keys (1 4 2)"],
    ..Importers::NONE
};

static OPERATION: Heading = heading("verb", "op ops operation operations do action command verb", Content::Verb);
static KEY: Heading = heading("key", "key keys priority prio deadline value", Content::Number(Quantity::Decimal));
static SLOT: Heading = heading(
    "slot",
    "slot position pos index",
    Content::Position("call the column “erase” if it gives the slot to erase"),
);
static SLOT_TO_ERASE: Heading = heading("index", "erase eraseindex index", Content::Parameter(Quantity::Count));

const NUMBERED: &str = "The keys have no ids, so they were given the ids 1, 2 and so on.";
const FIRST_SLOT: &str = "No slot to erase is given, so the index is 0.";

fn is_verb(word: &str) -> bool {
    VERB.verbs().iter().any(|verb| verb.eq_ignore_ascii_case(word))
}

fn numbered(keys: Vec<Value>) -> Value {
    (1_usize..).zip(keys).map(|(id, key)| list![id, key]).collect()
}

fn bare_keys(keys: Vec<Value>) -> Guess {
    Guess {
        input: map! { "slots": numbered(keys), "index": 0_u32 },
        warnings: vec![NUMBERED.into(), FIRST_SLOT.into()],
    }
}

fn call_arguments(arguments: &[Value]) -> Option<Guess> {
    let is_operation = |row: &Value| row.at(0).text().is_some_and(is_verb);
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
    let slots = arguments[0].items();
    if !slots.is_empty() && slots.iter().all(|slot| slot.number().is_some()) {
        guess.input.set(SLOTS.key, numbered(slots.to_vec()));
        guess.warnings.push(NUMBERED.into());
    }
    Some(guess)
}
