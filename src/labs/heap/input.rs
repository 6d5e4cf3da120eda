use crate::engine::edit::Button;
use crate::engine::form::{Cell, Field, Form, Kind, Rows, Shape, check_fields, column};
use crate::engine::name::Numbering;
use crate::engine::scene::choose;
use crate::engine::words::number;
use crate::engine::{Name, Result, Value, limits};

const RECORDS: Shape =
    Shape::Rows(Rows { first: 0, ..Rows::new("slot", &[column("id", Kind::Name), column("key", Kind::Number)]) });
const ABOUT_SLOTS: &str = "The heap as an array. The children of slot i are slots 2i + 1 and 2i + 2, and no key may be smaller than its parent’s.";

pub static SLOTS: Field = Field::new("slots", "Slots", ABOUT_SLOTS, RECORDS);
static STARTING_SLOTS: Field = Field::new("slots", "Slots at the start", ABOUT_SLOTS, RECORDS).optional();
pub static INDEX: Field = Field::new("index", "erase", "The slot whose record is erased.", Shape::Choice);
pub static OPS: Field = Field::new(
    "ops",
    "Script",
    "In order: push id key, pop, erase id, or update id key.",
    Shape::Rows(Rows {
        required: 1,
        ..Rows::new("operation", &[column("do", Kind::Text), column("id", Kind::Name), column("key", Kind::Number)])
    }),
);

pub static FIELDS: [&Field; 3] = [&SLOTS, &INDEX, &OPS];
static ERASE: [&Field; 2] = [&SLOTS, &INDEX];
static SCRIPT: [&Field; 2] = [&STARTING_SLOTS, &OPS];

pub fn is_script(input: &Value) -> bool {
    input.has(OPS.key)
}

pub fn form(input: &Value) -> &'static Form {
    if is_script(input) { &SCRIPT } else { &ERASE }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Record {
    /// An index into the input's ids.
    pub id: u32,
    pub key: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operation {
    Push(Record),
    Pop,
    Erase(u32),
    Update(Record),
}

pub struct Input {
    pub ids: Vec<Name>,
    pub slots: Vec<Record>,
    /// A single erase is a script of one.
    pub operations: Vec<Operation>,
    pub is_script: bool,
}

pub fn true_parent(slot: usize) -> usize {
    slot.saturating_sub(1) / 2
}

/// The slots whose key is smaller than their parent's.
pub fn out_of_order(slots: &[Record]) -> impl Iterator<Item = usize> {
    (1..slots.len()).filter(|&slot| slots[slot].key < slots[true_parent(slot)].key)
}

impl Input {
    pub fn read(input: &Value) -> Result<Self> {
        check_fields(form(input), input)?;
        let (mut ids, mut slots) = (Numbering::default(), Vec::new());
        for (id, row) in (0..).zip(SLOTS.rows(input, limits::ITEMS)?) {
            row.at(0).distinct_name(&mut ids)?;
            slots.push(Record { id, key: row.at(1).finite()? });
        }
        if let Some(slot) = out_of_order(&slots).next() {
            let (key, parent) = (number(slots[slot].key), true_parent(slot));
            let cause = format!(
                "{key} is smaller than its parent {} in slot {parent}, so this is not a heap",
                number(slots[parent].key)
            );
            return Err(SLOTS
                .blame_cell(slot, 1, crate::engine::Error::invalid(cause))
                .with_remedy(Button::tool("Heapify", "heapify")));
        }
        let operations = if is_script(input) {
            OPS.rows(input, limits::ITEMS)?.map(|row| read_operation(row, &mut ids)).collect::<Result<_>>()?
        } else {
            vec![Operation::Erase(read_index(INDEX.single(input), slots.len())?)]
        };
        Ok(Self { ids: ids.names, slots, operations, is_script: is_script(input) })
    }

    pub fn name(&self, id: u32) -> &Name {
        &self.ids[id as usize]
    }

    /// The operation as it is written in a script.
    pub fn spell(&self, operation: Operation) -> String {
        match operation {
            Operation::Push(record) => format!("push {} {}", self.name(record.id), number(record.key)),
            Operation::Pop => "pop".into(),
            Operation::Erase(id) => format!("erase {}", self.name(id)),
            Operation::Update(record) => format!("update {} {}", self.name(record.id), number(record.key)),
        }
    }
}

fn read_index(cell: Cell, size: usize) -> Result<u32> {
    let index = cell.finite()?;
    match size.checked_sub(1) {
        None => Err(cell.invalid("the heap is empty, so there is no slot to erase".into())),
        Some(last) if index > last as f64 => {
            Err(cell.invalid(format!("{} is out of range: the slots are 0 to {last}", number(index))))
        }
        Some(last) => Ok(cell.whole(last as u64)? as u32),
    }
}

fn read_operation(row: Cell, ids: &mut Numbering) -> Result<Operation> {
    const USAGE: [&str; 4] = ["push id key", "pop", "erase id", "update id key"];
    let verb = choose(row.at(0).value, &["push", "pop", "erase", "update"], "the operation")
        .map_err(|error| row.blame(error))?;
    let cells = USAGE[verb].split(' ').count();
    if let Some(extra) = (cells..3).map(|column| row.at(column)).find(|cell| !cell.value.is_null()) {
        return Err(extra.invalid(format!("must be empty: write “{}”", USAGE[verb])));
    }
    let mut id = || row.at(1).name().map(|name| ids.add(name).0);
    Ok(match verb {
        0 => Operation::Push(Record { id: id()?, key: row.at(2).finite()? }),
        1 => Operation::Pop,
        2 => Operation::Erase(id()?),
        _ => Operation::Update(Record { id: id()?, key: row.at(2).finite()? }),
    })
}
