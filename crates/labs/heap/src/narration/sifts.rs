//! The sentences for the steps of sifting up and down.

use super::narrator::HeapNarrator;
use crate::conditions;
use crate::event::Event;
use crate::listing::ListingLine;
use crate::order::true_parent;
use faultline_base::sentence::strong;
use faultline_base::words::relation;
use faultline_base::{Sentence, sentence};
use faultline_core::run::Narration;

const AGAINST: [&str; 3] = ["smaller than", "equal to", "larger than"];

/// Returns the index that the code takes to be the parent, if it finds one.
fn parent(narrator: &HeapNarrator, index: u32) -> Option<u32> {
    narrator.run.parent(index as usize, narrator.snapshot.size()).map(|parent| parent as u32)
}

fn parent_key(narrator: &HeapNarrator, index: u32) -> Option<f64> {
    parent(narrator, index).map(|parent| narrator.at(parent).key)
}

/// Says how the element at this index compares with its parent.
fn against_parent(narrator: &HeapNarrator, index: u32) -> Sentence {
    let who = narrator.who(index);
    match parent(narrator, index) {
        None if index == 0 => sentence!("{who} is at the root and has no parent"),
        None => sentence!("{who} is at index {}, whose parent this code cannot find", narrator.shown_index(index)),
        Some(parent) => {
            let is_true = parent as usize == true_parent(index as usize);
            let other = narrator.who(parent);
            let other = if is_true {
                sentence!("its parent {other}")
            } else {
                sentence!("{other}, which this code mistakes for its parent")
            };
            sentence!("{who} is {} {other}", relation(narrator.at(index).key, narrator.at(parent).key, AGAINST))
        }
    }
}

pub fn direction(narrator: &HeapNarrator, index: u32, up: bool) -> Narration {
    let key = narrator.at(index).key;
    let size = narrator.snapshot.extent();
    let call =
        conditions::up(narrator.convention, index as usize, key, parent_key(narrator, index), narrator.old().key, size);
    let decision = match (up, narrator.run.code.is_right_on(call)) {
        (true, true) => sentence!("it sifts {}, towards the root", strong("up")),
        (true, false) => sentence!("it tries to sift {}", strong("up")),
        (false, true) => sentence!("it can only sift {}, away from the root", strong("down")),
        (false, false) => sentence!("it tries to sift {}", strong("down")),
    };
    let sentence = sentence!("{}{} {decision}.", against_parent(narrator, index), narrator.run.code.connective(call));
    narrator.say(ListingLine::Choose, sentence).asking(call)
}

pub fn rise(narrator: &HeapNarrator, index: u32, swaps: u32, will_swap: bool) -> Narration {
    let call = conditions::rise(
        narrator.convention,
        index as usize,
        narrator.at(index).key,
        parent_key(narrator, index),
        swaps,
    );
    let decision = if will_swap { "they will swap" } else { "it stays where it is" };
    let sentence =
        sentence!("Sifting up: {}{} {decision}.", against_parent(narrator, index), narrator.run.code.connective(call));
    narrator.say(ListingLine::SiftUp, sentence).asking(call)
}

pub fn at_root(narrator: &HeapNarrator) -> Narration {
    narrator
        .say(ListingLine::SiftUp, sentence!("{} is at the root, so it cannot sift up any further.", narrator.who(0)))
}

pub fn pick(narrator: &HeapNarrator, index: u32, takes_right: bool) -> Narration {
    let (left, right) = (narrator.at(2 * index + 1), narrator.at(2 * index + 2));
    let call = conditions::right(left.key, right.key);
    let sentence = sentence!(
        "The right child {} is {} the left child {}{} {} will be compared with the {} child.",
        narrator.named(right),
        relation(right.key, left.key, AGAINST),
        narrator.named(left),
        narrator.run.code.connective(call),
        narrator.who(index),
        if takes_right { "right" } else { "left" }
    );
    narrator.say(ListingLine::Pick, sentence).asking(call)
}

pub fn sink(narrator: &HeapNarrator, index: u32, child: u32, swaps: u32, will_swap: bool) -> Narration {
    let call =
        conditions::sink(narrator.convention, index as usize, narrator.at(index).key, narrator.at(child).key, swaps);
    let sentence = sentence!(
        "Sifting down: {} is {} its child {}{} {}.",
        narrator.who(index),
        relation(narrator.at(index).key, narrator.at(child).key, AGAINST),
        narrator.who(child),
        narrator.run.code.connective(call),
        if will_swap { "they will swap" } else { "it stays where it is" }
    );
    narrator.say(ListingLine::Compare, sentence).asking(call)
}

pub fn at_leaf(narrator: &HeapNarrator, index: u32) -> Narration {
    let children = if narrator.snapshot.sorted_part().is_empty() { "children" } else { "children in the heap" };
    narrator.say(
        ListingLine::SiftDown,
        sentence!("{} has no {children}, so it cannot sift down any further.", narrator.who(index)),
    )
}

pub fn deeper(narrator: &HeapNarrator, index: u32, swaps: u32, goes_on: bool) -> Narration {
    let size = narrator.snapshot.size();
    let call = conditions::deeper(narrator.convention, index as usize, size, swaps);
    let fact = if 2 * index as usize + 1 < size { "has a child at its new index" } else { "has no children" };
    let decision = if goes_on { "goes on" } else { "stops" };
    let sentence =
        sentence!("{} {fact}{} it {decision} sifting down.", narrator.who(index), narrator.run.code.connective(call));
    narrator.say(ListingLine::Deeper, sentence).asking(call)
}

pub fn swap(narrator: &HeapNarrator, from: u32, to: u32, up: bool) -> Narration {
    let who = narrator.who(to);
    let old = narrator.shown_index(from);
    let new = narrator.shown_index(to);
    let sentence = match to.cmp(&from) {
        std::cmp::Ordering::Equal => sentence!("{who} swaps with itself, and stays at index {new}."),
        order => {
            let way = if order.is_lt() { "up" } else { "down" };
            sentence!("{who} swaps with {}, and moves {way} from index {old} to index {new}.", narrator.who(from))
        }
    };
    if up {
        narrator.say(ListingLine::SwapUp, sentence).asking(conditions::parent(narrator.convention, from as usize))
    } else {
        narrator.say(ListingLine::SwapDown, sentence)
    }
}

/// If this event ends a sift, returns a sentence on what the sift leaves out of order, or on the subtree that it has
/// made a heap. Otherwise it returns an empty text.
pub fn outcome_of_sift(narrator: &HeapNarrator, event: Event) -> Sentence {
    let index = match event {
        Event::AtRoot => 0,
        Event::AtLeaf { index }
        | Event::Deeper { index, goes_on: false, .. }
        | Event::CompareWithParent { index, will_swap: false, .. }
        | Event::CompareWithChild { index, will_swap: false, .. } => index as usize,
        _ => return Sentence::default(),
    };
    let broken = [index, 2 * index + 1, 2 * index + 2].into_iter().find(|&child| narrator.snapshot.is_broken(child));
    match (broken, narrator.snapshot.unbuilt().filter(|&top| narrator.snapshot.is_known_heap(top))) {
        (Some(child), _) => sentence!(" That leaves {}, out of order.", narrator.above(child)),
        (None, Some(0)) => " The whole tree is a heap now.".into(),
        (None, Some(top)) => sentence!(" The subtree at index {} is a heap now.", narrator.convention.shown_index(top)),
        (None, None) => Sentence::default(),
    }
}
