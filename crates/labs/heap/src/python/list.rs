//! Python's list holds only keys. This works out which element each of them is, so that the picture can move it.

use super::built_in::{BuiltInResult, correct_code};
use crate::history::{CommandStart, Disorder, HeapHistory};
use crate::instance::{Command, Instance, Node};
use crate::order::{first_out_of_order, true_parent};
use crate::output::Direction;
use crate::run::HeapRecording;
use faultline_base::{Name, Value};
use faultline_core::run::{History, Keep};
use std::collections::{HashMap, HashSet};

/// Follows the list that the user's Python changes, and records it as a history of elements.
pub struct PythonList {
    pub instance: Instance,
    pub direction: Direction,
    /// Each step at which the list's length changed, with the new length.
    pub lengths: Vec<(usize, usize)>,
    /// The steps at which an operation ended.
    pub ends: Vec<usize>,
    /// The list as it is now. In the middle of a call, an entry may hold something that is not a key, and is then None.
    list: Vec<Option<Node>>,
    /// The elements that the present operation works with. If it removes one, that one comes first.
    members: Vec<Node>,
    leaving: Option<Node>,
    /// Maps the bits of a key to the ids that were made up for copies of that key during this operation.
    copies: HashMap<u64, Vec<u32>>,
    array: History<Node>,
    indexes_by_id: History<u32>,
    boundary: History<u32>,
    starts: Vec<CommandStart>,
    first_disorder: Option<Disorder>,
    failed_build: Option<Disorder>,
}

/// Returns the bits of a key, with 0.0 and -0.0 as the same key.
fn bits(key: f64) -> u64 {
    (key + 0.0).to_bits()
}

impl PythonList {
    pub fn new(instance: Instance, keep: Keep) -> Self {
        Self {
            direction: Direction::None,
            lengths: vec![(0, instance.array.len())],
            list: instance.array.iter().copied().map(Some).collect(),
            array: History::new(instance.array.iter().copied(), keep),
            indexes_by_id: History::new(0..instance.array.len() as u32, keep),
            boundary: History::new([], keep),
            instance,
            ends: Vec::new(),
            members: Vec::new(),
            leaving: None,
            copies: HashMap::new(),
            starts: Vec::new(),
            first_disorder: None,
            failed_build: None,
        }
    }

    pub fn nodes(&self) -> Vec<Node> {
        self.list.iter().flatten().copied().collect()
    }

    /// Reads a Python value as a key. It must be a number if the input's keys are numbers, and otherwise one of the
    /// input's words.
    pub fn key(&self, value: &Value) -> Option<f64> {
        let scale = &self.instance.scale;
        match value {
            Value::Number(number) => Some(*number).filter(|_| scale.words.is_empty()),
            word => scale.number(word),
        }
    }

    /// Reads a key in the middle of a call. It may also be infinite, since some books delete an element by first giving
    /// it such a key.
    pub fn passing_key(&self, value: &Value) -> Option<f64> {
        self.key(value).or_else(|| value.text()?.parse().ok().filter(|key: &f64| key.is_infinite()))
    }

    /// Starts a command. `old` is the element that the command removes, or whose key it changes.
    pub fn begin(&mut self, command: Command, old: Option<Node>, step: usize) {
        self.leaving = old.filter(|_| command.removes());
        let stays = |node: &Node| Some(*node) != old;
        self.members = self
            .leaving
            .into_iter()
            .chain(self.nodes().into_iter().filter(stays))
            .chain(command.node().filter(|node| Some(*node) != self.leaving))
            .collect();
        self.copies.clear();
        self.boundary.set(0, None, step as u32);
        self.starts.push(CommandStart { step, old, size: self.list.len() });
    }

    /// Records a new state of the list from its keys. A key that stays at its index is the same element. Any other key
    /// is taken to be an element with that key that has left its index or, if there is none, a copy.
    pub fn match_keys(&mut self, keys: &[Option<f64>], step: usize) {
        let members: HashSet<u32> =
            self.members.iter().filter(|node| Some(**node) != self.leaving).map(|node| node.id).collect();
        let stays = |(index, key): (usize, &Option<f64>)| {
            self.list.get(index).copied().flatten().filter(|node| Some(node.key) == *key && members.contains(&node.id))
        };
        let mut list: Vec<Option<Node>> = keys.iter().enumerate().map(stays).collect();
        let placed: HashSet<u32> = list.iter().flatten().map(|node| node.id).collect();
        let mut free: HashMap<u64, Vec<Node>> = HashMap::new();
        for node in self.members.iter().filter(|node| !placed.contains(&node.id)) {
            free.entry(bits(node.key)).or_default().push(*node);
        }
        let mut copied: HashMap<u64, usize> = HashMap::new();
        for (place, key) in list.iter_mut().zip(keys).filter(|(place, _)| place.is_none()) {
            let Some(key) = *key else { continue };
            *place = free.get_mut(&bits(key)).and_then(Vec::pop).or_else(|| {
                let number = copied.entry(bits(key)).and_modify(|number| *number += 1).or_insert(0);
                Some(self.copy_of(key, *number))
            });
        }
        self.place(list, step);
    }

    fn copy_of(&mut self, key: f64, number: usize) -> Node {
        let ids = &mut self.instance.ids;
        let copies = self.copies.entry(bits(key)).or_default();
        if copies.len() == number {
            copies.push(ids.len() as u32);
            ids.push(Name::Text(self.instance.scale.show(key).into()));
        }
        Node { id: copies[number], key }
    }

    pub fn place(&mut self, list: Vec<Option<Node>>, step: usize) {
        let at = |list: &[Option<Node>], index: usize| list.get(index).copied().flatten();
        let changed: Vec<usize> =
            (0..list.len().max(self.list.len())).filter(|&index| at(&list, index) != at(&self.list, index)).collect();
        for old in changed.iter().filter_map(|&index| at(&self.list, index)) {
            self.indexes_by_id.set(old.id as usize, None, step as u32);
        }
        for index in changed {
            self.array.set(index, at(&list, index), step as u32);
            if let Some(node) = at(&list, index) {
                self.indexes_by_id.set(node.id as usize, Some(index as u32), step as u32);
            }
        }
        if list.len() != self.list.len() {
            self.lengths.push((step, list.len()));
        }
        self.list = list;
    }

    /// Moves an element to an index that has the same key. Python cannot tell equal keys apart, and a later command may name
    /// any element that the correct code would have left in the heap.
    pub fn exchange_equals(&mut self, wanted: Node, index: usize, step: usize) {
        let mut nodes = self.nodes();
        let has_its_key = nodes.get(index).is_some_and(|node| node.key == wanted.key);
        if let Some(present) =
            nodes.iter().position(|node| *node == wanted).filter(|present| has_its_key && *present != index)
        {
            nodes.swap(index, present);
            self.place(nodes.into_iter().map(Some).collect(), step);
        }
    }

    /// Replaces the list with the array that the lab's own algorithm has made.
    pub fn adopt(&mut self, outcome: BuiltInResult, step: usize) {
        self.direction = outcome.direction;
        self.place(outcome.nodes.into_iter().map(Some).collect(), step);
    }

    pub fn end(&mut self, command: Command, step: usize) {
        self.ends.push(step);
        if let Some(start) = self.starts.last_mut() {
            start.size = self.list.len();
        }
        if command == Command::Sort {
            return self.boundary.set(0, Some(0), step as u32);
        }
        let keys: Vec<f64> = self.list.iter().flatten().map(|node| node.key).collect();
        let disorder = first_out_of_order(&keys, self.instance.order()).map(|index| Disorder {
            command: self.starts.len() - 1,
            step,
            parent_key: keys[true_parent(index)],
            child_key: keys[index],
        });
        self.first_disorder = self.first_disorder.or(disorder);
        self.failed_build = self.failed_build.or(disorder.filter(|_| command == Command::Build));
    }

    pub fn into_run(self) -> HeapRecording {
        let Self { instance, array, indexes_by_id, boundary, starts, first_disorder, failed_build, ends, .. } = self;
        let code = correct_code(instance.convention);
        let mut history = HeapHistory {
            first_disorder,
            failed_build,
            ..HeapHistory::new(instance, array, indexes_by_id, boundary, starts)
        };
        // A key counts as extracted once the function has returned it.
        for extraction in history.extracts.iter_mut().chain(&mut history.wrong_extracts) {
            extraction.step = ends.get(extraction.command).copied().unwrap_or(usize::MAX);
        }
        HeapRecording::of_other_code(history, code, self.direction)
    }
}
