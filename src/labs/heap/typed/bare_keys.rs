//! Gives ids to keys that have none.

use crate::base::name::Numbering;
use crate::base::number::number;
use crate::base::{Draft, Name, Value, list};
use crate::draft::Kind;
use crate::labs::heap::conditions::rulebook;
use crate::labs::heap::convention::Convention;
use crate::labs::heap::form::{OPS, SLOTS};
use crate::labs::heap::instance::{Command, Node};
use crate::labs::heap::keys::Scale;
use crate::labs::heap::moves::Heap;
use crate::labs::heap::run::carry_out;
use crate::run::Keep;
use crate::text::cell;
use std::collections::HashMap;

pub struct Namer {
    scale: Scale,
    /// Where some row has an id and a number, a word alone is an id whose key is missing.
    takes_words: bool,
    has_named: bool,
    ids: Numbering,
    /// By the number of its id, the key that each element starts with.
    nodes: Vec<Node>,
    /// For the bits of a key, the ids that have had it.
    holders: HashMap<u64, Vec<u32>>,
    /// For the bits of a key, how many ids have been tried for it.
    repeats: HashMap<u64, usize>,
}

impl Namer {
    pub fn new(draft: &Draft) -> Self {
        let rows = [SLOTS.key, OPS.key].into_iter().flat_map(|key| draft.get(key).items());
        let is_full = |row: &&Value| row.at(0).text() == Some("push") && !row.at(1).is_null();
        let full_slots = draft.get(SLOTS.key).items().iter().map(|row| row.at(1));
        let full_pushes = draft.get(OPS.key).items().iter().filter(is_full).map(|row| row.at(2));
        let takes_words = !full_slots.chain(full_pushes).any(|key| key.number().is_some());
        // Ids among the words do no harm, since only the order of the keys counts.
        let cells = rows.flat_map(|row| row.items().iter().chain([row])).filter(|_| takes_words);
        let (ids, nodes, holders, repeats) = Default::default();
        Self { scale: Scale::of(cells), takes_words, has_named: false, ids, nodes, holders, repeats }
    }

    /// Numbers get the ids 1, 2 and so on, unless operations have to name them. Otherwise a key is its own id.
    pub fn name_slots(&mut self, draft: &mut Draft) {
        let key = |row: &Value| self.as_key(if let [only] = row.items() { only } else { row });
        let keys: Option<Vec<Value>> = draft.get(SLOTS.key).items().iter().map(key).collect();
        match keys.filter(|keys| !keys.is_empty()) {
            Some(keys) if !draft.has(OPS.key) && keys[0].number().is_some() => {
                draft.set(SLOTS.key, (1_usize..).zip(keys).map(|(id, key)| list![id, key]).collect());
            }
            Some(keys) => draft.set(SLOTS.key, keys.into_iter().map(|key| list![self.new_id(&key), key]).collect()),
            None if self.has_bare_push(draft) => {
                draft.get(SLOTS.key).items().iter().for_each(|row| self.reserve(row.at(0), row.at(1)));
            }
            None => {}
        }
    }

    /// Runs the script, since which of two equal keys is still there depends on what the pops took out.
    pub fn name_operations(&mut self, draft: &mut Draft) {
        if !draft.get(OPS.key).is_list() || !self.has_named && !self.has_bare_push(draft) {
            return;
        }
        let convention = Convention::or_default(draft);
        let correct = rulebook(convention).correct();
        let mut heap = Heap::new(&self.nodes, convention, &correct, Keep::OnlyTheEnd);
        let mut is_running = true;
        for row in draft.entry(OPS.key).items_mut() {
            *row = self.named(row, &heap);
            if let Some(command) = self.command(row).filter(|_| is_running) {
                // A command that makes no sense changes nothing, and is refused when the input is checked.
                is_running = command != Command::Sort && carry_out(&mut heap, command).unwrap_or(Ok(())).is_ok();
                heap.look_at_order();
            }
        }
    }

    /// A cell for ids holds `2.5` as text.
    fn as_key(&self, cell: &Value) -> Option<Value> {
        let as_number = cell.number().or_else(|| cell::bare(cell.text()?, Kind::Number).number());
        let word = || (self.takes_words && cell.text().is_some_and(|word| !word.is_empty())).then(|| cell.clone());
        as_number.map_or_else(word, |key| key.is_finite().then(|| key.into()))
    }

    /// The one thing that follows an operation's verb, in whichever column, if that is a key.
    fn only_key(&self, row: &Value) -> Option<Value> {
        let mut given = row.items().iter().skip(1).filter(|cell| !cell.is_null());
        self.as_key(given.next()?).filter(|_| given.next().is_none())
    }

    fn has_bare_push(&self, draft: &Draft) -> bool {
        draft.get(OPS.key).items().iter().any(|row| row.at(0).text() == Some("push") && self.only_key(row).is_some())
    }

    fn reserve(&mut self, id: &Value, key: &Value) {
        if let (Ok(name), Some(key)) = (Name::read(id), self.scale.number(key))
            && let (id, true) = self.ids.add(name)
        {
            self.nodes.push(Node { id, key });
            self.holders.entry(key.to_bits()).or_default().push(id);
        }
    }

    /// The key itself, and for a repeated one the key with a letter, as in `4b`.
    fn new_id(&mut self, key: &Value) -> Value {
        self.has_named = true;
        let spelling = key.text().map_or_else(|| number(key.number().unwrap_or_default()), String::from);
        loop {
            let tried = self.repeats.entry(self.scale.number(key).unwrap_or_default().to_bits()).or_default();
            let suffix = if *tried == 0 { String::new() } else { Name::letters(*tried) };
            *tried += 1;
            let id = cell::bare(&format!("{spelling}{suffix}"), Kind::Name);
            // An id that is too long is refused when the input is checked.
            if !Name::read(&id).is_ok_and(|name| self.ids.find(&name).is_some()) {
                self.reserve(&id, key);
                return id;
            }
        }
    }

    fn named(&mut self, row: &Value, heap: &Heap) -> Value {
        let named = match row.at(0).text() {
            Some("push") => self.only_key(row).map(|key| list!["push", self.new_id(&key), key]),
            Some("erase") => self.only_key(row).and_then(|key| self.holder(&key, heap)).map(|id| list!["erase", id]),
            Some("update") if row.items().len() == 3 => {
                self.as_key(row.at(1)).and_then(|key| self.holder(&key, heap)).map(|id| list!["update", id, row.at(2)])
            }
            _ => None,
        };
        named.unwrap_or_else(|| row.clone())
    }

    /// The id of the element that has this key now. Of several, it is the one that got it last.
    fn holder(&mut self, key: &Value, heap: &Heap) -> Option<Value> {
        let key = self.scale.number(key)?;
        let holders = self.holders.get_mut(&key.to_bits())?;
        let holds =
            |id: u32| heap.slot_of(id).and_then(|slot| heap.slots.latest(slot)).is_some_and(|node| node.key == key);
        while holders.pop_if(|id| !holds(*id)).is_some() {}
        holders.last().map(|&id| Value::from(&self.ids.names[id as usize]))
    }

    fn command(&mut self, row: &Value) -> Option<Command> {
        let verb = row.at(0).text()?;
        if let Some(plain) =
            [Command::Pop, Command::Build, Command::Sort].into_iter().find(|plain| plain.verb() == verb)
        {
            return Some(plain);
        }
        let id = self.ids.add(Name::read(row.at(1)).ok()?).0;
        let Some(key) = self.scale.number(row.at(2)) else { return Some(Command::Erase(id)) };
        self.holders.entry(key.to_bits()).or_default().push(id);
        Some(if verb == "push" { Command::Push(Node { id, key }) } else { Command::Update(Node { id, key }) })
    }
}
