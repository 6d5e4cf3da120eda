//! The listing that the page shows. It has only the lines that the input's operations can reach.

use super::instance::Instance;

#[derive(Clone, Copy, PartialEq)]
pub enum ListingLine {
    Build,
    BuildSifts,
    Sort,
    SortSifts,
    Insert,
    ChangeKey,
    Remove,
    WasLast,
    Fill,
    Choose,
    SiftUp,
    SwapUp,
    SiftDown,
    Pick,
    SwapDown,
    Done,
}

fn lines(instance: &Instance) -> impl Iterator<Item = ListingLine> {
    use ListingLine::*;
    let kinds = instance.kinds;
    let changes_elements = kinds.changes_elements || !(kinds.builds || kinds.sorts);
    let groups: [(bool, &[ListingLine]); 5] = [
        (kinds.builds, &[Build, BuildSifts]),
        (kinds.sorts, &[Sort, SortSifts]),
        (changes_elements && instance.is_script, &[Insert, ChangeKey]),
        (changes_elements, &[Remove, WasLast, Fill, Choose, SiftUp, SwapUp]),
        (true, &[SiftDown, Pick, SwapDown, Done]),
    ];
    groups.into_iter().filter(|(is_shown, _)| *is_shown).flat_map(|(_, lines)| lines).copied()
}

pub fn listing(instance: &Instance) -> Vec<&'static str> {
    lines(instance).map(|line| line.text(instance)).collect()
}

impl ListingLine {
    /// Returns this line's number in the instance's listing, counted from 1.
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
            (Self::Insert, _) => "insert: add it at the end; sift up",
            (Self::ChangeKey, _) => "change key: set the key; choose",
            (Self::Remove, true) => "extract, delete: remove the element at i",
            (Self::Remove, false) => "delete the element at index i",
            (Self::WasLast, true) => "  if i was the last index: done",
            (Self::WasLast, false) => "if i was the last index: done",
            (Self::Fill, true) => "  move the last element to index i",
            (Self::Fill, false) => "move the last element to index i",
            (Self::Choose, true) => "choose: sift up if {up}, else down",
            (Self::Choose, false) => "if {up}:  # sift up",
            (Self::SiftUp, true) => ["sift up: while i > 0 and {rise}:", "sift up: while i > 1 and {rise}:"][base],
            (Self::SiftUp, false) => ["  while i > 0 and {rise}:", "  while i > 1 and {rise}:"][base],
            (Self::SwapUp, true) => "  swap with the parent, at {parent}",
            (Self::SwapUp, false) => "    swap with the parent, at {parent}",
            (Self::SiftDown, true) => "sift down: while i has a child:",
            (Self::SiftDown, false) => "else, while i has a child:  # sift down",
            (Self::Pick, _) => "  child = right if {right}, else left",
            (Self::SwapDown, _) => "  swap with child if {sink}, else stop",
            (Self::Done, _) => "done",
        }
    }
}
