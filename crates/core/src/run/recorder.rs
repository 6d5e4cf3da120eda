//! What an algorithm reports to while it runs, and the immutable record that results.

use crate::host::Progress;
use faultline_base::limits::STEPS;
use faultline_base::number::grouped;
use faultline_base::{ErrorCode, Halt, OrHalt};
use serde::{Deserialize, Serialize};

/// A run reports its progress each time that it has made so many steps.
const STEPS_TO_A_REPORT: usize = 1 << 16;

#[cold]
fn too_many_steps(limit: usize) -> Halt {
    Halt::new(ErrorCode::TooLarge, format!("it is past the limit of {} steps", grouped(limit as u64)))
}

/// A named stretch of steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Phase {
    pub start: u32,
    pub name: &'static str,
    /// The number tells repeated phases apart, as in “pass 2”. It is 0 for a phase that has no number.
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
    /// Whether the user's code has no function for this input, so that the built-in code did all the work.
    pub skips_the_users_code: bool,
}

/// How a run ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum End {
    /// It runs to its end, which does not say that its checks hold.
    Finished,
    /// A condition could not be evaluated, or led to an element that does not exist.
    Fault,
    /// The code keeps it from ending.
    Endless,
    /// It was cut short at a limit.
    TooLarge,
}

impl Outline {
    pub fn end(&self) -> End {
        match self.halt.as_ref().map(|halt| halt.code) {
            None => End::Finished,
            Some(ErrorCode::Endless) => End::Endless,
            Some(ErrorCode::TooLarge) => End::TooLarge,
            Some(_) => End::Fault,
        }
    }

    pub fn finished(&self) -> OrHalt {
        self.halt.clone().map_or(Ok(()), Err)
    }

    pub fn phase_at(&self, step: usize) -> Option<usize> {
        self.phases.partition_point(|phase| phase.start as usize <= step).checked_sub(1)
    }
}

/// Events are stored in chunks, so that growing never holds millions of them twice.
const CHUNK: usize = 1 << 16;

/// The events of a finished run, one for each step.
pub struct Steps<E> {
    chunks: Vec<Vec<E>>,
    pub outline: Outline,
}

/// How much of a run is recorded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Keep {
    EveryStep,
    /// The steps up to this one, and the state at the end.
    UpTo(usize),
    /// Only the state at the end can be looked at. The steps are still counted against their limit.
    OnlyTheEnd,
}

impl Keep {
    #[inline(always)]
    pub fn covers(self, step: usize) -> bool {
        match self {
            Self::EveryStep => true,
            Self::UpTo(last) => step <= last,
            Self::OnlyTheEnd => false,
        }
    }
}

pub struct Recorder<E> {
    steps: Steps<E>,
    keep: Keep,
    progress: Progress,
    /// The most steps that the run may have.
    pub limit: usize,
}

impl<E: Copy + PartialEq> Recorder<E> {
    pub fn new(keep: Keep) -> Self {
        Self {
            steps: Steps { chunks: Vec::new(), outline: Outline::default() },
            keep,
            progress: Progress::default(),
            limit: STEPS,
        }
    }

    pub(super) fn counted_by(self, progress: Progress) -> Self {
        Self { progress, ..self }
    }

    pub fn keep(&self) -> Keep {
        self.keep
    }

    /// Gives the number that the next event will have.
    #[inline(always)]
    pub fn next_step(&self) -> u32 {
        self.steps.outline.last as u32 + 1
    }

    pub fn latest_step(&self) -> u32 {
        self.steps.outline.last as u32
    }

    /// The next event starts a phase.
    pub fn phase(&mut self, name: &'static str, number: usize) {
        if self.keep.covers(self.next_step() as usize) {
            let start = self.next_step();
            let phases = &mut self.steps.outline.phases;
            phases.pop_if(|empty| empty.start == start);
            phases.push(Phase { start, name, number: number as u32 });
        }
    }

    #[inline]
    pub fn record(&mut self, event: E) -> OrHalt {
        // Step 0 and a halt count too.
        let total = self.steps.outline.last + 2;
        if total >= self.limit || (total.is_multiple_of(STEPS_TO_A_REPORT) && !self.progress.advance(STEPS_TO_A_REPORT))
        {
            return Err(too_many_steps(self.limit));
        }
        self.steps.outline.last += 1;
        if self.keep.covers(self.steps.outline.last) {
            match self.steps.chunks.last_mut() {
                Some(chunk) if chunk.len() < CHUNK => chunk.push(event),
                _ => self.steps.chunks.push(vec![event]),
            }
        }
        Ok(())
    }

    pub fn finish(mut self, outcome: OrHalt) -> Steps<E> {
        self.steps.outline.last += usize::from(outcome.is_err());
        self.steps.outline.halt = outcome.err();
        self.steps
    }
}

impl<E: Copy + PartialEq> Steps<E> {
    /// Gives a record without events, for a run whose steps were made by the user's Python.
    pub fn none() -> Self {
        Self { chunks: Vec::new(), outline: Outline::default() }
    }

    /// Gives a step's event. Returns None at step 0 and at a halt.
    pub fn event(&self, step: usize) -> Option<E> {
        let index = step.checked_sub(1)?;
        self.chunks.get(index / CHUNK)?.get(index % CHUNK).copied()
    }

    /// Lists each event with its step.
    pub fn events(&self) -> impl Iterator<Item = (usize, E)> {
        (1..).zip(self.chunks.iter().flatten().copied())
    }

    /// Finds the first step at which the two runs do something different.
    pub fn first_difference(&self, other: &Self) -> Option<usize> {
        let last = self.outline.last.max(other.outline.last);
        let differs = (1..=last).find(|&step| self.event(step) != other.event(step));
        differs.or((self.outline.halt != other.outline.halt).then_some(last))
    }
}
