//! The steps of sifting up and down.

use super::moment::Moment;
use crate::conditions;
use crate::event::Event;
use crate::listing::Line;
use crate::order::true_parent;
use faultline_base::words::{relation, strong};
use faultline_core::run::Narration;

const AGAINST: [&str; 3] = ["smaller than", "equal to", "larger than"];

/// The parent by the rules, if there is one.
fn parent(now: &Moment, slot: u32) -> Option<u32> {
    now.run.parent(slot as usize, now.snapshot.size()).map(|parent| parent as u32)
}

fn parent_key(now: &Moment, slot: u32) -> Option<f64> {
    parent(now, slot).map(|parent| now.at(parent).key)
}

/// How the element compares with its parent.
fn against_parent(now: &Moment, slot: u32) -> String {
    let who = now.who(slot);
    match parent(now, slot) {
        None if slot == 0 => format!("{who} is at the root and has no parent"),
        None => format!("{who} is at index {}, whose parent this code cannot find", now.index(slot)),
        Some(parent) => {
            let is_true = parent as usize == true_parent(slot as usize);
            let other = now.who(parent);
            let other = if is_true {
                format!("its parent {other}")
            } else {
                format!("{other}, which this code mistakes for its parent")
            };
            format!("{who} is {} {other}", relation(now.at(slot).key, now.at(parent).key, AGAINST))
        }
    }
}

pub fn direction(now: &Moment, slot: u32, up: bool) -> Narration {
    let (key, size) = (now.at(slot).key, now.snapshot.extent());
    let call = conditions::up(now.convention, slot as usize, key, parent_key(now, slot), now.old().key, size);
    let decision = match (up, now.run.code.is_right_on(call)) {
        (true, true) => format!("it sifts {}, towards the root", strong("up")),
        (true, false) => format!("it tries to sift {}", strong("up")),
        (false, true) => format!("it can only sift {}, away from the root", strong("down")),
        (false, false) => format!("it tries to sift {}", strong("down")),
    };
    let sentence = format!("{}{} {decision}.", against_parent(now, slot), now.run.code.connective(call));
    now.say(Line::Choose, sentence).asking(call)
}

pub fn rise(now: &Moment, slot: u32, swaps: u32, will_swap: bool) -> Narration {
    let call = conditions::rise(now.convention, slot as usize, now.at(slot).key, parent_key(now, slot), swaps);
    let decision = if will_swap { "they will swap" } else { "it stays where it is" };
    let sentence = format!("Sifting up: {}{} {decision}.", against_parent(now, slot), now.run.code.connective(call));
    now.say(Line::Rise, sentence).asking(call)
}

pub fn at_root(now: &Moment) -> Narration {
    now.say(Line::Rise, format!("{} is at the root, so it cannot sift up any further.", now.who(0)))
}

pub fn pick(now: &Moment, slot: u32, takes_right: bool) -> Narration {
    let (left, right) = (now.at(2 * slot + 1), now.at(2 * slot + 2));
    let call = conditions::right(left.key, right.key);
    let sentence = format!(
        "The right child {} is {} the left child {}{} {} will be compared with the {} child.",
        now.named(right),
        relation(right.key, left.key, AGAINST),
        now.named(left),
        now.run.code.connective(call),
        now.who(slot),
        if takes_right { "right" } else { "left" }
    );
    now.say(Line::Pick, sentence).asking(call)
}

pub fn sink(now: &Moment, slot: u32, child: u32, swaps: u32, will_swap: bool) -> Narration {
    let call = conditions::sink(now.convention, slot as usize, now.at(slot).key, now.at(child).key, swaps);
    let sentence = format!(
        "Sifting down: {} is {} its child {}{} {}.",
        now.who(slot),
        relation(now.at(slot).key, now.at(child).key, AGAINST),
        now.who(child),
        now.run.code.connective(call),
        if will_swap { "they will swap" } else { "it stays where it is" }
    );
    now.say(Line::SwapDown, sentence).asking(call)
}

pub fn at_leaf(now: &Moment, slot: u32) -> Narration {
    let children = if now.snapshot.sorted_part().is_empty() { "children" } else { "children in the heap" };
    now.say(Line::Sink, format!("{} has no {children}, so it cannot sift down any further.", now.who(slot)))
}

pub fn deeper(now: &Moment, slot: u32, swaps: u32, goes_on: bool) -> Narration {
    let size = now.snapshot.size();
    let call = conditions::deeper(now.convention, slot as usize, size, swaps);
    let fact = if 2 * slot as usize + 1 < size { "has a child here too" } else { "has no children" };
    let decision = if goes_on { "goes on" } else { "stops" };
    let sentence = format!("{} {fact}{} it {decision} sifting down.", now.who(slot), now.run.code.connective(call));
    now.say(Line::BuildSifts, sentence).asking(call)
}

pub fn swap(now: &Moment, from: u32, to: u32, up: bool) -> Narration {
    let (who, old, new) = (now.who(to), now.index(from), now.index(to));
    let sentence = match to.cmp(&from) {
        std::cmp::Ordering::Equal => format!("{who} swaps with itself, and stays at index {new}."),
        order => {
            let way = if order.is_lt() { "up" } else { "down" };
            format!("{who} swaps with {}, and moves {way} from index {old} to index {new}.", now.who(from))
        }
    };
    if up {
        now.say(Line::SwapUp, sentence).asking(conditions::parent(now.convention, from as usize))
    } else {
        now.say(Line::SwapDown, sentence)
    }
}

/// Where a sift stops: a sentence on what it leaves out of order there, or on the subtree that it has built.
pub fn outcome_of_sift(now: &Moment, event: Event) -> String {
    let slot = match event {
        Event::AtRoot => 0,
        Event::AtLeaf { slot }
        | Event::Deeper { slot, goes_on: false, .. }
        | Event::CompareWithParent { slot, will_swap: false, .. }
        | Event::CompareWithChild { slot, will_swap: false, .. } => slot as usize,
        _ => return String::new(),
    };
    let broken = [slot, 2 * slot + 1, 2 * slot + 2].into_iter().find(|&child| now.snapshot.is_broken(child));
    match (broken, now.snapshot.unbuilt().filter(|&top| now.snapshot.is_known_heap(top))) {
        (Some(child), _) => format!(" That leaves {}, out of order.", now.above(child)),
        (None, Some(0)) => " The whole tree is a heap now.".into(),
        (None, Some(top)) => format!(" The subtree at index {} is a heap now.", now.convention.index(top)),
        (None, None) => String::new(),
    }
}
