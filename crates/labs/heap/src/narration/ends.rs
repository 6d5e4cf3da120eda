//! The sentences for the first step and the last.

use super::narrator::HeapNarrator;
use crate::checks::earlier_disorder;
use crate::instance::Command;
use faultline_base::words::{count, strong};

pub fn start(narrator: &HeapNarrator) -> String {
    let instance = narrator.instance;
    let order = narrator.convention.order;
    let heap = order.heap_name();
    let size = instance.array.len();
    let disorders = (1..size).filter(|&index| narrator.snapshot.is_out_of_order(index));
    let state = match if instance.starts_with_a_build() { disorders.count() } else { 0 } {
        _ if size == 0 => {
            format!("This {heap} is empty. It should always keep its {} key on top.", order.superlative())
        }
        0 => {
            format!("In this {heap} of {}, no key is {} than its parent.", count(size, "element"), order.comparative())
        }
        1 => format!("This array is not a {heap}: one key is {} than its parent.", order.comparative()),
        keys => format!(
            "This array is not a {heap}: {} are {} than their parents.",
            count(keys, "key"),
            order.comparative()
        ),
    };
    let plan = match (instance.single_delete(), &instance.commands[..]) {
        (Some(index), _) => {
            format!("We will delete {}, at index {}.", narrator.who(index as u32), narrator.shown_index(index as u32))
        }
        (_, []) => "Choose an operation to run on it.".into(),
        (_, [Command::Build, Command::Sort]) => {
            format!("Heapsort will {} a heap, then {} it.", strong("build"), strong("sort"))
        }
        (_, [Command::Build, ..]) => {
            format!("A {} makes a heap of any array, from the bottom up.", strong("build"))
        }
        (_, [Command::Sort]) => format!("We will {} it, by taking out the root again and again.", strong("sort")),
        (_, commands) => format!("We will run {}.", strong(count(commands.len(), "operation"))),
    };
    format!("{state} {plan}")
}

pub fn done(narrator: &HeapNarrator) -> String {
    harm(narrator).unwrap_or_else(|| success(narrator))
}

fn harm(narrator: &HeapNarrator) -> Option<String> {
    let snapshot = &narrator.snapshot;
    if let Some(index) = snapshot.sorted_part().find(|&index| snapshot.is_missorted(index)) {
        let (first, second) = (narrator.who(index as u32), narrator.who(index as u32 + 1));
        return Some(format!("Done, but {}: {first} stands before {second}.", strong("the array is not sorted")));
    }
    if let Some(disorder) = earlier_disorder(snapshot) {
        let harm = snapshot.wrong_extracts().first().and_then(|extraction| {
            Some(format!(
                " Later, {} was extracted before {}.",
                narrator.named(extraction.node),
                narrator.named(extraction.passed_over?)
            ))
        });
        return Some(format!("Done, but {} {disorder}.{}", strong("the heap order broke"), harm.unwrap_or_default()));
    }
    let child = (1..snapshot.size()).find(|&child| snapshot.is_out_of_order(child))?;
    Some(format!(
        "Done, but {}: it has {}. Elements may now be extracted in the wrong order.",
        strong("this is no longer a heap"),
        narrator.above(child)
    ))
}

fn success(narrator: &HeapNarrator) -> String {
    let instance = narrator.instance;
    let order = narrator.convention.order;
    let heap = match narrator.snapshot.size() {
        0 => "an empty heap".into(),
        size => format!("a valid {} of {}", order.heap_name(), count(size, "element")),
    };
    let tally = narrator.run.tally(narrator.snapshot.step);
    let cost = format!("{} and {}", count(tally.comparisons, "comparison"), count(tally.swaps, "swap"));
    match &instance.commands[..] {
        _ if !instance.is_script => {
            format!("Done. {} is deleted, and what is left is {heap}.", narrator.named(narrator.old()))
        }
        [] => format!("There is no operation to run yet. This is {heap}."),
        [.., Command::Sort] => format!(
            "Done, after {cost}. The array is sorted, {} key first, since a {} gives up its {} keys first.",
            order.other().superlative(),
            order.heap_name(),
            order.superlative()
        ),
        [Command::Build] => format!("Done. With {cost}, the build has made {heap}."),
        _ if instance.kinds.extracts => {
            format!("Done. Every extract took the {} key, and what is left is {heap}.", order.superlative())
        }
        _ => format!("All operations are done, and the result is {heap}."),
    }
}
