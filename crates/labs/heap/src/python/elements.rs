//! Python's list holds only keys. This works out which element each of them is, so that the picture can move it.

use super::built_in::Outcome;
use crate::conditions::code_template;
use crate::history::{CommandStart, Disorder, HeapHistory};
use crate::instance::{Command, Instance, Node};
use crate::order::{first_out_of_order, true_parent};
use crate::output::Direction;
use crate::run::Run;
use faultline_base::{Name, Value};
use faultline_core::run::{History, Keep};
use std::collections::{HashMap, HashSet};

pub struct Elements {
    pub instance: Instance,
    pub direction: Direction,
    pub lengths: Vec<(usize, usize)>,
    pub ends: Vec<usize>,
    /// In the middle of a call, a place may hold what is no key.
    list: Vec<Option<Node>>,
    /// The elements that the operation under way has to do with. One that is to leave comes first.
    members: Vec<Node>,
    leaving: Option<Node>,
    /// By the bits of a key: the ids that were made up for copies of it, in this operation.
    copies: HashMap<u64, Vec<u32>>,
    slots: History<Node>,
    handles: History<u32>,
    boundary: History<u32>,
    starts: Vec<CommandStart>,
    first_disorder: Option<Disorder>,
    failed_build: Option<Disorder>,
}

/// 0.0 and -0.0 are one key.
fn bits(key: f64) -> u64 {
    (key + 0.0).to_bits()
}

impl Elements {
    pub fn new(instance: Instance, keep: Keep) -> Self {
        let (ends, members, leaving, copies, starts, first_disorder, failed_build) = Default::default();
        Self {
            direction: Direction::None,
            lengths: vec![(0, instance.slots.len())],
            list: instance.slots.iter().copied().map(Some).collect(),
            slots: History::new(instance.slots.iter().copied(), keep),
            handles: History::new(0..instance.slots.len() as u32, keep),
            boundary: History::new([], keep),
            instance,
            ends,
            members,
            leaving,
            copies,
            starts,
            first_disorder,
            failed_build,
        }
    }

    pub fn nodes(&self) -> Vec<Node> {
        self.list.iter().flatten().copied().collect()
    }

    /// A number if the input's keys are numbers, and otherwise one of its words.
    pub fn key(&self, value: &Value) -> Option<f64> {
        let scale = &self.instance.scale;
        match value {
            Value::Number(number) => Some(*number).filter(|_| scale.words.is_empty()),
            word => scale.number(word),
        }
    }

    /// The same, or an infinity: some books delete an element by giving it such a key first.
    pub fn passing_key(&self, value: &Value) -> Option<f64> {
        self.key(value).or_else(|| value.text()?.parse().ok().filter(|key: &f64| key.is_infinite()))
    }

    /// `old` is the element that the command takes out, or gives a new key.
    pub fn begin(&mut self, command: Command, old: Option<Node>, step: usize) {
        self.leaving = old.filter(|_| command.node().is_none());
        let stays = |node: &Node| Some(*node) != old;
        self.members =
            self.leaving.into_iter().chain(self.nodes().into_iter().filter(stays)).chain(command.node()).collect();
        self.copies.clear();
        self.boundary.set(0, None, step as u32);
        self.starts.push(CommandStart { step, old, size: self.list.len() });
    }

    /// A key that stays in its place is the same element. Any other is an element with that key that has left its own,
    /// or else a copy.
    pub fn match_keys(&mut self, keys: &[Option<f64>], step: usize) {
        let members: HashSet<u32> =
            self.members.iter().filter(|node| Some(**node) != self.leaving).map(|node| node.id).collect();
        let stays = |(slot, key): (usize, &Option<f64>)| {
            self.list.get(slot).copied().flatten().filter(|node| Some(node.key) == *key && members.contains(&node.id))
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
        let (ids, copies) = (&mut self.instance.ids, self.copies.entry(bits(key)).or_default());
        if copies.len() == number {
            copies.push(ids.len() as u32);
            ids.push(Name::Text(self.instance.scale.show(key).into()));
        }
        Node { id: copies[number], key }
    }

    pub fn place(&mut self, list: Vec<Option<Node>>, step: usize) {
        let at = |list: &[Option<Node>], slot: usize| list.get(slot).copied().flatten();
        let changed: Vec<usize> =
            (0..list.len().max(self.list.len())).filter(|&slot| at(&list, slot) != at(&self.list, slot)).collect();
        for old in changed.iter().filter_map(|&slot| at(&self.list, slot)) {
            self.handles.set(old.id as usize, None, step as u32);
        }
        for slot in changed {
            self.slots.set(slot, at(&list, slot), step as u32);
            at(&list, slot)
                .into_iter()
                .for_each(|node| self.handles.set(node.id as usize, Some(slot as u32), step as u32));
        }
        self.lengths.extend((list.len() != self.list.len()).then_some((step, list.len())));
        self.list = list;
    }

    /// Takes over what our own algorithm has made.
    pub fn adopt(&mut self, outcome: Outcome, step: usize) {
        self.direction = outcome.direction;
        self.place(outcome.nodes.into_iter().map(Some).collect(), step);
    }

    pub fn end(&mut self, command: Command, step: usize) {
        self.ends.push(step);
        self.starts.last_mut().into_iter().for_each(|start| start.size = self.list.len());
        if command == Command::Sort {
            return self.boundary.set(0, Some(0), step as u32);
        }
        let keys: Vec<f64> = self.list.iter().flatten().map(|node| node.key).collect();
        let disorder = first_out_of_order(&keys, self.instance.order()).map(|slot| Disorder {
            command: self.starts.len() - 1,
            step,
            parent_key: keys[true_parent(slot)],
            child_key: keys[slot],
        });
        self.first_disorder = self.first_disorder.or(disorder);
        self.failed_build = self.failed_build.or(disorder.filter(|_| command == Command::Build));
    }

    pub fn into_run(self) -> Run {
        let Self { instance, slots, handles, boundary, starts, first_disorder, failed_build, ends, .. } = self;
        let code = code_template(instance.convention).correct();
        let mut history = HeapHistory {
            first_disorder,
            failed_build,
            ..HeapHistory::new(instance, slots, handles, boundary, starts)
        };
        // A key counts as extracted once the function has returned it.
        for pop in history.pops.iter_mut().chain(&mut history.wrong_pops) {
            pop.step = ends.get(pop.command).copied().unwrap_or(usize::MAX);
        }
        Run::of_other_code(history, code, self.direction)
    }
}
