//! A valid input, with its ids numbered.

use super::form::{HEAPIFY, INDEX, SLOTS};
use super::input::{Element, EraseInput, Input, Operation, ScriptInput};
use crate::base::name::Numbering;
use crate::base::number::number;
use crate::base::{Button, Edit, Error, Name, Result};
use crate::draft::check::distinct_ids;
use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

/// An element in the form that the algorithm moves about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Node {
    /// An index into the instance's ids. The nodes that the heap starts with are numbered as their slots.
    pub id: u32,
    pub key: f64,
}

/// An operation on numbered ids.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Push(Node),
    Pop,
    Erase(u32),
    Update(Node),
}

impl Command {
    pub fn verb(self) -> &'static str {
        match self {
            Self::Push(_) => "push",
            Self::Pop => "pop",
            Self::Erase(_) => "erase",
            Self::Update(_) => "update",
        }
    }
}

#[derive(Clone)]
pub struct Instance {
    pub ids: Vec<Name>,
    pub slots: Vec<Node>,
    /// A single erase is one command.
    pub commands: Vec<Command>,
    pub is_script: bool,
    /// The bits of each key that more than one element has at some time. Found when first needed.
    shared_keys: OnceCell<HashSet<u64>>,
}

/// The parent by definition, whatever the rules take it to be. The root stands for its own parent.
pub fn true_parent(slot: usize) -> usize {
    slot.saturating_sub(1) / 2
}

impl Instance {
    pub fn new(input: Input) -> Result<Self> {
        match input {
            Input::Erase(EraseInput { slots, .. }) if slots.is_empty() => {
                Err(INDEX.blame(Error::invalid("the heap is empty, so there is no element to delete")))
            }
            Input::Erase(EraseInput { slots, index }) => {
                let (ids, slots) = numbered_heap(slots)?;
                Ok(Self::of(ids.names, slots, vec![Command::Erase(index as u32)], false))
            }
            Input::Script(ScriptInput { slots, ops }) => {
                let (mut ids, slots) = numbered_heap(slots)?;
                let commands = ops.into_iter().map(|operation| command(operation, &mut ids)).collect();
                Ok(Self::of(ids.names, slots, commands, true))
            }
        }
    }

    /// For parts that are known to be valid.
    pub fn of(ids: Vec<Name>, slots: Vec<Node>, commands: Vec<Command>, is_script: bool) -> Self {
        Self { ids, slots, commands, is_script, shared_keys: OnceCell::new() }
    }

    /// The slot that is erased, unless this is a script.
    pub fn single_erase(&self) -> Option<usize> {
        match self.commands[..] {
            [Command::Erase(slot)] if !self.is_script => Some(slot as usize),
            _ => None,
        }
    }

    pub fn name(&self, id: u32) -> &Name {
        &self.ids[id as usize]
    }

    /// "a (1)".
    pub fn label(&self, node: Node) -> String {
        format!("{} ({})", self.name(node.id), number(node.key))
    }

    /// "4", or "30 (beep)" where the key alone would not do.
    pub fn mention(&self, node: Node) -> String {
        number(node.key) + &self.id_if_needed(node)
    }

    /// What follows a key to give its id: " (a)", " (id 3)", or nothing if the id is the key itself.
    pub fn id_after_key(&self, node: Node) -> String {
        match self.name(node.id) {
            name if name.spelling() == number(node.key) => String::new(),
            Name::Number(id) => format!(" (id {id})"),
            name => format!(" ({name})"),
        }
    }

    /// The same, but only if another element has this key too, or if the id is a word, such as a timer's name.
    pub fn id_if_needed(&self, node: Node) -> String {
        if self.needs_id(node) { self.id_after_key(node) } else { String::new() }
    }

    pub fn needs_id(&self, node: Node) -> bool {
        let is_word = self.name(node.id).spelling().chars().filter(|c| c.is_alphabetic()).nth(2).is_some();
        is_word || self.shared_keys().contains(&node.key.to_bits())
    }

    fn shared_keys(&self) -> &HashSet<u64> {
        self.shared_keys.get_or_init(|| {
            let later = self.commands.iter().filter_map(|command| match command {
                Command::Push(node) | Command::Update(node) => Some(node),
                Command::Pop | Command::Erase(_) => None,
            });
            let mut first_with_key = HashMap::new();
            let keys = self.slots.iter().chain(later).map(|node| (node.key.to_bits(), node.id));
            keys.filter(|&(key, id)| *first_with_key.entry(key).or_insert(id) != id).map(|(key, _)| key).collect()
        })
    }

    /// The command in words, as in "delete a".
    pub fn spell(&self, command: Command) -> String {
        match command {
            Command::Push(node) => format!("insert {}", self.name(node.id)),
            Command::Pop => "extract the root".into(),
            Command::Erase(id) => format!("delete {}", self.name(id)),
            Command::Update(node) => format!("change the key of {}", self.name(node.id)),
        }
    }
}

fn numbered_heap(elements: Vec<Element>) -> Result<(Numbering, Vec<Node>)> {
    let slots: Vec<Node> = (0..).zip(&elements).map(|(id, element)| Node { id, key: element.key.0 }).collect();
    let ids = distinct_ids(&SLOTS, elements.into_iter().map(|element| element.id))?;
    let Some(slot) = (1..slots.len()).find(|&slot| slots[slot].key < slots[true_parent(slot)].key) else {
        return Ok((ids, slots));
    };
    let parent = true_parent(slot);
    let (key, parent_key) = (number(slots[slot].key), number(slots[parent].key));
    let cause = format!("{key} is smaller than its parent {parent_key} at index {parent}, so this is not a heap");
    let remedy = Button::new(HEAPIFY.1, Edit::Tool(HEAPIFY.0.into()));
    Err(SLOTS.blame_cell(slot, 1, Error::invalid(cause)).with_remedy(remedy))
}

fn command(operation: Operation, ids: &mut Numbering) -> Command {
    match operation {
        Operation::Push(Element { id, key }) => Command::Push(Node { id: ids.add(id).0, key: key.0 }),
        Operation::Pop => Command::Pop,
        Operation::Erase(id) => Command::Erase(ids.add(id).0),
        Operation::Update(Element { id, key }) => Command::Update(Node { id: ids.add(id).0, key: key.0 }),
    }
}
