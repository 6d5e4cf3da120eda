//! The heap at one step, which is all that the picture and the checks see.

use super::history::{CommandStart, Extraction, HeapHistory};
use super::instance::{Command, Instance, Node};
use super::order::true_parent;
use super::tally::Tally;
use std::ops::Range;

/// The number of levels of a subtree that are examined to tell whether it is a heap. More would slow each step down.
const LEVELS_LOOKED_AT: u32 = 6;

pub struct Snapshot<'a> {
    pub history: &'a HeapHistory,
    pub step: usize,
    pub is_last: bool,
    /// The index of the element that is being moved, or of the hole.
    pub focus: Option<usize>,
    /// Whether the element at the focus may still move. While it may, being out of order breaks no check.
    pub is_moving: bool,
    pub highlight: Highlight,
    /// The code that is running, if it is the lab's own. It is None for Python, and while a student swaps by hand.
    pub code: Option<&'a dyn RunningCode>,
    /// For Python, the present length of its list, and the variables that hold an index into it.
    pub list: Option<(usize, Vec<IndexVariable>)>,
    /// The pairs of indexes that a student has swapped by hand since this step.
    pub swaps: &'a [[usize; 2]],
}

/// A variable of the user's Python that holds an index into the list.
pub struct IndexVariable {
    pub name: String,
    pub index: usize,
}

/// What is happening at the focus.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Highlight {
    /// The focus is marked, and nothing else.
    Plain,
    /// The element at the focus has just been removed.
    Hole,
    /// The array has just got shorter. If there is a focus, its element has come from the old last index.
    Shrunk,
    /// The code has chosen a direction, and `parent` is the index that it took for the parent.
    Direction {
        up: bool,
        parent: Option<usize>,
    },
    ComparedWith(usize),
    /// The two children of the focus are compared with each other.
    Children,
    SwappedWith(usize),
    /// The focus has come to the root, in exchange for the element that now starts the sorted part.
    RootSwappedOut,
    /// Python or a student is at work, so any element may still be moving.
    Anywhere,
    /// The run is over, and the focus only shows where the last sift ended.
    Done,
}

/// What the picture needs to ask of the code, because the heap's state does not show it.
pub trait RunningCode {
    fn tally(&self, step: usize) -> Tally;
    /// Lists the sifts of builds and sorts. Each has its first step, and the index of its parent or of the root's final place.
    fn sifts(&self) -> Vec<(usize, usize)>;
    /// Tells whether the last element would sift up, if the one at this index were deleted at this step. Returns None
    /// if the code would crash.
    fn would_go_up(&self, index: usize, step: usize) -> Option<bool>;
}

impl<'a> Snapshot<'a> {
    pub fn instance(&self) -> &'a Instance {
        &self.history.instance
    }

    /// This is false while a student swaps by hand.
    pub fn shows_the_run(&self) -> bool {
        self.code.is_some() || self.list.is_some()
    }

    pub fn node(&self, index: usize) -> Option<Node> {
        let before = |index, &[one, other]: &[usize; 2]| {
            if index == one || index == other { one + other - index } else { index }
        };
        self.history.array.at(self.swaps.iter().rfold(index, before), self.step)
    }

    /// Returns the index that the heap has stored for the element with this id.
    pub fn index_of(&self, id: u32) -> Option<usize> {
        self.history.indexes_by_id.at(id as usize, self.step).map(|index| index as usize)
    }

    /// Returns the commands that have begun by this step.
    pub fn commands(&self) -> &'a [Command] {
        &self.instance().commands[..self.history.starts.partition_point(|start| start.step <= self.step)]
    }

    /// Returns the latest command that has begun, with its start.
    pub fn command(&self) -> Option<(Command, CommandStart)> {
        let index = self.commands().len().checked_sub(1)?;
        Some((self.commands()[index], self.history.starts[index]))
    }

    /// Returns the number of elements in the array, including a sort's sorted part.
    pub fn length(&self) -> usize {
        let after_the_command = || self.command().map_or(self.instance().array.len(), |(_, start)| start.size);
        self.list.as_ref().map_or_else(after_the_command, |(length, _)| *length)
    }

    pub fn index_variables(&self) -> &[IndexVariable] {
        self.list.as_ref().map_or(&[], |(_, index_variables)| index_variables)
    }

    /// Returns the number of elements in the heap, without a sort's sorted part.
    pub fn size(&self) -> usize {
        self.boundary_in(Command::Sort).unwrap_or_else(|| self.length())
    }

    /// Returns the indexes that a sort has finished with.
    pub fn sorted_part(&self) -> Range<usize> {
        self.size()..self.length()
    }

    /// During a build, or just before the first one, returns the number of elements that the build has yet to come to.
    pub fn unbuilt(&self) -> Option<usize> {
        let is_about_to = self.commands().is_empty() && self.instance().starts_with_a_build();
        self.boundary_in(Command::Build).or(is_about_to.then(|| self.length()))
    }

    fn boundary_in(&self, command: Command) -> Option<usize> {
        self.command().filter(|(present, _)| *present == command)?;
        self.history.boundary.at(0, self.step).map(|index| index as usize)
    }

    /// Returns the number of indexes that the heap takes up, including a hole.
    pub fn extent(&self) -> usize {
        self.size() + usize::from(self.highlight == Highlight::Hole)
    }

    /// Returns the element that the present command has removed.
    pub fn removed(&self) -> Option<Node> {
        let (command, start) = self.command()?;
        start.old.filter(|old| command.removes() && self.index_of(old.id).is_none())
    }

    pub fn extracts(&self) -> &'a [Extraction] {
        self.so_far(&self.history.extracts)
    }

    pub fn wrong_extracts(&self) -> &'a [Extraction] {
        self.so_far(&self.history.wrong_extracts)
    }

    fn so_far(&self, extracts: &'a [Extraction]) -> &'a [Extraction] {
        &extracts[..extracts.partition_point(|extraction| extraction.step <= self.step)]
    }

    /// Returns the indexes that the focus is compared or swapped with.
    pub fn partners(&self) -> Vec<usize> {
        match (self.highlight, self.focus) {
            (Highlight::Direction { parent, .. }, _) => parent.into_iter().collect(),
            (Highlight::ComparedWith(other) | Highlight::SwappedWith(other), _) => vec![other],
            (Highlight::Children, Some(index)) => vec![2 * index + 1, 2 * index + 2],
            (Highlight::Anywhere, _) => self.index_variables().iter().map(|variable| variable.index).collect(),
            _ => Vec::new(),
        }
    }

    /// Tells whether this index is in the heap, and its key belongs above that of its parent.
    pub fn is_out_of_order(&self, index: usize) -> bool {
        self.outranks(index, true_parent(index)) && index < self.extent()
    }

    /// Tells whether this index is out of order, and a build has yet to come to its parent.
    pub fn awaits_build(&self, index: usize) -> bool {
        self.is_out_of_order(index) && self.unbuilt().is_some_and(|unbuilt| true_parent(index) < unbuilt)
    }

    /// Tells whether this index is out of order, and neither a moving element nor an unfinished build explains that.
    pub fn is_broken(&self, index: usize) -> bool {
        let is_near =
            self.highlight == Highlight::Anywhere || [Some(index), Some(true_parent(index))].contains(&self.focus);
        let is_being_sifted = self.is_moving && is_near;
        !is_being_sifted && self.is_out_of_order(index) && !self.awaits_build(index)
    }

    /// Tells whether this index is in the sorted part, but its element should stand after the next one.
    pub fn is_missorted(&self, index: usize) -> bool {
        let (last, first) = if self.instance().sorts_top_first { (index + 1, index) } else { (index, index + 1) };
        self.outranks(last, first) && self.sorted_part().contains(&index)
    }

    /// Tells whether a build has finished with this index, and has made a heap of its subtree.
    pub fn is_known_heap(&self, index: usize) -> bool {
        let is_done = self.unbuilt().is_some_and(|unbuilt| index > unbuilt || index == unbuilt && !self.is_moving);
        let size = self.size();
        let level = |depth: u32| ((index + 1) << depth) - 1..(((index + 2) << depth) - 1).min(size);
        let rest_is_sound = level(LEVELS_LOOKED_AT).is_empty() || self.history.failed_build.is_none();
        is_done && rest_is_sound && !(1..LEVELS_LOOKED_AT).flat_map(level).any(|below| self.is_out_of_order(below))
    }

    fn outranks(&self, index: usize, other: usize) -> bool {
        let order = self.instance().order();
        self.node(index).zip(self.node(other)).is_some_and(|(node, other)| order.puts_above(node.key, other.key))
    }
}
