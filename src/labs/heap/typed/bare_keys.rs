//! Gives ids to keys that have none.

use super::script::verb_named;
use crate::base::name::Numbering;
use crate::base::number::number;
use crate::base::{Draft, Name, Value, list};
use crate::draft::Kind;
use crate::labs::heap::conditions::RULEBOOK;
use crate::labs::heap::form::{OPS, SLOTS};
use crate::labs::heap::instance::{Command, Node};
use crate::labs::heap::moves::Heap;
use crate::labs::heap::run::carry_out;
use crate::run::Keep;
use crate::text::cell;
use std::collections::HashMap;

pub const NUMBERED: &str = "The keys have no ids, so they were given the ids 1, 2 and so on.";
const NAMED_BY_KEY: &str = "The keys have no ids, so each key is its own id. A repeated key gets a letter, as in 4b.";

pub fn numbered(keys: Vec<Value>) -> Value {
    (1_usize..).zip(keys).map(|(id, key)| list![id, key]).collect()
}

/// Also spells the verbs as the lab does. A valid draft is left as it is. Gives a warning if it has named anything.
pub fn name_bare_keys(draft: &mut Draft) -> Option<String> {
    respell_verbs(draft);
    let keys = bare_slots(draft.get(SLOTS.key));
    if !draft.has(OPS.key) {
        draft.set(SLOTS.key, numbered(keys?.into_iter().map(Value::from).collect()));
        return Some(NUMBERED.into());
    }
    let is_bare_push = |row: &Value| row.at(0).text() == Some("push") && only_key(row).is_some();
    if keys.is_none() && !draft.get(OPS.key).items().iter().any(is_bare_push) {
        return None;
    }
    let mut namer = Namer::default();
    match keys {
        Some(keys) => draft.set(SLOTS.key, keys.into_iter().map(|key| list![namer.new_id(key), key]).collect()),
        None => draft.get(SLOTS.key).items().iter().for_each(|row| namer.reserve(row.at(0), row.at(1).number())),
    }
    let rows = namer.name_operations(draft.get(OPS.key).items());
    draft.set(OPS.key, rows);
    Some(NAMED_BY_KEY.into())
}

fn respell_verbs(draft: &mut Draft) {
    let other_spelling = |row: &Value| verb_named(row.at(0).text()?).filter(|verb| row.at(0).text() != Some(verb));
    if draft.get(OPS.key).items().iter().any(|row| other_spelling(row).is_some()) {
        for row in draft.entry(OPS.key).items_mut() {
            if let Some(verb) = other_spelling(row) {
                row.items_mut()[0] = verb.into();
            }
        }
    }
}

/// A cell for ids holds `2.5` as text.
fn as_key(cell: &Value) -> Option<f64> {
    cell.number().or_else(|| cell::bare(cell.text()?, Kind::Number).number()).filter(|key| key.is_finite())
}

fn bare_slots(slots: &Value) -> Option<Vec<f64>> {
    let key = |row: &Value| if let [only] = row.items() { as_key(only) } else { row.number() };
    slots.items().iter().map(key).collect::<Option<Vec<_>>>().filter(|keys| !keys.is_empty())
}

/// The one thing that follows an operation's verb, in whichever column, if that is a number.
fn only_key(row: &Value) -> Option<f64> {
    let mut given = row.items().iter().skip(1).filter(|cell| !cell.is_null());
    as_key(given.next()?).filter(|_| given.next().is_none())
}

#[derive(Default)]
struct Namer {
    ids: Numbering,
    /// By the number of its id, the key that each element starts with.
    nodes: Vec<Node>,
    /// For the bits of a key, the ids that have had it.
    holders: HashMap<u64, Vec<u32>>,
    /// For the bits of a key, how many ids have been tried for it.
    repeats: HashMap<u64, usize>,
}

impl Namer {
    fn reserve(&mut self, id: &Value, key: Option<f64>) {
        if let (Ok(name), Some(key)) = (Name::read(id), key)
            && let (id, true) = self.ids.add(name)
        {
            self.nodes.push(Node { id, key });
            self.holders.entry(key.to_bits()).or_default().push(id);
        }
    }

    fn new_id(&mut self, key: f64) -> Value {
        loop {
            let tried = self.repeats.entry(key.to_bits()).or_default();
            let suffix = if *tried == 0 { String::new() } else { Name::letters(*tried) };
            *tried += 1;
            let id = cell::bare(&(number(key) + &suffix), Kind::Name);
            if Name::read(&id).is_ok_and(|name| self.ids.find(&name).is_none()) {
                self.reserve(&id, Some(key));
                return id;
            }
        }
    }

    /// Runs the script, since which of two equal keys is still there depends on what the pops took out.
    fn name_operations(&mut self, rows: &[Value]) -> Value {
        let correct = RULEBOOK.correct();
        let mut heap = Heap::new(&self.nodes, &correct, Keep::OnlyTheEnd);
        let mut is_running = true;
        let mut name = |row: &Value| {
            let row = self.named(row, &heap);
            if let Some(command) = self.command(&row).filter(|_| is_running) {
                // A command that makes no sense changes nothing, and is refused when the input is checked.
                is_running = carry_out(&mut heap, command).unwrap_or(Ok(())).is_ok();
            }
            row
        };
        rows.iter().map(&mut name).collect()
    }

    fn named(&mut self, row: &Value, heap: &Heap) -> Value {
        let named = match row.at(0).text() {
            Some("push") => only_key(row).map(|key| list!["push", self.new_id(key), key]),
            Some("erase") => only_key(row).and_then(|key| self.holder(key, heap)).map(|id| list!["erase", id]),
            Some("update") if row.items().len() == 3 => {
                as_key(row.at(1)).and_then(|key| self.holder(key, heap)).map(|id| list!["update", id, row.at(2)])
            }
            _ => None,
        };
        named.unwrap_or_else(|| row.clone())
    }

    /// The id of the element that has this key now. Of several, it is the one that got it last.
    fn holder(&mut self, key: f64, heap: &Heap) -> Option<Value> {
        let holders = self.holders.get_mut(&key.to_bits())?;
        let holds =
            |id: u32| heap.slot_of(id).and_then(|slot| heap.slots.latest(slot)).is_some_and(|node| node.key == key);
        while holders.pop_if(|id| !holds(*id)).is_some() {}
        holders.last().map(|&id| Value::from(&self.ids.names[id as usize]))
    }

    fn command(&mut self, row: &Value) -> Option<Command> {
        let verb = row.at(0).text()?;
        if verb == "pop" {
            return Some(Command::Pop);
        }
        let id = self.ids.add(Name::read(row.at(1)).ok()?).0;
        let Some(key) = row.at(2).number() else { return Some(Command::Erase(id)) };
        self.holders.entry(key.to_bits()).or_default().push(id);
        Some(if verb == "push" { Command::Push(Node { id, key }) } else { Command::Update(Node { id, key }) })
    }
}
