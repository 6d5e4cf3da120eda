//! The sentences for the first step and the last.

use super::narrator::HeapNarrator;
use crate::checks::earlier_disorder;
use crate::instance::Command;
use faultline_base::sentence::strong;
use faultline_base::words::count;
use faultline_base::{Sentence, sentence};

pub fn start(narrator: &HeapNarrator) -> Sentence {
    let instance = narrator.instance;
    let order = narrator.convention.order;
    let heap = order.heap_name();
    let size = instance.array.len();
    let disorders = (1..size).filter(|&index| narrator.snapshot.is_out_of_order(index));
    let state = match if instance.starts_with_a_build() { disorders.count() } else { 0 } {
        _ if size == 0 => {
            sentence!("This {heap} is empty. It should always keep its {} key on top.", order.superlative())
        }
        0 => {
            sentence!(
                "In this {heap} of {}, no key is {} than its parent.",
                count(size, "element"),
                order.comparative()
            )
        }
        1 => sentence!("This array is not a {heap}: one key is {} than its parent.", order.comparative()),
        keys => sentence!(
            "This array is not a {heap}: {} are {} than their parents.",
            count(keys, "key"),
            order.comparative()
        ),
    };
    let plan = match (instance.single_delete(), &instance.commands[..]) {
        (Some(index), _) => {
            sentence!("We will delete {}, at index {}.", narrator.who(index as u32), narrator.shown_index(index as u32))
        }
        (_, []) => "Choose an operation to run on it.".into(),
        (_, [Command::Build, Command::Sort]) => {
            sentence!("Heapsort will {} a heap, then {} it.", strong("build"), strong("sort"))
        }
        (_, [Command::Build, ..]) => {
            sentence!("A {} makes a heap of any array, from the bottom up.", strong("build"))
        }
        (_, [Command::Sort]) => sentence!("We will {} it, by taking out the root again and again.", strong("sort")),
        (_, commands) => sentence!("We will run {}.", strong(count(commands.len(), "operation"))),
    };
    sentence!("{state} {plan}")
}

pub fn done(narrator: &HeapNarrator) -> Sentence {
    harm(narrator).unwrap_or_else(|| success(narrator))
}

fn harm(narrator: &HeapNarrator) -> Option<Sentence> {
    let snapshot = &narrator.snapshot;
    if let Some(index) = snapshot.sorted_part().find(|&index| snapshot.is_missorted(index)) {
        let (first, second) = (narrator.who(index as u32), narrator.who(index as u32 + 1));
        return Some(sentence!("Done, but {}: {first} stands before {second}.", strong("the array is not sorted")));
    }
    if let Some(disorder) = earlier_disorder(snapshot) {
        let harm = snapshot.wrong_extracts().first().and_then(|extraction| {
            Some(sentence!(
                " Later, {} was extracted before {}.",
                narrator.named(extraction.node),
                narrator.named(extraction.passed_over?)
            ))
        });
        return Some(sentence!("Done, but {} {disorder}.{}", strong("the heap order broke"), harm.unwrap_or_default()));
    }
    let child = (1..snapshot.size()).find(|&child| snapshot.is_out_of_order(child))?;
    Some(sentence!(
        "Done, but {}: it has {}. Elements may now be extracted in the wrong order.",
        strong("this is no longer a heap"),
        narrator.above(child)
    ))
}

fn success(narrator: &HeapNarrator) -> Sentence {
    let instance = narrator.instance;
    let order = narrator.convention.order;
    let heap = match narrator.snapshot.size() {
        0 => "an empty heap".into(),
        size => sentence!("a valid {} of {}", order.heap_name(), count(size, "element")),
    };
    let tally = narrator.run.tally(narrator.snapshot.step);
    let cost = sentence!("{} and {}", count(tally.comparisons, "comparison"), count(tally.swaps, "swap"));
    match &instance.commands[..] {
        _ if !instance.is_script => {
            sentence!("Done. {} is deleted, and what is left is {heap}.", narrator.named(narrator.old()))
        }
        [] => sentence!("There is no operation to run yet. This is {heap}."),
        [.., Command::Sort] => sentence!(
            "Done, after {cost}. The array is sorted, {} key first, since each round moved the {}’s {} key behind the others.",
            order.other().superlative(),
            order.heap_name(),
            order.superlative()
        ),
        [Command::Build] => sentence!("Done. With {cost}, the build has made {heap}."),
        _ if instance.kinds.extracts => {
            sentence!("Done. Every extract took the {} key, and what is left is {heap}.", order.superlative())
        }
        _ => sentence!("All operations are done, and the result is {heap}."),
    }
}
