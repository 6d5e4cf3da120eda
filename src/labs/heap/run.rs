use super::algorithm::{Direction, Event, Heap};
use super::audit::{self, LatePop};
use super::input::{Input, OPS, Operation, Record};
use super::journal::{Journal, Start};
use super::{narration, picture};
use crate::engine::check::Check;
use crate::engine::drawing::{Drawing, Viewport};
use crate::engine::lab::{Narration, ResultRow, Run};
use crate::engine::name::sorted_range;
use crate::engine::quiz::Quiz;
use crate::engine::rules::Program;
use crate::engine::trace::{Halt, Outline, Phase, Recorder, Trace};
use crate::engine::words::{listed, number};
use crate::engine::{Error, ErrorCode, Result, Value, list, map};
use std::cell::OnceCell;

pub struct Repaired {
    pub input: Input,
    pub program: Program,
    pub trace: Trace<Event>,
    pub journal: Journal,
    pub slots: Vec<Record>,
    pub direction: Direction,
    /// With the index of each one's operation.
    pub popped: Vec<(usize, Record)>,
    /// The error of an operation that made no sense.
    pub refusal: Option<Error>,
    pub largest_size: usize,
    pub late_pops: Vec<LatePop>,
    pub final_checks: OnceCell<Vec<Check>>,
}

impl Repaired {
    pub fn new(input: Input, program: Program, recorder: Recorder<Event>) -> Self {
        let mut heap = Heap::new(&input.slots, input.ids.len(), &program, recorder);
        let (mut popped, mut refusal, mut largest_size) = (Vec::new(), None, input.slots.len());
        let outcome = input.operations.iter().enumerate().try_for_each(|(index, &operation)| {
            heap.trace.phase(verb(operation), 0);
            if operation == Operation::Pop {
                // Noted first, since the record is out even if the repair then halts.
                popped.extend(heap.slots.first().map(|root| (index, *root)));
            }
            let outcome = heap.apply(operation).map_err(|halt| {
                if halt.code != ErrorCode::Invalid {
                    return halt;
                }
                let error = Error::invalid(format!("“{}” cannot be done: {}", input.spell(operation), halt.cause));
                let cause = format!("under these rules, {error}");
                refusal = Some(OPS.blame_row(index, error));
                Halt::new(ErrorCode::Fault, cause)
            });
            largest_size = largest_size.max(heap.slots.len());
            outcome
        });
        let outcome = outcome.and_then(|()| heap.trace.record(Event::Done));
        let Heap { slots, direction, trace, journal, .. } = heap;
        let mut trace = trace.finish(outcome);
        if !input.is_script {
            let names = [(1, "fill the hole"), (3, "decide"), (4, "repair")].into_iter();
            let reached = names.filter(|(start, _)| {
                *start == 1 || (direction != Direction::None && *start as usize <= trace.outline.last)
            });
            trace.outline.phases = reached.map(|(start, name)| Phase { start, name, number: 0 }).collect();
        }
        let late_pops = audit::late_pops(&input, &journal);
        Self {
            input,
            program,
            trace,
            journal,
            slots,
            direction,
            popped,
            refusal,
            largest_size,
            late_pops,
            final_checks: OnceCell::new(),
        }
    }

    pub fn record(&self, slot: usize, step: usize) -> Option<Record> {
        self.journal.slot(slot, step).unwrap_or_else(|| self.input.slots.get(slot).copied())
    }

    pub fn handle(&self, id: u32, step: usize) -> Option<usize> {
        // The first ids are numbered as their starting slots.
        let at_start = || ((id as usize) < self.input.slots.len()).then_some(id);
        self.journal.handle(id, step).unwrap_or_else(at_start).map(|slot| slot as usize)
    }

    /// The operation that a step belongs to.
    pub fn operation(&self, step: usize) -> Option<(Operation, Start)> {
        self.journal.operation_at(step).map(|index| (self.input.operations[index], self.journal.starts[index]))
    }

    /// How many slots there are, a hole included.
    pub fn extent(&self, step: usize) -> usize {
        let size = self.operation(step).map_or(self.input.slots.len(), |(_, start)| start.size);
        size + usize::from(matches!(self.trace.event(step), Some(Event::Take { .. })))
    }

    /// The slot that the run is working on, unless the repair has ended.
    pub fn busy_slot(&self, step: usize) -> Option<usize> {
        let slot = match self.trace.event(step)? {
            Event::Push { slot } | Event::Update { slot } | Event::Take { slot } | Event::Fill { slot } => slot,
            Event::Direction { slot, .. } | Event::Pick { slot, .. } | Event::Swap { to: slot, .. } => slot,
            Event::Rise { slot, yes: true, .. } | Event::Sink { slot, yes: true, .. } => slot,
            _ => return None,
        };
        Some(slot as usize)
    }

    /// "a (1)".
    pub fn label(&self, record: Record) -> String {
        format!("{} ({})", self.input.name(record.id), number(record.key))
    }

    fn pairs(&self, slots: &[Record]) -> Value {
        slots.iter().map(|record| list![self.input.name(record.id), record.key]).collect()
    }

    /// For a single erase: the record removed, and the slots before the repair, which no rule can change.
    fn unrepaired(&self) -> Option<(usize, Record, Vec<Record>)> {
        let [Operation::Erase(index)] = self.input.operations[..] else { return None };
        let mut slots = Some(&self.input.slots).filter(|_| !self.input.is_script)?.clone();
        Some((index as usize, slots.swap_remove(index as usize), slots))
    }

    pub fn output(&self) -> Value {
        let name = |record: &Record| self.input.name(record.id);
        let Some((index, removed, slots)) = self.unrepaired() else {
            let popped: Value = self.popped.iter().map(|(_, record)| name(record)).collect();
            return map! { "slots": self.pairs(&self.slots), "popped": popped };
        };
        let retained = sorted_range(slots.len(), &|a, b| name(&slots[a]).cmp(name(&slots[b])));
        map! {
            "slots": self.pairs(&slots),
            "removed": name(&removed),
            "direction": direction_word(self.direction),
            "replacement_location": slots.get(index).map(|record| list![name(record), index]),
            "retained": retained.into_iter().map(|slot| name(&slots[slot as usize])).collect::<Value>(),
            "size": slots.len(),
        }
    }
}

fn verb(operation: Operation) -> &'static str {
    match operation {
        Operation::Push(_) => "push",
        Operation::Pop => "pop",
        Operation::Erase(_) => "erase",
        Operation::Update(_) => "update",
    }
}

pub fn direction_word(direction: Direction) -> &'static str {
    match direction {
        Direction::None => "none",
        Direction::Up => "up",
        Direction::Down => "down",
    }
}

/// Whether a script makes sense depends on what its pops remove, so it has to be run to be validated.
pub fn validate(input: &Value, correct: Program) -> Result<()> {
    Repaired::new(Input::read(input)?, correct, Recorder::counting()).refusal.map_or(Ok(()), Err)
}

impl Run for Repaired {
    fn outline(&self) -> &Outline {
        &self.trace.outline
    }

    fn program(&self) -> &Program {
        &self.program
    }

    fn code(&self) -> &'static [&'static str] {
        if self.input.is_script { &narration::SCRIPT_CODE } else { &narration::CODE }
    }

    fn narrate(&self, step: usize) -> Narration {
        narration::narrate(self, step)
    }

    fn checks(&self, step: usize) -> Vec<Check> {
        audit::checks(self, step)
    }

    fn result(&self) -> Vec<ResultRow> {
        let records = |label, records: &[Record]| {
            let shown = records.iter().map(|record| format!("{}:{}", self.input.name(record.id), number(record.key)));
            ResultRow::new(label, listed(shown, 15)).of(&records.iter().map(|record| record.id).collect::<Vec<_>>())
        };
        let Some((index, removed, slots)) = self.unrepaired() else {
            let popped: Vec<Record> = self.popped.iter().map(|(_, record)| *record).collect();
            return vec![records("popped", &popped), records("slots", &self.slots)];
        };
        let replacement = slots.get(index).map(|record| format!("{} at {index}", self.input.name(record.id)));
        vec![
            ResultRow::new("direction", direction_word(self.direction).into()),
            ResultRow::new("removed", self.input.name(removed.id).to_string()),
            ResultRow::new("replacement", replacement.unwrap_or_else(|| "none".into())),
            ResultRow::new("size", slots.len().to_string()),
            records("repaired", &self.slots),
        ]
    }

    fn draw(&self, step: usize, view: &Value, viewport: Viewport) -> Drawing {
        picture::draw(self, step, view, viewport)
    }

    fn quiz(&self, step: usize) -> Option<Quiz> {
        super::quiz::quiz(self, step)
    }

    fn is_idle(&self, step: usize) -> bool {
        matches!(
            self.trace.event(step),
            Some(Event::Rise { .. } | Event::Pick { .. } | Event::Sink { .. } | Event::AtRoot | Event::AtLeaf { .. })
        )
    }

    fn parts_from(&self, other: &dyn Run) -> Option<usize> {
        self.trace.parts_from(&other.downcast::<Self>()?.trace)
    }
}
