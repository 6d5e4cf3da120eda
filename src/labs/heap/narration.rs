//! The code as it is shown, and the sentence of each step.

use super::algorithm::{Event, parent_of};
use super::audit::is_out_of_order;
use super::conditions as ask;
use super::input::{OPS, Operation, Record, SLOTS, true_parent};
use super::run::Repaired;
use crate::engine::check::Status;
use crate::engine::lab::Narration;
use crate::engine::rules::Question;
use crate::engine::words::{count, number, relation, strong};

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

const AGAINST: [&str; 3] = ["smaller than", "equal to", "larger than"];

struct Teller<'a> {
    run: &'a Repaired,
    step: usize,
}

pub fn narrate(run: &Repaired, step: usize) -> Narration {
    let teller = Teller { run, step };
    let Some(event) = run.trace.event(step) else { return Narration::new(1, teller.start()) };
    let (line, sentence, question) = match event {
        Event::Push { slot } => (
            1,
            format!(
                "Push: {} joins at the end, in slot {slot}. From there it can only need to go up.",
                teller.who(slot)
            ),
            None,
        ),
        Event::Update { slot } => (2, teller.update(slot), None),
        Event::Take { slot } => (3, teller.take(slot), None),
        Event::WasLast => (
            4,
            "That was the last slot, so the heap just gets shorter. Nothing moves, and there is nothing to repair."
                .into(),
            None,
        ),
        Event::Fill { slot } => (
            5,
            format!(
                "The last record, {}, moves into the hole at slot {slot}. The heap has no gap now, but the record may be out of order.",
                teller.who(slot)
            ),
            None,
        ),
        Event::Direction { slot, up } => teller.direction(slot, up),
        Event::Rise { slot, swaps, yes } => teller.rise(slot, swaps, yes),
        Event::AtRoot => (7, format!("{} is at the root, so it can rise no further.", teller.who(0)), None),
        Event::Pick { slot, right } => teller.pick(slot, right),
        Event::Sink { slot, child, swaps, yes } => teller.sink(slot, child, swaps, yes),
        Event::AtLeaf { slot } => (9, format!("{} has no child, so it can sink no further.", teller.who(slot)), None),
        Event::Swap { from, to, up } => teller.swap(from, to, up),
        Event::Done => (12, teller.done(), None),
    };
    // A single erase shows the same lines, less the first two.
    let (line, row) = match (run.input.is_script, run.journal.operation_at(step)) {
        (true, operation) => (line, operation.filter(|_| event != Event::Done).map(|index| (OPS.key, index))),
        (false, _) => (line - 2, run.operation(step).map(|(_, start)| (SLOTS.key, start.slot))),
    };
    Narration { line, sentence: sentence + &teller.harm(event), question, row }
}

type Told = (usize, String, Option<Question>);

impl Teller<'_> {
    fn at(&self, slot: u32) -> Record {
        self.run.record(slot as usize, self.step).unwrap_or(Record { id: 0, key: f64::NAN })
    }

    fn named(&self, record: Record) -> String {
        format!("{} ({})", strong(self.run.input.name(record.id)), number(record.key))
    }

    fn who(&self, slot: u32) -> String {
        self.named(self.at(slot))
    }

    fn old(&self) -> Record {
        self.run.operation(self.step).and_then(|(_, start)| start.old).unwrap_or(self.at(0))
    }

    /// The parent by the rules, if there is one.
    fn parent(&self, slot: u32) -> Option<u32> {
        let parent = (slot > 0).then(|| parent_of(slot as usize, self.run.extent(self.step), &self.run.program).ok());
        parent.flatten().map(|parent| parent as u32)
    }

    fn start(&self) -> String {
        let input = &self.run.input;
        let heap = count(input.slots.len(), "record");
        match input.operations[..] {
            [Operation::Erase(slot)] if !input.is_script => {
                format!(
                    "A heap of {heap}: no key is smaller than its parent’s. We will erase {} from slot {slot}.",
                    self.who(slot)
                )
            }
            _ => format!(
                "A script of {} will run on a heap of {heap}. The handles say which slot each record is in.",
                strong(count(input.operations.len(), "operation"))
            ),
        }
    }

    fn update(&self, slot: u32) -> String {
        let (old, new) = (self.old(), self.at(slot));
        let name = strong(self.run.input.name(new.id));
        format!(
            "Update: the handle of {name} says slot {slot}. Its key changes from {} to {}.",
            number(old.key),
            number(new.key)
        )
    }

    fn take(&self, slot: u32) -> String {
        let who = self.named(self.old());
        match self.run.operation(self.step) {
            Some((Operation::Pop, _)) => match self.run.late_pops.binary_search_by_key(&self.step, |pop| pop.step) {
                Ok(late) => format!(
                    "Pop: {who} leaves the root. But {} is smaller, and is still waiting: it will come out late.",
                    self.named(self.run.late_pops[late].smaller)
                ),
                Err(_) => format!("Pop: {who} leaves the root, and a hole opens there."),
            },
            _ if self.run.input.is_script => {
                format!("Erase: the handle of {who} says slot {slot}. It leaves, and a hole opens there.")
            }
            _ => format!("{who} leaves slot {slot}, and a hole opens there."),
        }
    }

    /// How the record stands to its parent.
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

    fn direction(&self, slot: u32, up: bool) -> Told {
        let question = ask::up(
            slot as usize,
            self.at(slot).key,
            self.parent_key(slot),
            self.old().key,
            self.run.extent(self.step),
        );
        let way = strong(if up { "up" } else { "down" });
        (
            6,
            format!("{}{} the repair goes {way}.", self.against_parent(slot), self.run.program.so(question)),
            Some(question),
        )
    }

    fn rise(&self, slot: u32, swaps: u32, yes: bool) -> Told {
        let question = ask::rise(slot as usize, self.at(slot).key, self.parent_key(slot), swaps);
        let decision = if yes { "they will swap" } else { "it stays" };
        (
            7,
            format!("Going up: {}{} {decision}.", self.against_parent(slot), self.run.program.so(question)),
            Some(question),
        )
    }

    fn pick(&self, slot: u32, takes_right: bool) -> Told {
        let (left, right) = (self.at(2 * slot + 1), self.at(2 * slot + 2));
        let question = ask::right(left.key, right.key);
        let sentence = format!(
            "The right child {} is {} the left child {}{} the {} one is taken.",
            self.named(right),
            relation(right.key, left.key, AGAINST),
            self.named(left),
            self.run.program.so(question),
            if takes_right { "right" } else { "left" }
        );
        (10, sentence, Some(question))
    }

    fn sink(&self, slot: u32, child: u32, swaps: u32, yes: bool) -> Told {
        let question = ask::sink(self.at(slot).key, self.at(child).key, swaps);
        let sentence = format!(
            "Going down: {} is {} its child {}{} {}.",
            self.who(slot),
            relation(self.at(slot).key, self.at(child).key, AGAINST),
            self.who(child),
            self.run.program.so(question),
            if yes { "they will swap" } else { "it stays" }
        );
        (11, sentence, Some(question))
    }

    fn swap(&self, from: u32, to: u32, up: bool) -> Told {
        let sentence = match to.cmp(&from) {
            std::cmp::Ordering::Equal => format!("{} swaps with itself, and stays in slot {to}.", self.who(to)),
            order => {
                let moves = if order.is_lt() { "rises" } else { "sinks" };
                format!("{} {moves} to slot {to}, and {} takes its place in slot {from}.", self.who(to), self.who(from))
            }
        };
        if up { (8, sentence, Some(ask::parent(from as usize))) } else { (11, sentence, None) }
    }

    /// What a repair leaves broken around the record, where it stops.
    fn harm(&self, event: Event) -> String {
        let slot = match event {
            Event::AtRoot => 0,
            Event::AtLeaf { slot } | Event::Rise { slot, yes: false, .. } | Event::Sink { slot, yes: false, .. } => {
                slot as usize
            }
            _ => return String::new(),
        };
        let broken =
            [slot, 2 * slot + 1, 2 * slot + 2].into_iter().find(|&child| is_out_of_order(self.run, child, self.step));
        let key = |slot: usize| number(self.at(slot as u32).key);
        broken.map_or_else(String::new, |child| {
            format!(" That leaves {}.", strong(format!("{} above {}", key(true_parent(child)), key(child))))
        })
    }

    fn done(&self) -> String {
        let checks = super::audit::checks(self.run, self.step);
        let broken =
            |index: usize| checks.get(index).filter(|check| check.status == Status::Broken).map(|check| &check.detail);
        let left = count(self.run.slots.len(), "record");
        match (broken(0), broken(3)) {
            (_, Some(pops)) => format!("Done, but {}: {pops}.", strong("the pops came out of order")),
            (Some(slots), _) => format!(
                "Done, but {}: a parent is above a smaller child, in {slots}. A later pop can come out of order.",
                strong("this is no longer a heap")
            ),
            _ if self.run.input.is_script => format!(
                "Done. {} came out in order, and a valid heap of {left} is left.",
                count(self.run.popped.len(), "pop")
            ),
            _ => format!("Done. {} is gone, and what is left is a valid heap of {left}.", self.named(self.old())),
        }
    }
}
