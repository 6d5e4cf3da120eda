//! Gives ids to keys that were typed without one.

use super::by_index::{IndexUse, NumberMeaning};
use crate::conditions::code_template;
use crate::convention::Convention;
use crate::instance::{Command, Node};
use crate::keys::KeyScale;
use crate::moves::Heap;
use crate::operation_kind::OperationKind;
use crate::run::carry_out;
use crate::schema::{ELEMENTS, OPS};
use faultline_base::name::Numbering;
use faultline_base::number::number;
use faultline_base::{Draft, Name, Result, Value, list};
use faultline_core::draft::Kind;
use faultline_core::run::{Keep, Recorder};
use faultline_core::text::cell;
use std::collections::HashMap;

/// The most warnings that are given about operations by index.
const MOST_WARNINGS: usize = 5;

pub struct IdAssigner {
    scale: KeyScale,
    /// Whether a word alone counts as a key. If some row has an id and a number, a word alone is an id whose key is
    /// missing.
    takes_words: bool,
    has_named: bool,
    /// Whether the elements so far have words for keys, in which case no number is the key of any of them.
    has_word_keys: bool,
    ids: Numbering,
    /// The elements with the keys that they start with, in the order of their ids.
    nodes: Vec<Node>,
    /// Maps the bits of a key to the ids that have had that key.
    holders: HashMap<u64, Vec<u32>>,
    /// Maps the bits of a key to the number of ids that have been tried for it.
    repeats: HashMap<u64, usize>,
}

impl IdAssigner {
    pub fn new(draft: &Draft) -> Self {
        let rows = [ELEMENTS.key, OPS.key].into_iter().flat_map(|key| draft.get(key).items());
        let is_full =
            |row: &&Value| OperationKind::of_row(row).is_some_and(OperationKind::adds) && !row.at(1).is_null();
        let full_elements = draft.get(ELEMENTS.key).items().iter().map(|row| row.at(1));
        let full_inserts = draft.get(OPS.key).items().iter().filter(is_full).map(|row| row.at(2));
        let takes_words = !full_elements.chain(full_inserts).any(|key| key.number().is_some());
        // Ids and verbs get into the scale too. That does no harm, since only the order of the keys counts.
        let cells = rows.flat_map(|row| row.items().iter().chain([row])).filter(|_| takes_words);
        Self {
            scale: KeyScale::of(cells),
            takes_words,
            has_named: false,
            has_word_keys: false,
            ids: Numbering::default(),
            nodes: Vec::new(),
            holders: HashMap::new(),
            repeats: HashMap::new(),
        }
    }

    /// Gives ids to the array's keys. Numbers get the ids 1, 2 and so on, unless there are operations that have to name
    /// them. Otherwise a key is its own id.
    pub fn name_elements(&mut self, draft: &mut Draft) {
        let key = |row: &Value| self.as_key(if let [only] = row.items() { only } else { row });
        let keys: Option<Vec<Value>> = draft.get(ELEMENTS.key).items().iter().map(key).collect();
        match keys.filter(|keys| !keys.is_empty()) {
            Some(keys) if !draft.has(OPS.key) && keys[0].number().is_some() => {
                draft.set(ELEMENTS.key, (1_usize..).zip(keys).map(|(id, key)| list![id, key]).collect());
            }
            Some(keys) => draft.set(ELEMENTS.key, keys.into_iter().map(|key| list![self.new_id(&key), key]).collect()),
            None if self.has_bare_insert(draft) => {
                for row in draft.get(ELEMENTS.key).items().iter() {
                    self.reserve(row.at(0), row.at(1));
                }
            }
            None => {}
        }
    }

    /// Gives ids to the keys in the operations, and returns warnings. It runs the script to do so, since earlier
    /// extracts decide which of two equal keys is still there, and which element is at an index.
    pub fn name_operations(&mut self, draft: &mut Draft, index_uses: &[IndexUse]) -> Result<Vec<String>> {
        let has_bare_keys = self.has_named || self.has_bare_insert(draft);
        let has_indexes = index_uses.iter().any(|one| one.target != NumberMeaning::KeyOrIndex);
        if !draft.get(OPS.key).is_list() || !has_bare_keys && !has_indexes {
            return Ok(Vec::new());
        }
        let convention = Convention::or_default(draft);
        let correct = code_template(convention).correct();
        let mut heap = Heap::new(&self.nodes, convention, &correct, Recorder::new(Keep::OnlyTheEnd));
        let mut is_running = true;
        let mut index_uses = index_uses.iter().peekable();
        let mut warnings = Vec::new();
        for (place, row) in draft.entry(OPS.key).items_mut().iter_mut().enumerate() {
            match index_uses.next_if(|one| one.row == place).filter(|_| is_running) {
                Some(one) if one.target != NumberMeaning::KeyOrIndex => {
                    warnings.push(self.name_by_index(one, row, &heap)?)
                }
                Some(one) if has_bare_keys => warnings.extend(self.name_in_doubt(one, row, &heap)?),
                _ if has_bare_keys => *row = self.named(row, &heap),
                _ => {}
            }
            if let Some(command) = self.command(row).filter(|_| is_running) {
                // An impossible command changes nothing here. It is refused later, when the input is checked.
                is_running = command != Command::Sort && carry_out(&mut heap, command).unwrap_or(Ok(())).is_ok();
                heap.look_at_order();
            }
        }
        warnings.truncate(MOST_WARNINGS);
        Ok(warnings)
    }

    fn name_by_index(&self, index_use: &IndexUse, row: &mut Value, heap: &Heap) -> Result<String> {
        let node = heap.array.latest(index_use.index_or_error(heap.len())?);
        row.items_mut()[1] = node.map(|node| self.id_of(node.id)).into();
        let show = |node: Node| if self.has_word_keys { self.scale.show(node.key) } else { number(node.key) };
        Ok(index_use.read_as_index(&node.map(show).unwrap_or_default()))
    }

    /// Reads a number that may be a key or an index as a key. Returns a warning if it could also be the index of
    /// another element.
    fn name_in_doubt(&mut self, index_use: &IndexUse, row: &mut Value, heap: &Heap) -> Result<Option<String>> {
        let at_index = index_use.index(heap.len()).and_then(|index| heap.array.latest(index));
        let at_index = at_index.map(|node| self.id_of(node.id));
        // The text may count from 1 without saying so.
        let may_be_an_index = at_index.is_some() || index_use.number == heap.len() as f64;
        let holder = self.holder(&index_use.number.into(), heap);
        if holder.is_none() && may_be_an_index {
            return Err(index_use.no_such_key());
        }
        *row = self.named(row, heap);
        Ok((may_be_an_index && holder != at_index).then(|| index_use.read_as_key()))
    }

    fn id_of(&self, id: u32) -> Value {
        Value::from(&self.ids.names[id as usize])
    }

    /// Reads a cell as a key. A cell that was read as an id holds a number such as `2.5` as text, so text is tried as a
    /// number too.
    fn as_key(&self, cell: &Value) -> Option<Value> {
        let as_number = cell.number().or_else(|| cell::bare(cell.text()?, Kind::Number).number());
        let word = || (self.takes_words && cell.text().is_some_and(|word| !word.is_empty())).then(|| cell.clone());
        as_number.map_or_else(word, |key| key.is_finite().then(|| key.into()))
    }

    /// Returns the key after an operation's verb, if that is all that the row holds. It may stand in either column.
    fn only_key(&self, row: &Value) -> Option<Value> {
        let mut given = row.items().iter().skip(1).filter(|cell| !cell.is_null());
        self.as_key(given.next()?).filter(|_| given.next().is_none())
    }

    fn has_bare_insert(&self, draft: &Draft) -> bool {
        draft
            .get(OPS.key)
            .items()
            .iter()
            .any(|row| OperationKind::of_row(row).is_some_and(OperationKind::adds) && self.only_key(row).is_some())
    }

    fn reserve(&mut self, id: &Value, key: &Value) {
        self.has_word_keys |= key.text().is_some();
        if let (Ok(name), Some(key)) = (Name::read(id), self.scale.number(key))
            && let (id, true) = self.ids.add(name)
        {
            self.nodes.push(Node { id, key });
            self.holders.entry(key.to_bits()).or_default().push(id);
        }
    }

    /// Makes an id for a key. It is the key itself or, if that is taken, the key with a letter, as in `4b`.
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
        let named = match OperationKind::of_row(row) {
            Some(kind) if kind.adds() => self.only_key(row).map(|key| list![kind, self.new_id(&key), key]),
            Some(OperationKind::Delete) => {
                self.only_key(row).and_then(|key| self.holder(&key, heap)).map(|id| list![OperationKind::Delete, id])
            }
            Some(OperationKind::ChangeKey) if row.items().len() == 3 => self
                .as_key(row.at(1))
                .and_then(|key| self.holder(&key, heap))
                .map(|id| list![OperationKind::ChangeKey, id, row.at(2)]),
            _ => None,
        };
        named.unwrap_or_else(|| row.clone())
    }

    /// Returns the id of the element that has this key now. If several have it, this is the one that got it last.
    fn holder(&mut self, key: &Value, heap: &Heap) -> Option<Value> {
        let key = self.scale.number(key).filter(|_| key.text().is_some() == self.has_word_keys)?;
        let holders = self.holders.get_mut(&key.to_bits())?;
        let holds =
            |id: u32| heap.index_of(id).and_then(|index| heap.array.latest(index)).is_some_and(|node| node.key == key);
        while holders.pop_if(|id| !holds(*id)).is_some() {}
        holders.last().copied().map(|id| self.id_of(id))
    }

    fn command(&mut self, row: &Value) -> Option<Command> {
        let kind = OperationKind::named(row.at(0).text()?);
        match kind {
            Some(OperationKind::Extract) => return Some(Command::Extract),
            Some(OperationKind::Build) => return Some(Command::Build),
            Some(OperationKind::Sort) => return Some(Command::Sort),
            _ => {}
        }
        let id = self.ids.add(Name::read(row.at(1)).ok()?).0;
        let Some(key) = self.scale.number(row.at(2)) else { return Some(Command::Delete(id)) };
        self.holders.entry(key.to_bits()).or_default().push(id);
        let node = Node { id, key };
        Some(match kind {
            Some(OperationKind::Insert) => Command::Insert(node),
            Some(OperationKind::Replace) => Command::Replace(node),
            Some(OperationKind::PushPop) => Command::PushPop(node),
            _ => Command::ChangeKey(node),
        })
    }
}
