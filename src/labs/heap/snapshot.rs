//! The heap at one step, which is all that the picture and the checks see.

use super::history::{CommandStart, HeapHistory, Pop};
use super::instance::{Command, Instance, Node, true_parent};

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
    pub what_if: Option<&'a dyn WhatIf>,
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
    /// All is done, and the focus is only where it ended.
    Done,
}

/// Asks the code what it would do, without doing it.
pub trait WhatIf {
    /// Whether the repair would go up, were this slot erased at this step. None if the code would fault.
    fn would_go_up(&self, slot: usize, step: usize) -> Option<bool>;
}

impl<'a> Snapshot<'a> {
    pub fn instance(&self) -> &'a Instance {
        &self.history.instance
    }

    pub fn node(&self, slot: usize) -> Option<Node> {
        self.history.slots.at(slot, self.step)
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

    /// How many elements there are.
    pub fn size(&self) -> usize {
        self.command().map_or(self.instance().slots.len(), |(_, start)| start.size)
    }

    /// How many slots there are, a hole included.
    pub fn extent(&self) -> usize {
        self.size() + usize::from(self.highlight == Highlight::Hole)
    }

    /// The node that the present command took out.
    pub fn removed(&self) -> Option<Node> {
        let (command, start) = self.command()?;
        start.old.filter(|_| matches!(command, Command::Pop | Command::Erase(_)))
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
            _ => Vec::new(),
        }
    }

    /// Whether the slot holds a smaller key than its parent does.
    pub fn is_out_of_order(&self, slot: usize) -> bool {
        self.node(slot).zip(self.node(true_parent(slot))).is_some_and(|(child, parent)| child.key < parent.key)
    }

    /// Whether it is out of order, and no moving element can explain that.
    pub fn is_broken(&self, slot: usize) -> bool {
        let is_being_repaired = self.is_moving && [Some(slot), Some(true_parent(slot))].contains(&self.focus);
        !is_being_repaired && self.is_out_of_order(slot)
    }
}
