//! The steps that are an operation's own, as against those of its sifts.

use super::moment::Moment;
use crate::conditions;
use crate::instance::Command;
use crate::listing::Line;
use faultline_base::words::{count, strong};
use faultline_core::run::Narration;

pub fn push(now: &Moment, slot: u32) -> Narration {
    let (who, index) = (now.who(slot), now.index(slot));
    let next = if slot > 0 { "It may have to sift up, towards the root." } else { "It is the only element." };
    now.say(Line::Push, format!("We insert {who} at the end of the array, at index {index}. {next}"))
}

pub fn update(now: &Moment, slot: u32) -> Narration {
    let (index, old, new) = (now.index(slot), now.instance.key(now.old()), now.who(slot));
    let sentence = format!("We change the key at index {index} from {old} to {new}. It may be out of order now.");
    now.say(Line::Update, sentence)
}

pub fn take(now: &Moment, slot: u32) -> Narration {
    let (who, index, order) = (now.named(now.old()), now.index(slot), now.convention.order);
    let is_pop = matches!(now.snapshot.command(), Some((Command::Pop, _)));
    let sentence = match now.snapshot.pops().last().and_then(|pop| pop.passed_over) {
        _ if !is_pop => format!("We delete {who}, which leaves a hole at index {index}."),
        Some(other) => format!(
            "We extract the root, {who}. But {} is {} and is still in the heap: it should have come first.",
            now.named(other),
            order.comparative()
        ),
        None => format!(
            "We extract the root, {who}, which has the {} key. That leaves a hole at index {index}.",
            order.superlative()
        ),
    };
    now.say(Line::Take, sentence)
}

pub fn was_last(now: &Moment) -> Narration {
    now.say(Line::WasLast, "That was the last element, so the array just gets shorter. Nothing has to move.")
}

pub fn fill(now: &Moment, slot: u32) -> Narration {
    let (who, index) = (now.who(slot), now.index(slot));
    let sentence = format!("The last element, {who}, fills the hole at index {index}. It may be out of order there.");
    now.say(Line::Fill, sentence)
}

/// `parents` is how many slots the code takes to have children.
pub fn build(now: &Moment, parents: u32) -> Narration {
    let call = conditions::first(now.snapshot.size());
    let fact = match now.snapshot.size() as u32 / 2 {
        0 => "No element has a child".into(),
        truly => format!("Each leaf is a heap by itself. The last parent is {}", now.who(truly - 1)),
    };
    let decision = match parents {
        0 => "the build has nothing to do".into(),
        _ => format!("the build works from index {} back to the root", now.index(parents - 1)),
    };
    now.say(Line::Build, format!("{fact}{} {decision}.", now.run.code.connective(call))).asking(call)
}

pub fn turn(now: &Moment, slot: u32) -> Narration {
    let (who, index, left) = (now.who(slot), now.index(slot), 2 * slot as usize + 1);
    let children = left..now.snapshot.size().min(left + 2);
    let below = match children.len() {
        0 => "It is a leaf.",
        _ if !children.clone().all(|child| now.snapshot.is_known_heap(child)) => "It may have to sift down.",
        1 => "Its child is a heap already, so only this element can be out of order.",
        _ => "Both subtrees under it are heaps already, so only this element can be out of order.",
    };
    now.say(Line::BuildSifts, format!("Next is {who}, at index {index}. {below}"))
}

pub fn retire(now: &Moment) -> Narration {
    let size = now.snapshot.size();
    let (root, index) = (now.who(size as u32), now.index(size as u32));
    let swap = match size {
        0 => format!("The root, {root}, is all that is left, and swaps with itself."),
        _ => format!("The root, {root}, swaps with the heap’s last element, {}.", now.who(0)),
    };
    let sentence = format!("{swap} The {} now starts at index {index}.", strong("sorted part"));
    now.say(Line::Sort, sentence).asking(conditions::more(size + 1))
}

pub fn sorted(now: &Moment, left: u32) -> Narration {
    let call = conditions::more(left as usize);
    let fact = match left {
        0 => "The heap is empty".into(),
        1 => format!("Only {} is left in the heap", now.who(0)),
        _ => format!("The heap still has {}", count(left, "element")),
    };
    now.say(Line::Sort, format!("{fact}{} the sort ends.", now.run.code.connective(call))).asking(call)
}
