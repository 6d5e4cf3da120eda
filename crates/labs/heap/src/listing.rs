//! The code as it is shown. It holds the lines that the input's operations can reach.

use super::instance::Instance;

#[derive(Clone, Copy, PartialEq)]
pub enum Line {
    Build,
    BuildSifts,
    Sort,
    SortSifts,
    Push,
    Update,
    Take,
    WasLast,
    Fill,
    Choose,
    Rise,
    SwapUp,
    Sink,
    Pick,
    SwapDown,
    Done,
}

fn lines(instance: &Instance) -> impl Iterator<Item = Line> {
    use Line::*;
    let kinds = instance.kinds;
    let changes_elements = kinds.changes_elements || !(kinds.builds || kinds.sorts);
    let groups: [(bool, &[Line]); 5] = [
        (kinds.builds, &[Build, BuildSifts]),
        (kinds.sorts, &[Sort, SortSifts]),
        (changes_elements && instance.is_script, &[Push, Update]),
        (changes_elements, &[Take, WasLast, Fill, Choose, Rise, SwapUp]),
        (true, &[Sink, Pick, SwapDown, Done]),
    ];
    groups.into_iter().filter(|(is_shown, _)| *is_shown).flat_map(|(_, lines)| lines).copied()
}

pub fn listing(instance: &Instance) -> Vec<&'static str> {
    lines(instance).map(|line| line.text(instance)).collect()
}

impl Line {
    /// Counted from 1.
    pub fn number(self, instance: &Instance) -> usize {
        lines(instance).position(|line| line == self).map_or(1, |place| place + 1)
    }

    fn text(self, instance: &Instance) -> &'static str {
        let base = instance.convention.base;
        match (self, instance.is_script) {
            (Self::Build, _) => ["build: for i from {first} down to 0:", "build: for i from {first} down to 1:"][base],
            (Self::BuildSifts, _) => "  sift down; after a swap, go on if {deeper}",
            (Self::Sort, _) => "sort: while {more}: swap root and last",
            (Self::SortSifts, _) => "  shrink the heap; sift down",
            (Self::Push, _) => "insert: add it at the end; sift up",
            (Self::Update, _) => "change key: set the key; choose",
            (Self::Take, true) => "extract, delete: remove the element at i",
            (Self::Take, false) => "delete the element at index i",
            (Self::WasLast, true) => "  if i was the last index: done",
            (Self::WasLast, false) => "if i was the last index: done",
            (Self::Fill, true) => "  move the last element to index i",
            (Self::Fill, false) => "move the last element to index i",
            (Self::Choose, true) => "choose: sift up if {up}, else down",
            (Self::Choose, false) => "if {up}:  # sift up",
            (Self::Rise, true) => ["sift up: while i > 0 and {rise}:", "sift up: while i > 1 and {rise}:"][base],
            (Self::Rise, false) => ["  while i > 0 and {rise}:", "  while i > 1 and {rise}:"][base],
            (Self::SwapUp, true) => "  swap with the parent, at {parent}",
            (Self::SwapUp, false) => "    swap with the parent, at {parent}",
            (Self::Sink, true) => "sift down: while i has a child:",
            (Self::Sink, false) => "else, while i has a child:  # sift down",
            (Self::Pick, _) => "  child = right if {right}, else left",
            (Self::SwapDown, _) => "  swap with child if {sink}, else stop",
            (Self::Done, _) => "done",
        }
    }
}
