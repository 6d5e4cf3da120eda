//! The steps that are an operation's own, as against those of its sifts.

use super::Narrator;
use crate::base::words::{count, strong};
use crate::labs::heap::conditions;
use crate::labs::heap::instance::Command;
use crate::labs::heap::listing::Line;
use crate::run::Narration;

impl Narrator<'_> {
    pub(super) fn push(&self, slot: u32) -> Narration {
        let (who, index) = (self.who(slot), self.index(slot));
        let next = if slot > 0 { "It may have to sift up, towards the root." } else { "It is the only element." };
        self.say(Line::Push, format!("We insert {who} at the end of the array, at index {index}. {next}"))
    }

    pub(super) fn update(&self, slot: u32) -> Narration {
        let (index, old, new) = (self.index(slot), self.instance.key(self.old()), self.who(slot));
        let sentence = format!("We change the key at index {index} from {old} to {new}. It may be out of order now.");
        self.say(Line::Update, sentence)
    }

    pub(super) fn take(&self, slot: u32) -> Narration {
        let (who, index, order) = (self.named(self.old()), self.index(slot), self.convention.order);
        let is_pop = matches!(self.snapshot.command(), Some((Command::Pop, _)));
        let sentence = match self.snapshot.pops().last().and_then(|pop| pop.passed_over) {
            _ if !is_pop => format!("We delete {who}, which leaves a hole at index {index}."),
            Some(other) => format!(
                "We extract the root, {who}. But {} is {} and is still in the heap: it should have come first.",
                self.named(other),
                order.comparative()
            ),
            None => format!(
                "We extract the root, {who}, which has the {} key. That leaves a hole at index {index}.",
                order.superlative()
            ),
        };
        self.say(Line::Take, sentence)
    }

    pub(super) fn was_last(&self) -> Narration {
        self.say(Line::WasLast, "That was the last element, so the array just gets shorter. Nothing has to move.")
    }

    pub(super) fn fill(&self, slot: u32) -> Narration {
        let (who, index) = (self.who(slot), self.index(slot));
        let sentence =
            format!("The last element, {who}, fills the hole at index {index}. It may be out of order there.");
        self.say(Line::Fill, sentence)
    }

    /// `parents` is how many slots the code takes to have children.
    pub(super) fn build(&self, parents: u32) -> Narration {
        let call = conditions::first(self.snapshot.size());
        let fact = match self.snapshot.size() as u32 / 2 {
            0 => "No element has a child".into(),
            truly => format!("Each leaf is a heap by itself. The last parent is {}", self.who(truly - 1)),
        };
        let decision = match parents {
            0 => "the build has nothing to do".into(),
            _ => format!("the build works from index {} back to the root", self.index(parents - 1)),
        };
        self.say(Line::Build, format!("{fact}{} {decision}.", self.run.rules.connective(call))).asking(call)
    }

    pub(super) fn turn(&self, slot: u32) -> Narration {
        let (who, index, left) = (self.who(slot), self.index(slot), 2 * slot as usize + 1);
        let children = left..self.snapshot.size().min(left + 2);
        let below = match children.len() {
            0 => "It is a leaf.",
            _ if !children.clone().all(|child| self.snapshot.is_known_heap(child)) => "It may have to sift down.",
            1 => "Its child is a heap already, so only this element can be out of order.",
            _ => "Both subtrees under it are heaps already, so only this element can be out of order.",
        };
        self.say(Line::BuildSifts, format!("Next is {who}, at index {index}. {below}"))
    }

    pub(super) fn retire(&self) -> Narration {
        let size = self.snapshot.size();
        let (root, index) = (self.who(size as u32), self.index(size as u32));
        let swap = match size {
            0 => format!("The root, {root}, is all that is left, and swaps with itself."),
            _ => format!("The root, {root}, swaps with the heap’s last element, {}.", self.who(0)),
        };
        let sentence = format!("{swap} The {} now starts at index {index}.", strong("sorted part"));
        self.say(Line::Retire, sentence)
    }

    pub(super) fn sorted(&self, left: u32) -> Narration {
        let call = conditions::more(left as usize);
        let fact = match left {
            0 => "The heap is empty".into(),
            1 => format!("Only {} is left in the heap", self.who(0)),
            _ => format!("The heap still has {}", count(left, "element")),
        };
        self.say(Line::Sort, format!("{fact}{} the sort ends.", self.run.rules.connective(call))).asking(call)
    }
}
