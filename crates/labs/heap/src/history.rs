//! The heap over time, whatever code moved it.

use super::instance::{Command, Instance, Node};
use faultline_core::run::History;
use std::cmp::Ordering;
use std::collections::BTreeSet;

pub struct HeapHistory {
    pub instance: Instance,
    pub slots: History<Node>,
    /// The slot of each id.
    pub handles: History<u32>,
    /// Its one cell is the slot whose turn it is in a build, and in a sort the first of the sorted part.
    pub boundary: History<u32>,
    /// One for each command that has begun.
    pub starts: Vec<CommandStart>,
    pub pops: Vec<Pop>,
    /// The pops that passed over a key that should have come first.
    pub wrong_pops: Vec<Pop>,
    pub first_disorder: Option<Disorder>,
    /// What the first build that made no heap left out of order.
    pub failed_build: Option<Disorder>,
}

/// A parent that is out of order with its child, when nothing is moving. Later moves may hide it again.
#[derive(Clone, Copy)]
pub struct Disorder {
    /// The index of that command.
    pub command: usize,
    pub step: usize,
    pub parent_key: f64,
    pub child_key: f64,
}

/// The start of a command.
#[derive(Clone, Copy)]
pub struct CommandStart {
    pub step: usize,
    /// The node that left its slot, or as it was before its key changed.
    pub old: Option<Node>,
    /// How many elements there are after the command.
    pub size: usize,
}

#[derive(Clone, Copy)]
pub struct Pop {
    /// The index of its command.
    pub command: usize,
    pub step: usize,
    pub node: Node,
    /// The node that should have come first, if there was one.
    pub passed_over: Option<Node>,
}

impl HeapHistory {
    pub fn new(
        instance: Instance,
        slots: History<Node>,
        handles: History<u32>,
        boundary: History<u32>,
        starts: Vec<CommandStart>,
    ) -> Self {
        let pops = pops(&instance, &starts);
        let wrong_pops = pops.iter().copied().filter(|pop| pop.passed_over.is_some()).collect();
        Self { instance, slots, handles, boundary, starts, pops, wrong_pops, first_disorder: None, failed_build: None }
    }

    /// The largest size that the heap ever has.
    pub fn largest_size(&self) -> usize {
        self.slots.extent()
    }

    pub fn final_slots(&self) -> Vec<Node> {
        (0..self.largest_size()).filter_map(|slot| self.slots.latest(slot)).collect()
    }
}

/// Follows what the heap holds in a sorted set, which no rule can break, to see what each pop should have given.
fn pops(instance: &Instance, starts: &[CommandStart]) -> Vec<Pop> {
    if !instance.kinds.pops {
        return Vec::new();
    }
    let (mut held, order) = (BTreeSet::new(), instance.order());
    let ranked = |node: Node| Ranked(order.rank(node.key), node);
    held.extend(instance.slots.iter().copied().map(ranked));
    let mut pops = Vec::new();
    for (index, (&command, start)) in instance.commands.iter().zip(starts).enumerate() {
        if let Some(old) = start.old {
            held.remove(&ranked(old));
        }
        match (command, start.old) {
            (Command::Push(node) | Command::Update(node), _) => _ = held.insert(ranked(node)),
            (Command::Pop, Some(node)) => {
                let passed_over = held.first().map(|top| top.1).filter(|top| order.puts_above(top.key, node.key));
                pops.push(Pop { command: index, step: start.step, node, passed_over });
            }
            _ => {}
        }
    }
    pops
}

/// Orders nodes by the rank of their keys, and among equal keys puts the newest id first.
#[derive(PartialEq)]
struct Ranked(f64, Node);

impl Eq for Ranked {}

impl Ord for Ranked {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0).then(other.1.id.cmp(&self.1.id))
    }
}

impl PartialOrd for Ranked {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
