//! The steps that a program's run shows. Those of the solver that teach nothing are left out.

use super::solved::Solved;
use crate::moves::Event;
use faultline_base::OrHalt;
use faultline_core::run::{Keep, Recorder, Steps};

/// With more jumps or constraints than this, a jump or a constraint that changes nothing gets no step of its own.
const FEW: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Beat {
    Flow {
        function: usize,
    },
    Jump {
        function: usize,
        index: usize,
    },
    Live(u32),
    Constraint(u32),
    /// With the solver's own number for the step.
    Solver(usize, Event),
    /// A phase in which this program gives nothing to do.
    NoLifetimes,
    NoConstraints,
    Problem {
        index: usize,
        is_reported: bool,
    },
    Done,
}

pub fn beats(solved: Solved, solver: &Steps<Event>) -> Steps<Beat> {
    let mut recorder = Recorder::new(Keep::EveryStep);
    let ended = record(solved, solver, &mut recorder);
    recorder.finish(ended)
}

fn record(solved: Solved, solver: &Steps<Event>, recorder: &mut Recorder<Beat>) -> OrHalt {
    let facts = solved.facts;
    recorder.phase("control flow", 0);
    let has_lifetimes = facts.functions.iter().any(|function| !function.lifetimes.is_empty());
    for (function, own) in
        facts.functions.iter().enumerate().filter(|(_, own)| !has_lifetimes || !own.lifetimes.is_empty())
    {
        recorder.record(Beat::Flow { function })?;
        (0..own.jumps.len())
            .filter(|_| own.jumps.len() <= FEW)
            .try_for_each(|index| recorder.record(Beat::Jump { function, index }))?;
    }
    recorder.phase("liveness", 0);
    let live = (0..facts.lifetimes.len() as u32).map(Beat::Live);
    live.chain((!has_lifetimes).then_some(Beat::NoLifetimes)).try_for_each(|beat| recorder.record(beat))?;
    recorder.phase("constraints", 0);
    let constraints = (0..facts.link_lines.len() as u32).map(Beat::Constraint);
    constraints
        .chain(facts.link_lines.is_empty().then_some(Beat::NoConstraints))
        .try_for_each(|beat| recorder.record(beat))?;

    recorder.phase("fixed point", 0);
    let mut is_judging = false;
    for (step, event) in solver.events() {
        if matches!(event, Event::Judge { .. } | Event::Done) && !std::mem::replace(&mut is_judging, true) {
            recorder.phase("errors", 0);
        }
        let teaches = match event {
            Event::Link { grew, .. } => grew || facts.link_lines.len() <= FEW,
            Event::Judge { region, yes } => yes || solved.graph().forbidden.of(region).len() > 0,
            Event::Again { .. } | Event::QueueEmpty | Event::Collapse { .. } | Event::Order | Event::Share { .. } => {
                true
            }
            Event::Seed | Event::Take { .. } | Event::Done => false,
        };
        if teaches {
            recorder.record(Beat::Solver(step, event))?;
        }
    }
    solver.outline.finished()?;
    for (index, problem) in facts.problems.iter().enumerate() {
        recorder.record(Beat::Problem { index, is_reported: solved.is_reported(problem) })?;
    }
    recorder.record(Beat::Done)
}

/// The solver's step whose state a beat shows. Before the fixed point, that is its start.
pub fn solver_step(solver: &Steps<Event>, steps: &Steps<Beat>, step: usize) -> usize {
    match steps.event(step) {
        Some(Beat::Solver(own, _)) => own,
        Some(Beat::Problem { .. } | Beat::Done) => solver.outline.last,
        None if step > 0 => solver.outline.last,
        Some(Beat::Constraint(_) | Beat::NoConstraints) => 1,
        _ => 0,
    }
}
