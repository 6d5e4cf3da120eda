//! A binary min-heap with a handle for each record.
//! Invariant: `slots[(i - 1) / 2].key <= slots[i].key` for every `i > 0`.

use super::conditions as ask;
use super::input::{Operation, Record};
use super::journal::Journal;
use crate::engine::ErrorCode;
use crate::engine::rules::{Program, Question};
use crate::engine::trace::{Halt, Outcome, Recorder};
use crate::engine::words::{count, number};

/// A repair that makes this many more swaps than there are slots is taken to be endless.
const SPARE_SWAPS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Push { slot: u32 },
    Update { slot: u32 },
    Take { slot: u32 },
    WasLast,
    Fill { slot: u32 },
    Direction { slot: u32, up: bool },
    Rise { slot: u32, swaps: u32, yes: bool },
    AtRoot,
    Pick { slot: u32, right: bool },
    Sink { slot: u32, child: u32, swaps: u32, yes: bool },
    AtLeaf { slot: u32 },
    Swap { from: u32, to: u32, up: bool },
    Done,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    None,
    Up,
    Down,
}

pub struct Heap<'a> {
    pub slots: Vec<Record>,
    /// The slot of each id.
    pub handles: Vec<Option<u32>>,
    /// Of the latest erase or update.
    pub direction: Direction,
    pub trace: Recorder<Event>,
    pub journal: Journal,
    rules: &'a Program,
}

impl<'a> Heap<'a> {
    pub fn new(slots: &[Record], ids: usize, rules: &'a Program, trace: Recorder<Event>) -> Self {
        let mut handles = vec![None; ids];
        (0..).zip(slots).for_each(|(slot, record)| handles[record.id as usize] = Some(slot));
        let journal = Journal::new(trace.keeps());
        Self { slots: slots.to_vec(), handles, direction: Direction::None, trace, journal, rules }
    }

    /// An operation that makes no sense halts as `Invalid`.
    pub fn apply(&mut self, operation: Operation) -> Outcome {
        let refuse = |cause: &str| Halt::new(ErrorCode::Invalid, cause.into());
        let slot_of = |id: u32| {
            self.handles[id as usize]
                .map(|slot| slot as usize)
                .ok_or_else(|| refuse("the heap holds no record with this id"))
        };
        match operation {
            Operation::Push(record) if slot_of(record.id).is_ok() => {
                Err(refuse("the heap already holds a record with this id"))
            }
            Operation::Push(record) => self.push(record),
            Operation::Pop if self.slots.is_empty() => Err(refuse("the heap is empty")),
            Operation::Pop => self.erase(0),
            Operation::Erase(id) => self.erase(slot_of(id)?),
            Operation::Update(record) => self.update(slot_of(record.id)?, record),
        }
    }

    fn push(&mut self, record: Record) -> Outcome {
        let i = self.slots.len();
        self.journal.begin(self.trace.next_step(), i, None, i + 1);
        self.slots.push(record);
        self.put(i, record);
        self.trace.record(Event::Push { slot: i as u32 })?;
        self.go_up(i)
    }

    fn erase(&mut self, i: usize) -> Outcome {
        let (removed, last) = (self.slots[i], self.slots.len() - 1);
        self.journal.begin(self.trace.next_step(), i, Some(removed), last);
        self.handles[removed.id as usize] = None;
        self.journal.write(self.trace.next_step(), i, None);
        self.journal.point(self.trace.next_step(), removed.id, None);
        self.trace.record(Event::Take { slot: i as u32 })?;

        self.slots.swap_remove(i);
        if i == last {
            self.direction = Direction::None;
            self.trace.record(Event::WasLast)?;
        } else {
            self.journal.write(self.trace.next_step(), last, None);
            self.put(i, self.slots[i]);
            self.trace.record(Event::Fill { slot: i as u32 })?;
            self.repair(i, removed.key)?;
        }
        Ok(())
    }

    fn update(&mut self, i: usize, record: Record) -> Outcome {
        let old = self.slots[i];
        self.journal.begin(self.trace.next_step(), i, Some(old), self.slots.len());
        self.put(i, record);
        self.trace.record(Event::Update { slot: i as u32 })?;
        self.repair(i, old.key)
    }

    fn repair(&mut self, i: usize, removed_key: f64) -> Outcome {
        let up = self.ask(i, |parent_key| ask::up(i, self.slots[i].key, parent_key, removed_key, self.slots.len()))?;
        self.direction = if up { Direction::Up } else { Direction::Down };
        self.trace.record(Event::Direction { slot: i as u32, up })?;
        if up { self.go_up(i) } else { self.go_down(i) }
    }

    fn go_up(&mut self, mut i: usize) -> Outcome {
        let mut swaps = 0;
        while i > 0 {
            let yes = self.ask(i, |parent_key| ask::rise(i, self.slots[i].key, parent_key, swaps))?;
            self.trace.record(Event::Rise { slot: i as u32, swaps, yes })?;
            if !yes {
                return Ok(());
            }
            i = self.swap(i, parent_of(i, self.slots.len(), self.rules)?, &mut swaps, true)?;
        }
        self.trace.record(Event::AtRoot)
    }

    fn go_down(&mut self, mut i: usize) -> Outcome {
        let mut swaps = 0;
        while let Some(left) = self.slots.get(2 * i + 1) {
            let mut child = 2 * i + 1;
            if let Some(right) = self.slots.get(child + 1) {
                let right = self.rules.holds(ask::right(left.key, right.key))?;
                self.trace.record(Event::Pick { slot: i as u32, right })?;
                child += usize::from(right);
            }
            let yes = self.rules.holds(ask::sink(self.slots[i].key, self.slots[child].key, swaps))?;
            self.trace.record(Event::Sink { slot: i as u32, child: child as u32, swaps, yes })?;
            if !yes {
                return Ok(());
            }
            i = self.swap(i, child, &mut swaps, false)?;
        }
        self.trace.record(Event::AtLeaf { slot: i as u32 })
    }

    fn swap(&mut self, from: usize, to: usize, swaps: &mut u32, up: bool) -> Outcome<usize> {
        if *swaps as usize == self.slots.len() + SPARE_SWAPS {
            let cause = format!(
                "after {} in a heap of {}, the record is still moving",
                count(*swaps, "swap"),
                count(self.slots.len(), "slot")
            );
            return Err(Halt::new(ErrorCode::Endless, cause).at(ask::RISE));
        }
        *swaps += 1;
        let (moving, other) = (self.slots[from], self.slots[to]);
        self.put(from, other);
        self.put(to, moving);
        self.trace.record(Event::Swap { from: from as u32, to: to as u32, up })?;
        Ok(to)
    }

    fn put(&mut self, slot: usize, record: Record) {
        self.slots[slot] = record;
        self.handles[record.id as usize] = Some(slot as u32);
        self.journal.write(self.trace.next_step(), slot, Some(record));
        self.journal.point(self.trace.next_step(), record.id, Some(slot as u32));
    }

    /// Asks about slot `i`. A missing parent is a fault only if the condition reads its key.
    fn ask(&self, i: usize, question: impl Fn(Option<f64>) -> Question) -> Outcome<bool> {
        let parent = (i > 0).then(|| parent_of(i, self.slots.len(), self.rules));
        let parent_key = parent.as_ref().and_then(|parent| parent.as_ref().ok()).map(|&parent| self.slots[parent].key);
        let question = question(parent_key);
        let at_root = || {
            Halt::new(ErrorCode::Fault, "parent_key is read at the root, which has no parent".into())
                .at(question.condition)
        };
        let missing = || parent.clone().and_then(Result::err).unwrap_or_else(at_root);
        Ok(self.rules.number_or(question, &missing)? != 0.0)
    }
}

/// The parent by the rules, which may be wrong.
pub fn parent_of(i: usize, size: usize, rules: &Program) -> Outcome<usize> {
    let parent = rules.number(ask::parent(i))?;
    if (0.0..size as f64).contains(&parent) {
        return Ok(parent as usize);
    }
    let cause = format!("the parent of slot {i} comes out as slot {}, which does not exist", number(parent));
    Err(Halt::new(ErrorCode::Fault, cause).at(ask::PARENT))
}
