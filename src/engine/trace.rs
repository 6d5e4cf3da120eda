//! What an algorithm reports to while it runs, and the immutable record that results.

use super::error::{Error, ErrorCode};
use super::limits::STEPS;
use super::watch;
use super::words::{grouped, plain};

/// Why a run stopped before its end.
#[derive(Clone, Debug, PartialEq)]
pub struct Halt {
    pub code: ErrorCode,
    /// A clause, which may hold emphasis.
    pub cause: String,
    /// The condition at fault, if one is.
    pub condition: Option<usize>,
}

pub type Outcome<T = ()> = Result<T, Halt>;

impl Halt {
    pub fn new(code: ErrorCode, cause: String) -> Self {
        Self { code, cause, condition: None }
    }

    pub fn at(self, condition: usize) -> Self {
        Self { condition: Some(condition), ..self }
    }

    pub fn sentence(&self) -> String {
        let what = match self.code {
            ErrorCode::Endless => "The run does not end",
            ErrorCode::TooLarge => "The run was cut short",
            _ => "The run stops at a fault",
        };
        format!("{what}: {}.", self.cause)
    }
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        Error::new(halt.code, plain(&halt.cause))
    }
}

#[cold]
fn too_many_steps() -> Halt {
    Halt::new(ErrorCode::TooLarge, format!("it is past the limit of {} steps", grouped(STEPS as u64)))
}

/// A named stretch of steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Phase {
    pub start: u32,
    pub name: &'static str,
    /// Zero for none.
    pub number: u32,
}

impl Phase {
    pub fn label(&self) -> String {
        if self.number == 0 { self.name.into() } else { format!("{} {}", self.name, self.number) }
    }
}

/// All that is known of a run apart from its events. Step 0 is the state before anything runs,
/// each event is a step, and a halt is one more.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outline {
    pub last: usize,
    pub phases: Vec<Phase>,
    pub halt: Option<Halt>,
}

impl Outline {
    pub fn finished(&self) -> Outcome {
        self.halt.clone().map_or(Ok(()), Err)
    }

    pub fn phase_at(&self, step: usize) -> Option<usize> {
        self.phases.partition_point(|phase| phase.start as usize <= step).checked_sub(1)
    }
}

/// Events are stored in chunks, so that growing never holds millions of them twice.
const CHUNK: usize = 1 << 16;

pub struct Trace<E> {
    chunks: Vec<Vec<E>>,
    pub outline: Outline,
}

pub struct Recorder<E> {
    trace: Trace<E>,
    keeps: bool,
}

impl<E: Copy + PartialEq> Recorder<E> {
    pub fn new() -> Self {
        Self { keeps: true, ..Self::counting() }
    }

    /// Keeps nothing, but still stops at the step limit.
    pub fn counting() -> Self {
        Self { trace: Trace { chunks: Vec::new(), outline: Outline::default() }, keeps: false }
    }

    pub fn keeps(&self) -> bool {
        self.keeps
    }

    /// The number that the next event will have.
    pub fn next_step(&self) -> u32 {
        self.trace.outline.last as u32 + 1
    }

    /// The next event starts a phase.
    pub fn phase(&mut self, name: &'static str, number: usize) {
        if self.keeps {
            let start = self.next_step();
            let phases = &mut self.trace.outline.phases;
            phases.pop_if(|empty| empty.start == start);
            phases.push(Phase { start, name, number: number as u32 });
        }
    }

    #[inline]
    pub fn record(&mut self, event: E) -> Outcome {
        // Step 0 and a halt count too.
        let steps = self.trace.outline.last + 2;
        if steps >= STEPS || (steps.is_multiple_of(watch::STRIDE) && !watch::may_go_on()) {
            return Err(too_many_steps());
        }
        self.trace.outline.last += 1;
        if self.keeps {
            match self.trace.chunks.last_mut() {
                Some(chunk) if chunk.len() < CHUNK => chunk.push(event),
                _ => self.trace.chunks.push(vec![event]),
            }
        }
        Ok(())
    }

    pub fn finish(mut self, outcome: Outcome) -> Trace<E> {
        self.trace.outline.last += usize::from(outcome.is_err());
        self.trace.outline.halt = outcome.err();
        self.trace
    }
}

impl<E: Copy + PartialEq> Trace<E> {
    /// None at step 0 and at a halt.
    pub fn event(&self, step: usize) -> Option<E> {
        let index = step.checked_sub(1)?;
        self.chunks.get(index / CHUNK)?.get(index % CHUNK).copied()
    }

    /// Each event with its step.
    pub fn events(&self) -> impl Iterator<Item = (usize, E)> {
        (1..).zip(self.chunks.iter().flatten().copied())
    }

    /// The first step at which the two runs do something different.
    pub fn parts_from(&self, other: &Self) -> Option<usize> {
        let last = self.outline.last.max(other.outline.last);
        let differs = (1..=last).find(|&step| self.event(step) != other.event(step));
        differs.or((self.outline.halt != other.outline.halt).then_some(last))
    }
}
