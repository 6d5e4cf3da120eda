//! The sentence of each step.

mod commands;
mod ends;
mod narrator;
mod sifts;

use super::event::Event;
use super::run::HeapRecording;
use super::schema::{ELEMENTS, OPS};
use faultline_core::run::Narration;
use narrator::HeapNarrator;

pub fn narrate(run: &HeapRecording, step: usize) -> Narration {
    let instance = &run.history.instance;
    let narrator = &HeapNarrator { run, instance, convention: instance.convention, snapshot: run.at(step) };
    let Some(event) = run.steps.event(step) else { return Narration::new(1, ends::start(narrator)) };
    let mut narration = tell(narrator, event);
    narration.sentence += &sifts::outcome_of_sift(narrator, event);
    match (instance.single_delete(), narrator.snapshot.commands().len().checked_sub(1)) {
        (Some(index), _) => narration.about(ELEMENTS.key, index),
        (None, Some(index)) if event != Event::Done => narration.about(OPS.key, index),
        _ => narration,
    }
}

fn tell(narrator: &HeapNarrator, event: Event) -> Narration {
    match event {
        Event::Insert { index } => commands::insert(narrator, index),
        Event::ChangeKey { index } => commands::change_key(narrator, index),
        Event::Remove { index } => commands::remove(narrator, index),
        Event::Replace { was_compared } => commands::replace(narrator, was_compared),
        Event::HandBack { was_compared } => commands::hand_back(narrator, was_compared),
        Event::WasLast => commands::was_last(narrator),
        Event::Fill { index } => commands::fill(narrator, index),
        Event::Build { parents } => commands::build(narrator, parents),
        Event::Turn { index } => commands::turn(narrator, index),
        Event::SwapOutRoot => commands::swap_out_root(narrator),
        Event::Sorted { left } => commands::sorted(narrator, left),
        Event::Direction { index, up } => sifts::direction(narrator, index, up),
        Event::CompareWithParent { index, swaps, will_swap } => sifts::rise(narrator, index, swaps, will_swap),
        Event::AtRoot => sifts::at_root(narrator),
        Event::PickChild { index, right } => sifts::pick(narrator, index, right),
        Event::CompareWithChild { index, child, swaps, will_swap } => {
            sifts::sink(narrator, index, child, swaps, will_swap)
        }
        Event::AtLeaf { index } => sifts::at_leaf(narrator, index),
        Event::Deeper { index, swaps, goes_on } => sifts::deeper(narrator, index, swaps, goes_on),
        Event::Swap { from, to, up } => sifts::swap(narrator, from, to, up),
        // The last step stays on the line of the one before it.
        Event::Done => {
            let before = narrator.snapshot.step.checked_sub(1).map_or(1, |step| narrate(narrator.run, step).line);
            Narration::new(before, ends::done(narrator))
        }
    }
}
