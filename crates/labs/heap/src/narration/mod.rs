//! The sentence of each step.

mod commands;
mod ends;
mod moment;
mod sifts;

use super::event::Event;
use super::form::{OPS, SLOTS};
use super::listing::Line;
use super::run::Run;
use faultline_core::run::Narration;
use moment::Moment;

pub fn narrate(run: &Run, step: usize) -> Narration {
    let instance = &run.history.instance;
    let now = &Moment { run, instance, convention: instance.convention, snapshot: run.at(step) };
    let Some(event) = run.steps.event(step) else { return Narration::new(1, ends::start(now)) };
    let mut narration = tell(now, event);
    narration.sentence += &sifts::outcome_of_sift(now, event);
    match (instance.single_erase(), now.snapshot.commands().len().checked_sub(1)) {
        (Some(slot), _) => narration.about(SLOTS.key, slot),
        (None, Some(index)) if event != Event::Done => narration.about(OPS.key, index),
        _ => narration,
    }
}

fn tell(now: &Moment, event: Event) -> Narration {
    match event {
        Event::Push { slot } => commands::push(now, slot),
        Event::Update { slot } => commands::update(now, slot),
        Event::Take { slot } => commands::take(now, slot),
        Event::WasLast => commands::was_last(now),
        Event::Fill { slot } => commands::fill(now, slot),
        Event::Build { parents } => commands::build(now, parents),
        Event::Turn { slot } => commands::turn(now, slot),
        Event::Retire => commands::retire(now),
        Event::Sorted { left } => commands::sorted(now, left),
        Event::Direction { slot, up } => sifts::direction(now, slot, up),
        Event::CompareWithParent { slot, swaps, will_swap } => sifts::rise(now, slot, swaps, will_swap),
        Event::AtRoot => sifts::at_root(now),
        Event::PickChild { slot, right } => sifts::pick(now, slot, right),
        Event::CompareWithChild { slot, child, swaps, will_swap } => sifts::sink(now, slot, child, swaps, will_swap),
        Event::AtLeaf { slot } => sifts::at_leaf(now, slot),
        Event::Deeper { slot, swaps, goes_on } => sifts::deeper(now, slot, swaps, goes_on),
        Event::Swap { from, to, up } => sifts::swap(now, from, to, up),
        Event::Done => now.say(Line::Done, ends::done(now)),
    }
}
