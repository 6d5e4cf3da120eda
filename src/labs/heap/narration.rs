//! The code as it is shown, and the sentence of each step.

use super::checks::earlier_disorder;
use super::conditions;
use super::form::{OPS, SLOTS};
use super::instance::{Command, Node, true_parent};
use super::moves::Event;
use super::run::Run;
use super::snapshot::Snapshot;
use crate::base::number::number;
use crate::base::words::{count, item, relation, strong};
use crate::run::Narration;

pub static CODE: [&str; 10] = [
    "delete the element at index i",
    "if i was the last index: done",
    "move the last element to index i",
    "if {up}:  # sift up",
    "  while i > 0 and {rise}:",
    "    swap with the parent, at {parent}",
    "else, while i has a child:  # sift down",
    "  child = right if {right}, else left",
    "  swap with child if {sink}, else stop",
    "done",
];

pub static SCRIPT_CODE: [&str; 12] = [
    "insert: add it at the end; sift up",
    "change key: set the key; choose",
    "extract, delete: remove the element at i",
    "  if i was the last index: done",
    "  move the last element to index i",
    "choose: sift up if {up}, else down",
    "sift up: while i > 0 and {rise}:",
    "  swap with the parent, at {parent}",
    "sift down: while i has a child:",
    "  child = right if {right}, else left",
    "  swap with child if {sink}, else stop",
    "done",
];

const WAS_LAST: &str = "That was the last element, so the array just gets shorter. Nothing has to move.";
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
            Event::AtRoot => {
                Narration::new(7, format!("{} is at the root, so it cannot sift up any further.", self.who(0)))
            }
            Event::PickChild { slot, right } => self.pick(slot, right),
            Event::CompareWithChild { slot, child, swaps, will_swap } => self.sink(slot, child, swaps, will_swap),
            Event::AtLeaf { slot } => {
                Narration::new(9, format!("{} has no children, so it cannot sift down any further.", self.who(slot)))
            }
            Event::Swap { from, to, up } => self.swap(from, to, up),
            Event::Done => Narration::new(12, self.done()),
        }
    }

    fn at(&self, slot: u32) -> Node {
        self.snapshot.node(slot as usize).unwrap_or(Node { id: 0, key: f64::NAN })
    }

    fn key(&self, node: Node) -> String {
        item(&self.snapshot.instance().name(node.id).token(), number(node.key))
    }

    fn named(&self, node: Node) -> String {
        self.key(node) + &self.snapshot.instance().id_if_needed(node)
    }

    /// For the element that an operation names by its id.
    fn named_in_full(&self, node: Node) -> String {
        self.key(node) + &self.snapshot.instance().id_after_key(node)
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
        let (elements, operations) =
            (count(instance.slots.len(), "element"), strong(count(instance.commands.len(), "operation")));
        match instance.single_erase() {
            Some(slot) => format!(
                "In this min-heap of {elements}, no key is smaller than its parent. We will delete {}, at index \
                 {slot}.",
                self.who(slot as u32)
            ),
            None if instance.slots.is_empty() => {
                format!("We will run {operations} on an empty min-heap, which should keep its smallest key on top.")
            }
            None => {
                format!("In this min-heap of {elements}, no key is smaller than its parent. We will run {operations}.")
            }
        }
    }

    fn update(&self, slot: u32) -> String {
        let (old, new) = (number(self.old().key), self.named_in_full(self.at(slot)));
        format!("We change the key at index {slot} from {old} to {new}. It may be out of order now.")
    }

    fn take(&self, slot: u32) -> String {
        let who = self.named(self.old());
        match self.snapshot.command() {
            Some((Command::Pop, _)) => match self.snapshot.pops().last().and_then(|pop| pop.passed_over) {
                Some(smaller) => format!(
                    "We extract the root, {who}. But {} is smaller and is still in the heap: it should have come \
                     first.",
                    self.named(smaller)
                ),
                None => {
                    format!("We extract the root, {who}, which has the smallest key. That leaves a hole at index 0.")
                }
            },
            _ if self.snapshot.instance().is_script => {
                format!("We delete {}, which leaves a hole at index {slot}.", self.named_in_full(self.old()))
            }
            _ => format!("We delete {who}, which leaves a hole at index {slot}."),
        }
    }

    fn push(&self, slot: u32) -> String {
        let who = self.named_in_full(self.at(slot));
        format!("We insert {who} at the end of the array, at index {slot}. It may have to sift up, towards the root.")
    }

    fn fill(&self, slot: u32) -> String {
        format!("The last element, {}, fills the hole at index {slot}. It may be out of order there.", self.who(slot))
    }

    /// How the element compares with its parent.
    fn against_parent(&self, slot: u32) -> String {
        let who = self.who(slot);
        match self.parent(slot) {
            None if slot == 0 => format!("{who} is at the root and has no parent"),
            None => format!("{who} is at index {slot}, whose parent this code cannot find"),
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
        let decision = match (up, self.run.rules.is_right_on(call)) {
            (true, true) => format!("it sifts {}, towards the root", strong("up")),
            (true, false) => format!("it tries to sift {}", strong("up")),
            (false, true) => format!("it can only sift {}, away from the root", strong("down")),
            (false, false) => format!("it tries to sift {}", strong("down")),
        };
        let sentence = format!("{}{} {decision}.", self.against_parent(slot), self.run.rules.connective(call));
        Narration::new(6, sentence).asking(call)
    }

    fn rise(&self, slot: u32, swaps: u32, will_swap: bool) -> Narration {
        let call = conditions::rise(slot as usize, self.at(slot).key, self.parent_key(slot), swaps);
        let decision = if will_swap { "they will swap" } else { "it stays where it is" };
        let sentence =
            format!("Sifting up: {}{} {decision}.", self.against_parent(slot), self.run.rules.connective(call));
        Narration::new(7, sentence).asking(call)
    }

    fn pick(&self, slot: u32, takes_right: bool) -> Narration {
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
        Narration::new(10, sentence).asking(call)
    }

    fn sink(&self, slot: u32, child: u32, swaps: u32, will_swap: bool) -> Narration {
        let call = conditions::sink(self.at(slot).key, self.at(child).key, swaps);
        let sentence = format!(
            "Sifting down: {} is {} its child {}{} {}.",
            self.who(slot),
            relation(self.at(slot).key, self.at(child).key, AGAINST),
            self.who(child),
            self.run.rules.connective(call),
            if will_swap { "they will swap" } else { "it stays where it is" }
        );
        Narration::new(11, sentence).asking(call)
    }

    fn swap(&self, from: u32, to: u32, up: bool) -> Narration {
        let sentence = match to.cmp(&from) {
            std::cmp::Ordering::Equal => format!("{} swaps with itself, and stays at index {to}.", self.who(to)),
            order => {
                let way = if order.is_lt() { "up" } else { "down" };
                format!(
                    "{} swaps with {}, and moves {way} from index {from} to index {to}.",
                    self.who(to),
                    self.who(from)
                )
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
        broken.map_or_else(String::new, |child| format!(" That leaves {}, which is out of order.", self.above(child)))
    }

    /// "5 above 4", for a child and its true parent.
    fn above(&self, child: usize) -> String {
        format!("{} above {}", self.key(self.at(true_parent(child) as u32)), self.key(self.at(child as u32)))
    }

    fn done(&self) -> String {
        let snapshot = &self.snapshot;
        if let Some(disorder) = earlier_disorder(snapshot) {
            let harm = snapshot.wrong_pops().first().and_then(|pop| {
                Some(format!(" Later, {} was extracted before {}.", self.named(pop.node), self.named(pop.passed_over?)))
            });
            return format!("Done, but {} {disorder}.{}", strong("the heap order broke"), harm.unwrap_or_default());
        }
        if let Some(child) = (1..snapshot.size()).find(|&child| snapshot.is_out_of_order(child)) {
            return format!(
                "Done, but {}: it has {}. Elements may now be extracted in the wrong order.",
                strong("this is no longer a heap"),
                self.above(child)
            );
        }
        let left = match snapshot.size() {
            0 => "the heap is empty".into(),
            size => format!("what is left is a valid heap of {}", count(size, "element")),
        };
        match snapshot.pops() {
            _ if !snapshot.instance().is_script => format!("Done. {} is deleted, and {left}.", self.named(self.old())),
            [] => format!("All operations are done, and {left}."),
            _ => format!("Done. Every extract took the smallest key, and {left}."),
        }
    }
}
