//! The steps of sifting up and down.

use super::Narrator;
use crate::base::words::{relation, strong};
use crate::labs::heap::conditions;
use crate::labs::heap::event::Event;
use crate::labs::heap::instance::true_parent;
use crate::labs::heap::listing::Line;
use crate::run::Narration;

const AGAINST: [&str; 3] = ["smaller than", "equal to", "larger than"];

impl Narrator<'_> {
    /// The parent by the rules, if there is one.
    fn parent(&self, slot: u32) -> Option<u32> {
        self.run.parent(slot as usize, self.snapshot.size()).map(|parent| parent as u32)
    }

    fn parent_key(&self, slot: u32) -> Option<f64> {
        self.parent(slot).map(|parent| self.at(parent).key)
    }

    /// How the element compares with its parent.
    fn against_parent(&self, slot: u32) -> String {
        let who = self.who(slot);
        match self.parent(slot) {
            None if slot == 0 => format!("{who} is at the root and has no parent"),
            None => format!("{who} is at index {}, whose parent this code cannot find", self.index(slot)),
            Some(parent) => {
                let is_true = parent as usize == true_parent(slot as usize);
                let other = self.who(parent);
                let other = if is_true {
                    format!("its parent {other}")
                } else {
                    format!("{other}, which this code mistakes for its parent")
                };
                format!("{who} is {} {other}", relation(self.at(slot).key, self.at(parent).key, AGAINST))
            }
        }
    }

    pub(super) fn direction(&self, slot: u32, up: bool) -> Narration {
        let (key, size) = (self.at(slot).key, self.snapshot.extent());
        let call = self.convention.up(slot as usize, key, self.parent_key(slot), self.old().key, size);
        let decision = match (up, self.run.rules.is_right_on(call)) {
            (true, true) => format!("it sifts {}, towards the root", strong("up")),
            (true, false) => format!("it tries to sift {}", strong("up")),
            (false, true) => format!("it can only sift {}, away from the root", strong("down")),
            (false, false) => format!("it tries to sift {}", strong("down")),
        };
        let sentence = format!("{}{} {decision}.", self.against_parent(slot), self.run.rules.connective(call));
        self.say(Line::Choose, sentence).asking(call)
    }

    pub(super) fn rise(&self, slot: u32, swaps: u32, will_swap: bool) -> Narration {
        let call = self.convention.rise(slot as usize, self.at(slot).key, self.parent_key(slot), swaps);
        let decision = if will_swap { "they will swap" } else { "it stays where it is" };
        let sentence =
            format!("Sifting up: {}{} {decision}.", self.against_parent(slot), self.run.rules.connective(call));
        self.say(Line::Rise, sentence).asking(call)
    }

    pub(super) fn at_root(&self) -> Narration {
        self.say(Line::Rise, format!("{} is at the root, so it cannot sift up any further.", self.who(0)))
    }

    pub(super) fn pick(&self, slot: u32, takes_right: bool) -> Narration {
        let (left, right) = (self.at(2 * slot + 1), self.at(2 * slot + 2));
        let call = conditions::right(left.key, right.key);
        let sentence = format!(
            "The right child {} is {} the left child {}{} {} will be compared with the {} child.",
            self.named(right),
            relation(right.key, left.key, AGAINST),
            self.named(left),
            self.run.rules.connective(call),
            self.who(slot),
            if takes_right { "right" } else { "left" }
        );
        self.say(Line::Pick, sentence).asking(call)
    }

    pub(super) fn sink(&self, slot: u32, child: u32, swaps: u32, will_swap: bool) -> Narration {
        let call = self.convention.sink(slot as usize, self.at(slot).key, self.at(child).key, swaps);
        let sentence = format!(
            "Sifting down: {} is {} its child {}{} {}.",
            self.who(slot),
            relation(self.at(slot).key, self.at(child).key, AGAINST),
            self.who(child),
            self.run.rules.connective(call),
            if will_swap { "they will swap" } else { "it stays where it is" }
        );
        self.say(Line::SwapDown, sentence).asking(call)
    }

    pub(super) fn at_leaf(&self, slot: u32) -> Narration {
        let children = if self.snapshot.sorted_part().is_empty() { "children" } else { "children in the heap" };
        self.say(Line::Sink, format!("{} has no {children}, so it cannot sift down any further.", self.who(slot)))
    }

    pub(super) fn no_deeper(&self, slot: u32, swaps: u32) -> Narration {
        let size = self.snapshot.size();
        let call = self.convention.deeper(slot as usize, size, swaps);
        let fact = if 2 * slot as usize + 1 < size { "has a child here too" } else { "has no children" };
        let sentence = format!("{} {fact}{} it stops sifting.", self.who(slot), self.run.rules.connective(call));
        self.say(Line::BuildSifts, sentence).asking(call)
    }

    pub(super) fn swap(&self, from: u32, to: u32, up: bool) -> Narration {
        let (who, old, new) = (self.who(to), self.index(from), self.index(to));
        let sentence = match to.cmp(&from) {
            std::cmp::Ordering::Equal => format!("{who} swaps with itself, and stays at index {new}."),
            order => {
                let way = if order.is_lt() { "up" } else { "down" };
                format!("{who} swaps with {}, and moves {way} from index {old} to index {new}.", self.who(from))
            }
        };
        if up {
            self.say(Line::SwapUp, sentence).asking(self.convention.parent(from as usize))
        } else {
            self.say(Line::SwapDown, sentence)
        }
    }

    /// Where a sift stops: a sentence on what it leaves out of order there, or on the subtree that it has built.
    pub(super) fn outcome_of_sift(&self, event: Event) -> String {
        let slot = match event {
            Event::AtRoot => 0,
            Event::AtLeaf { slot }
            | Event::NoDeeper { slot, .. }
            | Event::CompareWithParent { slot, will_swap: false, .. }
            | Event::CompareWithChild { slot, will_swap: false, .. } => slot as usize,
            _ => return String::new(),
        };
        let broken = [slot, 2 * slot + 1, 2 * slot + 2].into_iter().find(|&child| self.snapshot.is_broken(child));
        match (broken, self.snapshot.unbuilt().filter(|&top| self.snapshot.is_known_heap(top))) {
            (Some(child), _) => format!(" That leaves {}, which is out of order.", self.above(child)),
            (None, Some(0)) => " The whole tree is a heap now.".into(),
            (None, Some(top)) => format!(" The subtree at index {} is a heap now.", self.convention.index(top)),
            (None, None) => String::new(),
        }
    }
}
