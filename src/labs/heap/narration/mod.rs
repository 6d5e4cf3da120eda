//! The sentence of each step.

mod commands;
mod ends;
mod sifts;

use super::convention::Convention;
use super::event::Event;
use super::form::{OPS, SLOTS};
use super::instance::{Instance, Node, true_parent};
use super::listing::Line;
use super::run::Run;
use super::snapshot::Snapshot;
use crate::base::words::item;
use crate::run::Narration;

struct Narrator<'a> {
    run: &'a Run,
    instance: &'a Instance,
    convention: Convention,
    snapshot: Snapshot<'a>,
}

pub fn narrate(run: &Run, step: usize) -> Narration {
    let instance = &run.history.instance;
    let narrator = Narrator { run, instance, convention: instance.convention, snapshot: run.at(step) };
    let Some(event) = run.steps.event(step) else { return Narration::new(1, narrator.start()) };
    let mut narration = narrator.tell(event);
    narration.sentence += &narrator.outcome_of_sift(event);
    match (instance.single_erase(), narrator.snapshot.commands().len().checked_sub(1)) {
        (Some(slot), _) => narration.about(SLOTS.key, slot),
        (None, Some(index)) if event != Event::Done => narration.about(OPS.key, index),
        _ => narration,
    }
}

impl Narrator<'_> {
    fn tell(&self, event: Event) -> Narration {
        match event {
            Event::Push { slot } => self.push(slot),
            Event::Update { slot } => self.update(slot),
            Event::Take { slot } => self.take(slot),
            Event::WasLast => self.was_last(),
            Event::Fill { slot } => self.fill(slot),
            Event::Build { parents } => self.build(parents),
            Event::Turn { slot } => self.turn(slot),
            Event::Retire => self.retire(),
            Event::Sorted { left } => self.sorted(left),
            Event::Direction { slot, up } => self.direction(slot, up),
            Event::CompareWithParent { slot, swaps, will_swap } => self.rise(slot, swaps, will_swap),
            Event::AtRoot => self.at_root(),
            Event::PickChild { slot, right } => self.pick(slot, right),
            Event::CompareWithChild { slot, child, swaps, will_swap } => self.sink(slot, child, swaps, will_swap),
            Event::AtLeaf { slot } => self.at_leaf(slot),
            Event::NoDeeper { slot, swaps } => self.no_deeper(slot, swaps),
            Event::Swap { from, to, up } => self.swap(from, to, up),
            Event::Done => self.say(Line::Done, self.done()),
        }
    }

    fn say(&self, line: Line, sentence: impl Into<String>) -> Narration {
        Narration::new(line.number(self.instance), sentence)
    }

    fn at(&self, slot: u32) -> Node {
        self.snapshot.node(slot as usize).unwrap_or(Node { id: 0, key: f64::NAN })
    }

    fn index(&self, slot: u32) -> usize {
        self.convention.index(slot as usize)
    }

    fn key(&self, node: Node) -> String {
        item(&self.instance.name(node.id).token(), self.instance.key(node))
    }

    fn named(&self, node: Node) -> String {
        self.key(node) + &self.instance.tag_after_key(node)
    }

    fn who(&self, slot: u32) -> String {
        self.named(self.at(slot))
    }

    /// The element that the present command took out, or as it was before its key changed.
    fn old(&self) -> Node {
        self.snapshot.command().and_then(|(_, start)| start.old).unwrap_or(self.at(0))
    }

    /// "5 above 4", for a child and its true parent.
    fn above(&self, child: usize) -> String {
        format!("{} above {}", self.key(self.at(true_parent(child) as u32)), self.key(self.at(child as u32)))
    }
}
