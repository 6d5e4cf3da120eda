//! The state of the heap at every step of a run, whether the lab's own algorithm or the user's Python moved it.

use super::instance::{Command, Instance, Node};
use faultline_core::run::History;
use std::cmp::Ordering;
use std::collections::BTreeSet;

pub struct HeapHistory {
    pub instance: Instance,
    pub array: History<Node>,
    /// The index at which the element with each id stands.
    pub indexes_by_id: History<u32>,
    /// This has a single cell. In a build it holds the index of the parent that is being sifted, and in a sort the
    /// first index of the sorted part.
    pub boundary: History<u32>,
    /// The start of each command that has begun.
    pub starts: Vec<CommandStart>,
    pub extracts: Vec<Extraction>,
    /// The extracts that passed over a key that should have come first.
    pub wrong_extracts: Vec<Extraction>,
    pub first_disorder: Option<Disorder>,
    /// The first place where a build ended without making a heap.
    pub failed_build: Option<Disorder>,
}

/// A parent that is out of order with its child at a time when no element is moving. Later moves may hide this again.
#[derive(Clone, Copy)]
pub struct Disorder {
    /// The position of the command that caused it, among the instance's commands.
    pub command: usize,
    pub step: usize,
    pub parent_key: f64,
    pub child_key: f64,
}

/// The start of a command.
#[derive(Clone, Copy)]
pub struct CommandStart {
    pub step: usize,
    /// The element that the command removes, or the one whose key it changes, with its old key.
    pub old: Option<Node>,
    /// The number of elements after the command.
    pub size: usize,
}

/// One element that an extract has taken from the heap.
#[derive(Clone, Copy)]
pub struct Extraction {
    /// The position of the extract among the instance's commands.
    pub command: usize,
    pub step: usize,
    pub node: Node,
    /// The element that should have been extracted instead, if the wrong one was.
    pub passed_over: Option<Node>,
}

impl HeapHistory {
    pub fn new(
        instance: Instance,
        array: History<Node>,
        indexes_by_id: History<u32>,
        boundary: History<u32>,
        starts: Vec<CommandStart>,
    ) -> Self {
        let extracts = extracts(&instance, &starts);
        let wrong_extracts = extracts.iter().copied().filter(|extraction| extraction.passed_over.is_some()).collect();
        Self {
            instance,
            array,
            indexes_by_id,
            boundary,
            starts,
            extracts,
            wrong_extracts,
            first_disorder: None,
            failed_build: None,
        }
    }

    /// Returns the largest size that the heap has during the run.
    pub fn largest_size(&self) -> usize {
        self.array.extent()
    }

    pub fn final_array(&self) -> Vec<Node> {
        (0..self.largest_size()).filter_map(|index| self.array.latest(index)).collect()
    }
}

/// Lists the extracts of a run. To see what each should have taken, it keeps the heap's elements in a sorted set, which
/// wrong code cannot disturb.
fn extracts(instance: &Instance, starts: &[CommandStart]) -> Vec<Extraction> {
    if !instance.kinds.extracts {
        return Vec::new();
    }
    let mut held = BTreeSet::new();
    let order = instance.order();
    let ranked = |node: Node| RankedNode(order.rank(node.key), node);
    held.extend(instance.array.iter().copied().map(ranked));
    let mut extracts = Vec::new();
    for (index, (&command, start)) in instance.commands.iter().zip(starts).enumerate() {
        if let Command::PushPop(node) = command {
            held.insert(ranked(node));
        }
        if let Some(old) = start.old {
            held.remove(&ranked(old));
        }
        if let Some(node) = start.old.filter(|_| command.extracts()) {
            let passed_over = held.first().map(|top| top.1).filter(|top| order.puts_above(top.key, node.key));
            extracts.push(Extraction { command: index, step: start.step, node, passed_over });
        }
        if let Command::Insert(node) | Command::ChangeKey(node) | Command::Replace(node) = command {
            held.insert(ranked(node));
        }
    }
    extracts
}

/// Orders nodes by the rank of their keys, and among equal keys puts the newest id first.
#[derive(PartialEq)]
struct RankedNode(f64, Node);

impl Eq for RankedNode {}

impl Ord for RankedNode {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0).then(other.1.id.cmp(&self.1.id))
    }
}

impl PartialOrd for RankedNode {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
