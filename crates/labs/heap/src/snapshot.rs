//! The heap at one step, which is all that the picture and the checks see.

use super::history::{CommandStart, HeapHistory, Pop};
use super::instance::{Command, Instance, Node};
use super::order::true_parent;
use super::tally::Tally;
use std::ops::Range;

/// How many levels of a subtree are looked at to tell whether it is a heap. A step cannot afford more.
const LEVELS_LOOKED_AT: u32 = 6;

pub struct Snapshot<'a> {
    pub history: &'a HeapHistory,
    pub step: usize,
    pub is_last: bool,
    /// The slot of the element that is being moved, or of the hole.
    pub focus: Option<usize>,
    /// Whether that element may still move, so that it is no fault for it to be out of order.
    pub is_moving: bool,
    pub highlight: Highlight,
    /// None for code that cannot be asked.
    pub code: Option<&'a dyn RunningCode>,
    /// For code that works on a list of its own: how long that is now, and the variables that point into it.
    pub list: Option<(usize, Vec<Pointer>)>,
    /// The slots that a student has swapped by hand since this step.
    pub swaps: &'a [[usize; 2]],
}

pub struct Pointer {
    pub name: String,
    pub slot: usize,
}

/// What is happening at the focus.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Highlight {
    /// Nothing more than that it is the focus.
    Plain,
    /// The slot has just been emptied.
    Hole,
    /// The last slot has gone. If there is a focus, its element has just come from there.
    Shrunk,
    /// The direction is chosen, by a look at this parent.
    Direction {
        up: bool,
        parent: Option<usize>,
    },
    ComparedWith(usize),
    /// Its two children are compared with each other.
    Children,
    SwappedWith(usize),
    /// The focus has come to the root, in exchange for the element that now starts the sorted part.
    Retired,
    /// Other code is at work, which may have any element on its way.
    Anywhere,
    /// All is done, and the focus is only where it ended.
    Done,
}

/// What only the code can tell, and not the heap.
pub trait RunningCode {
    fn tally(&self, step: usize) -> Tally;
    /// Whether the repair would go up, were this slot erased at this step. None if the code would fault.
    fn would_go_up(&self, slot: usize, step: usize) -> Option<bool>;
}

impl<'a> Snapshot<'a> {
    pub fn instance(&self) -> &'a Instance {
        &self.history.instance
    }

    pub fn node(&self, slot: usize) -> Option<Node> {
        let before =
            |slot, &[one, other]: &[usize; 2]| if slot == one || slot == other { one + other - slot } else { slot };
        self.history.slots.at(self.swaps.iter().rfold(slot, before), self.step)
    }

    /// The slot that an id's handle points at.
    pub fn handle(&self, id: u32) -> Option<usize> {
        self.history.handles.at(id as usize, self.step).map(|slot| slot as usize)
    }

    /// The commands that have begun.
    pub fn commands(&self) -> &'a [Command] {
        &self.instance().commands[..self.history.starts.partition_point(|start| start.step <= self.step)]
    }

    /// The latest of them.
    pub fn command(&self) -> Option<(Command, CommandStart)> {
        let index = self.commands().len().checked_sub(1)?;
        Some((self.commands()[index], self.history.starts[index]))
    }

    /// How many elements the array has, with a sort's sorted part.
    pub fn length(&self) -> usize {
        let after_the_command = || self.command().map_or(self.instance().slots.len(), |(_, start)| start.size);
        self.list.as_ref().map_or_else(after_the_command, |(length, _)| *length)
    }

    pub fn pointers(&self) -> &[Pointer] {
        self.list.as_ref().map_or(&[], |(_, pointers)| pointers)
    }

    /// How many elements the heap has.
    pub fn size(&self) -> usize {
        self.boundary_in(Command::Sort).unwrap_or_else(|| self.length())
    }

    /// The slots that a sort has finished with.
    pub fn sorted_part(&self) -> Range<usize> {
        self.size()..self.length()
    }

    /// In a build, or just before the first: how many slots are still waiting for their turn.
    pub fn unbuilt(&self) -> Option<usize> {
        let is_about_to = self.commands().is_empty() && self.instance().starts_with_a_build();
        self.boundary_in(Command::Build).or(is_about_to.then(|| self.length()))
    }

    fn boundary_in(&self, command: Command) -> Option<usize> {
        self.command().filter(|(present, _)| *present == command)?;
        self.history.boundary.at(0, self.step).map(|slot| slot as usize)
    }

    /// How many slots the heap has, a hole included.
    pub fn extent(&self) -> usize {
        self.size() + usize::from(self.highlight == Highlight::Hole)
    }

    /// The node that the present command took out.
    pub fn removed(&self) -> Option<Node> {
        let (command, start) = self.command()?;
        start.old.filter(|old| matches!(command, Command::Pop | Command::Erase(_)) && self.handle(old.id).is_none())
    }

    pub fn pops(&self) -> &'a [Pop] {
        self.so_far(&self.history.pops)
    }

    pub fn wrong_pops(&self) -> &'a [Pop] {
        self.so_far(&self.history.wrong_pops)
    }

    fn so_far(&self, pops: &'a [Pop]) -> &'a [Pop] {
        &pops[..pops.partition_point(|pop| pop.step <= self.step)]
    }

    /// The slots that the focus is compared or swapped with.
    pub fn partners(&self) -> Vec<usize> {
        match (self.highlight, self.focus) {
            (Highlight::Direction { parent, .. }, _) => parent.into_iter().collect(),
            (Highlight::ComparedWith(other) | Highlight::SwappedWith(other), _) => vec![other],
            (Highlight::Children, Some(slot)) => vec![2 * slot + 1, 2 * slot + 2],
            (Highlight::Anywhere, _) => self.pointers().iter().map(|pointer| pointer.slot).collect(),
            _ => Vec::new(),
        }
    }

    /// Whether the slot is in the heap, and its key belongs above that of its parent.
    pub fn is_out_of_order(&self, slot: usize) -> bool {
        self.outranks(slot, true_parent(slot)) && slot < self.extent()
    }

    /// Whether it is out of order, and a build has yet to come to its parent.
    pub fn awaits_build(&self, slot: usize) -> bool {
        self.is_out_of_order(slot) && self.unbuilt().is_some_and(|unbuilt| true_parent(slot) < unbuilt)
    }

    /// Whether it is out of order, and neither a moving element nor a build can explain that.
    pub fn is_broken(&self, slot: usize) -> bool {
        let is_near =
            self.highlight == Highlight::Anywhere || [Some(slot), Some(true_parent(slot))].contains(&self.focus);
        let is_being_repaired = self.is_moving && is_near;
        !is_being_repaired && self.is_out_of_order(slot) && !self.awaits_build(slot)
    }

    /// Whether the slot is in the sorted part, but should stand after the next one.
    pub fn is_missorted(&self, slot: usize) -> bool {
        self.outranks(slot, slot + 1) && self.sorted_part().contains(&slot)
    }

    /// Whether a build is done with this slot, and has made a heap of its subtree.
    pub fn is_known_heap(&self, slot: usize) -> bool {
        let is_done = self.unbuilt().is_some_and(|unbuilt| slot > unbuilt || slot == unbuilt && !self.is_moving);
        let size = self.size();
        let level = |depth: u32| ((slot + 1) << depth) - 1..(((slot + 2) << depth) - 1).min(size);
        let rest_is_sound = level(LEVELS_LOOKED_AT).is_empty() || self.history.failed_build.is_none();
        is_done && rest_is_sound && !(1..LEVELS_LOOKED_AT).flat_map(level).any(|below| self.is_out_of_order(below))
    }

    fn outranks(&self, slot: usize, other: usize) -> bool {
        let order = self.instance().order();
        self.node(slot).zip(self.node(other)).is_some_and(|(node, other)| order.puts_above(node.key, other.key))
    }
}
