//! The code as it is shown, and the sentence of each step.

use super::checks::{ORDER, POPS, checks, earlier_disorder};
use super::conditions;
use super::form::{OPS, SLOTS};
use super::instance::{Command, Node, true_parent};
use super::moves::Event;
use super::run::Run;
use super::snapshot::Snapshot;
use crate::base::number::number;
use crate::base::words::{count, relation, strong};
use crate::run::Narration;

pub static CODE: [&str; 10] = [
    "take the record out of slot i",
    "if that was the last slot: done",
    "move the last record into slot i",
    "if {up}:",
    "  while i > 0 and {rise}:",
    "    swap with slot {parent}",
    "else, while i has a child:",
    "  go right if {right}",
    "  swap if {sink}, else stop",
    "done",
];

pub static SCRIPT_CODE: [&str; 12] = [
    "push: add it at the end; go up",
    "update: set the key; decide",
    "pop, erase: take it out of slot i",
    "  if that was the last slot: done",
    "  move the last record into slot i",
    "decide: up if {up}",
    "up: while i > 0 and {rise}:",
    "  swap with slot {parent}",
    "down: while i has a child:",
    "  go right if {right}",
    "  swap if {sink}, else stop",
    "done",
];

const WAS_LAST: &str =
    "That was the last slot, so the heap just gets shorter. Nothing moves, and there is nothing to repair.";
const AGAINST: [&str; 3] = ["smaller than", "equal to", "larger than"];

struct Narrator<'a> {
    run: &'a Run,
    snapshot: Snapshot<'a>,
}

pub fn narrate(run: &Run, step: usize) -> Narration {
    let narrator = Narrator { run, snapshot: run.at(step) };
    let Some(event) = run.steps.event(step) else { return Narration::new(1, narrator.start()) };
    let mut narration = narrator.tell(event);
    narration.sentence += &narrator.harm(event);
    let snapshot = &narrator.snapshot;
    if let Some(slot) = snapshot.instance().single_erase() {
        // A single erase shows the lines of a script, less the first two.
        return Narration { line: narration.line - 2, ..narration }.about(SLOTS.key, slot);
    }
    match snapshot.commands().len().checked_sub(1) {
        Some(index) if event != Event::Done => narration.about(OPS.key, index),
        _ => narration,
    }
}

impl Narrator<'_> {
    /// The lines are those of a script's listing.
    fn tell(&self, event: Event) -> Narration {
        match event {
            Event::Push { slot } => Narration::new(1, self.push(slot)),
            Event::Update { slot } => Narration::new(2, self.update(slot)),
            Event::Take { slot } => Narration::new(3, self.take(slot)),
            Event::WasLast => Narration::new(4, WAS_LAST),
            Event::Fill { slot } => Narration::new(5, self.fill(slot)),
            Event::Direction { slot, up } => self.direction(slot, up),
            Event::CompareWithParent { slot, swaps, will_swap } => self.rise(slot, swaps, will_swap),
            Event::AtRoot => Narration::new(7, format!("{} is at the root, so it can rise no further.", self.who(0))),
            Event::PickChild { slot, right } => self.pick(slot, right),
            Event::CompareWithChild { slot, child, swaps, will_swap } => self.sink(slot, child, swaps, will_swap),
            Event::AtLeaf { slot } => {
                Narration::new(9, format!("{} has no child, so it can sink no further.", self.who(slot)))
            }
            Event::Swap { from, to, up } => self.swap(from, to, up),
            Event::Done => Narration::new(12, self.done()),
        }
    }

    fn at(&self, slot: u32) -> Node {
        self.snapshot.node(slot as usize).unwrap_or(Node { id: 0, key: f64::NAN })
    }

    fn named(&self, node: Node) -> String {
        format!("{} ({})", strong(self.snapshot.instance().name(node.id)), number(node.key))
    }

    fn who(&self, slot: u32) -> String {
        self.named(self.at(slot))
    }

    fn old(&self) -> Node {
        self.snapshot.command().and_then(|(_, start)| start.old).unwrap_or(self.at(0))
    }

    /// The parent by the rules, if there is one.
    fn parent(&self, slot: u32) -> Option<u32> {
        self.run.parent(slot as usize, self.snapshot.size()).map(|parent| parent as u32)
    }

    fn start(&self) -> String {
        let instance = self.snapshot.instance();
        let heap = count(instance.slots.len(), "record");
        match instance.single_erase() {
            Some(slot) => {
                format!(
                    "A heap of {heap}: no key is smaller than its parent’s. We will erase {} from slot {slot}.",
                    self.who(slot as u32)
                )
            }
            _ => format!(
                "A script of {} will run on a heap of {heap}. The handles say which slot each record is in.",
                strong(count(instance.commands.len(), "operation"))
            ),
        }
    }

    fn update(&self, slot: u32) -> String {
        let (old, new) = (self.old(), self.at(slot));
        let name = strong(self.snapshot.instance().name(new.id));
        format!(
            "Update: the handle of {name} says slot {slot}. Its key changes from {} to {}.",
            number(old.key),
            number(new.key)
        )
    }

    fn take(&self, slot: u32) -> String {
        let who = self.named(self.old());
        match self.snapshot.command() {
            Some((Command::Pop, _)) => match self.snapshot.pops().last().and_then(|pop| pop.passed_over) {
                Some(smaller) => format!(
                    "Pop: {who} leaves the root. But {} is smaller, and is still waiting: it will come out late.",
                    self.named(smaller)
                ),
                None => format!("Pop: {who} leaves the root, and a hole opens there."),
            },
            _ if self.snapshot.instance().is_script => {
                format!("Erase: the handle of {who} says slot {slot}. It leaves, and a hole opens there.")
            }
            _ => format!("{who} leaves slot {slot}, and a hole opens there."),
        }
    }

    fn push(&self, slot: u32) -> String {
        format!("Push: {} joins at the end, in slot {slot}. From there it can only need to go up.", self.who(slot))
    }

    fn fill(&self, slot: u32) -> String {
        format!(
            "The last record, {}, moves into the hole at slot {slot}. The heap has no gap now, but the record may be out of order.",
            self.who(slot)
        )
    }

    /// How the element compares with its parent.
    fn against_parent(&self, slot: u32) -> String {
        let who = self.who(slot);
        match self.parent(slot) {
            None if slot == 0 => format!("{who} is at the root and has no parent"),
            None => format!("{who} is in slot {slot}, whose parent these rules cannot find"),
            Some(parent) => {
                let is_true = parent as usize == true_parent(slot as usize);
                let other = self.who(parent);
                let other = if is_true {
                    format!("its parent {other}")
                } else {
                    format!("{other}, which these rules mistake for its parent")
                };
                format!("{who} is {} {other}", relation(self.at(slot).key, self.at(parent).key, AGAINST))
            }
        }
    }

    fn parent_key(&self, slot: u32) -> Option<f64> {
        self.parent(slot).map(|parent| self.at(parent).key)
    }

    fn direction(&self, slot: u32, up: bool) -> Narration {
        let call = conditions::up(
            slot as usize,
            self.at(slot).key,
            self.parent_key(slot),
            self.old().key,
            self.snapshot.extent(),
        );
        let way = strong(if up { "up" } else { "down" });
        let sentence =
            format!("{}{} the repair goes {way}.", self.against_parent(slot), self.run.rules.connective(call));
        Narration::new(6, sentence).asking(call)
    }

    fn rise(&self, slot: u32, swaps: u32, will_swap: bool) -> Narration {
        let call = conditions::rise(slot as usize, self.at(slot).key, self.parent_key(slot), swaps);
        let decision = if will_swap { "they will swap" } else { "it stays" };
        let sentence =
            format!("Going up: {}{} {decision}.", self.against_parent(slot), self.run.rules.connective(call));
        Narration::new(7, sentence).asking(call)
    }

    fn pick(&self, slot: u32, takes_right: bool) -> Narration {
        let (left, right) = (self.at(2 * slot + 1), self.at(2 * slot + 2));
        let call = conditions::right(left.key, right.key);
        let sentence = format!(
            "The right child {} is {} the left child {}{} the {} one is taken.",
            self.named(right),
            relation(right.key, left.key, AGAINST),
            self.named(left),
            self.run.rules.connective(call),
            if takes_right { "right" } else { "left" }
        );
        Narration::new(10, sentence).asking(call)
    }

    fn sink(&self, slot: u32, child: u32, swaps: u32, will_swap: bool) -> Narration {
        let call = conditions::sink(self.at(slot).key, self.at(child).key, swaps);
        let sentence = format!(
            "Going down: {} is {} its child {}{} {}.",
            self.who(slot),
            relation(self.at(slot).key, self.at(child).key, AGAINST),
            self.who(child),
            self.run.rules.connective(call),
            if will_swap { "they will swap" } else { "it stays" }
        );
        Narration::new(11, sentence).asking(call)
    }

    fn swap(&self, from: u32, to: u32, up: bool) -> Narration {
        let sentence = match to.cmp(&from) {
            std::cmp::Ordering::Equal => format!("{} swaps with itself, and stays in slot {to}.", self.who(to)),
            order => {
                let moves = if order.is_lt() { "rises" } else { "sinks" };
                format!("{} {moves} to slot {to}, and {} takes its place in slot {from}.", self.who(to), self.who(from))
            }
        };
        if up {
            Narration::new(8, sentence).asking(conditions::parent(from as usize))
        } else {
            Narration::new(11, sentence)
        }
    }

    /// Where a sift stops: a sentence on what it leaves out of order there, if anything.
    fn harm(&self, event: Event) -> String {
        let slot = match event {
            Event::AtRoot => 0,
            Event::AtLeaf { slot }
            | Event::CompareWithParent { slot, will_swap: false, .. }
            | Event::CompareWithChild { slot, will_swap: false, .. } => slot as usize,
            _ => return String::new(),
        };
        let broken = [slot, 2 * slot + 1, 2 * slot + 2].into_iter().find(|&child| self.snapshot.is_out_of_order(child));
        let key = |slot: usize| number(self.at(slot as u32).key);
        broken.map_or_else(String::new, |child| {
            format!(" That leaves {}.", strong(format!("{} above {}", key(true_parent(child)), key(child))))
        })
    }

    fn done(&self) -> String {
        let checks = checks(&self.snapshot);
        let broken =
            |name| checks.iter().find(|check| check.name == name && check.is_broken()).map(|check| &check.detail);
        let left = count(self.snapshot.size(), "record");
        if let Some(disorder) = earlier_disorder(&self.snapshot) {
            let pops = broken(POPS).map(|pops| format!(" Then {}: {pops}.", strong("the pops came out of order")));
            return format!("Done, but {} {disorder}.{}", strong("the heap order broke"), pops.unwrap_or_default());
        }
        match broken(ORDER) {
            Some(slots) => format!(
                "Done, but {}: a parent is above a smaller child, in {slots}. A later pop can come out of order.",
                strong("this is no longer a heap")
            ),
            _ if self.snapshot.instance().is_script => format!(
                "Done. {} came out in order, and a valid heap of {left} is left.",
                count(self.snapshot.pops().len(), "pop")
            ),
            _ => format!("Done. {} is gone, and what is left is a valid heap of {left}.", self.named(self.old())),
        }
    }
}
