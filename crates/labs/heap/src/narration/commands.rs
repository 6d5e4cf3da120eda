//! The sentences for the steps that belong to an operation itself. Those of its sifts are in `sifts.rs`.

use super::narrator::HeapNarrator;
use crate::conditions;
use crate::instance::Command;
use crate::listing::ListingLine;
use faultline_base::sentence;
use faultline_base::sentence::strong;
use faultline_base::words::count;
use faultline_core::run::Narration;

pub fn insert(narrator: &HeapNarrator, index: u32) -> Narration {
    let who = narrator.who(index);
    let shown_index = narrator.shown_index(index);
    let next = if index > 0 { "It may have to sift up, towards the root." } else { "It is the only element." };
    narrator
        .say(ListingLine::Insert, sentence!("We insert {who} at the end of the array, at index {shown_index}. {next}"))
}

pub fn change_key(narrator: &HeapNarrator, index: u32) -> Narration {
    let shown_index = narrator.shown_index(index);
    let old = narrator.instance.key(narrator.old());
    let new = narrator.who(index);
    let sentence =
        sentence!("We change the key at index {shown_index} from {old} to {new}. It may be out of order now.");
    narrator.say(ListingLine::ChangeKey, sentence)
}

pub fn remove(narrator: &HeapNarrator, index: u32) -> Narration {
    let who = narrator.named(narrator.old());
    let shown_index = narrator.shown_index(index);
    let order = narrator.convention.order;
    let is_extract = matches!(narrator.snapshot.command(), Some((Command::Extract, _)));
    let sentence = match narrator.snapshot.extracts().last().and_then(|extraction| extraction.passed_over) {
        _ if !is_extract => sentence!("We delete {who}, which leaves a hole at index {shown_index}."),
        Some(other) => sentence!(
            "We extract the root, {who}. But {} is {} and is still in the heap: it should have come first.",
            narrator.named(other),
            order.comparative()
        ),
        None => sentence!(
            "We extract the root, {who}, which has the {} key. That leaves a hole at index {shown_index}.",
            order.superlative()
        ),
    };
    narrator.say(if is_extract { ListingLine::Extract } else { ListingLine::Remove }, sentence)
}

pub fn replace(narrator: &HeapNarrator, was_compared: bool) -> Narration {
    let (old, new) = (narrator.named(narrator.old()), narrator.who(0));
    if !was_compared {
        let sentence = sentence!("We extract the root, {old}, and put {new} in its place. It may have to sift down.");
        return narrator.say(ListingLine::Replace, sentence);
    }
    let comparative = narrator.convention.order.comparative();
    let sentence =
        sentence!("The root, {old}, is {comparative} than the new key, so we extract it and put {new} in its place.");
    narrator.say(ListingLine::PushPopReplaces, sentence)
}

pub fn hand_back(narrator: &HeapNarrator, was_compared: bool) -> Narration {
    let new = narrator.named(narrator.old());
    let reason = match was_compared {
        true => {
            sentence!("The root, {}, is not {} than {new}", narrator.who(0), narrator.convention.order.comparative())
        }
        false => "The heap is empty".into(),
    };
    narrator
        .say(ListingLine::PushPop, sentence!("{reason}. So {new} is extracted at once, and the heap stays as it is."))
}

pub fn was_last(narrator: &HeapNarrator) -> Narration {
    narrator
        .say(ListingLine::WasLast, "That was the last element, so the array just gets shorter. Nothing has to move.")
}

pub fn fill(narrator: &HeapNarrator, index: u32) -> Narration {
    let who = narrator.who(index);
    let shown_index = narrator.shown_index(index);
    let sentence =
        sentence!("The last element, {who}, fills the hole at index {shown_index}. It may be out of order there.");
    narrator.say(ListingLine::Fill, sentence)
}

/// Narrates the start of a build. `parents` is the number of elements that the code takes to have children.
pub fn build(narrator: &HeapNarrator, parents: u32) -> Narration {
    let call = conditions::first(narrator.snapshot.size());
    let fact = match narrator.snapshot.size() as u32 / 2 {
        0 => "No element has a child".into(),
        truly => sentence!("Each leaf is a heap by itself. The last parent is {}", narrator.who(truly - 1)),
    };
    let decision = match parents {
        0 => "the build has nothing to do".into(),
        _ => sentence!("the build works from index {} back to the root", narrator.shown_index(parents - 1)),
    };
    narrator.say(ListingLine::Build, sentence!("{fact}{} {decision}.", narrator.run.code.connective(call))).asking(call)
}

pub fn turn(narrator: &HeapNarrator, index: u32) -> Narration {
    let who = narrator.who(index);
    let shown_index = narrator.shown_index(index);
    let left = 2 * index as usize + 1;
    let children = left..narrator.snapshot.size().min(left + 2);
    let below = match children.len() {
        0 => "It is a leaf.",
        _ if !children.clone().all(|child| narrator.snapshot.is_known_heap(child)) => "It may have to sift down.",
        1 => "The subtree under it is a heap already, so only this element can be out of order.",
        _ => "Both subtrees under it are heaps already, so only this element can be out of order.",
    };
    narrator.say(ListingLine::BuildSifts, sentence!("Next is {who}, at index {shown_index}. {below}"))
}

pub fn swap_out_root(narrator: &HeapNarrator) -> Narration {
    let size = narrator.snapshot.size();
    let root = narrator.who(size as u32);
    let shown_index = narrator.shown_index(size as u32);
    let swap = match size {
        0 => sentence!("The root, {root}, is all that is left, and swaps with itself."),
        _ => sentence!("The root, {root}, swaps with the heap’s last element, {}.", narrator.who(0)),
    };
    let sentence = sentence!("{swap} The {} now starts at index {shown_index}.", strong("sorted part"));
    narrator.say(ListingLine::Sort, sentence).asking(conditions::more(size + 1))
}

pub fn sorted(narrator: &HeapNarrator, left: u32) -> Narration {
    let call = conditions::more(left as usize);
    let fact = match left {
        0 => "The heap is empty".into(),
        1 => sentence!("The heap has only one element left, {}", narrator.who(0)),
        _ => sentence!("The heap still has {}", count(left, "element")),
    };
    narrator
        .say(ListingLine::Sort, sentence!("{fact}{} the sort ends.", narrator.run.code.connective(call)))
        .asking(call)
}
