//! The steps that a program's run shows. The solver's steps that teach nothing are left out.

use super::solved::Solved;
use crate::moves::Event;
use faultline_base::OrHalt;
use faultline_core::run::{Keep, Recorder, Steps};

/// With more jumps or constraints than this, a jump or a constraint that changes nothing gets no step of its own.
const FEW: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ProgramStep {
    Flow {
        function: usize,
    },
    Jump {
        function: usize,
        index: usize,
    },
    /// The lifetime with this number gets the lines on which it is live.
    Live(u32),
    /// The constraint with this number is added.
    Constraint(u32),
    /// A step of the solver, with the number that it has in the solver's own run.
    Solver(usize, Event),
    /// The liveness phase has nothing to do in this program.
    NoLifetimes,
    /// The constraints phase has nothing to do in this program.
    NoConstraints,
    Problem {
        index: usize,
        is_reported: bool,
    },
    Done,
}

pub fn beats(solved: Solved, solver: &Steps<Event>) -> Steps<ProgramStep> {
    let mut recorder = Recorder::new(Keep::EveryStep);
    let ended = record(solved, solver, &mut recorder);
    recorder.finish(ended)
}

fn record(solved: Solved, solver: &Steps<Event>, recorder: &mut Recorder<ProgramStep>) -> OrHalt {
    let facts = solved.facts;
    recorder.phase("control flow", 0);
    let has_lifetimes = facts.functions.iter().any(|function| !function.lifetimes.is_empty());
    for (function, own) in facts.functions.iter().enumerate() {
        if has_lifetimes && own.lifetimes.is_empty() {
            continue;
        }
        recorder.record(ProgramStep::Flow { function })?;
        if own.jumps.len() <= FEW {
            for index in 0..own.jumps.len() {
                recorder.record(ProgramStep::Jump { function, index })?;
            }
        }
    }

    recorder.phase("liveness", 0);
    for lifetime in 0..facts.lifetimes.len() as u32 {
        recorder.record(ProgramStep::Live(lifetime))?;
    }
    if !has_lifetimes {
        recorder.record(ProgramStep::NoLifetimes)?;
    }

    recorder.phase("constraints", 0);
    for constraint in 0..facts.constraint_lines.len() as u32 {
        recorder.record(ProgramStep::Constraint(constraint))?;
    }
    if facts.constraint_lines.is_empty() {
        recorder.record(ProgramStep::NoConstraints)?;
    }

    recorder.phase("fixed point", 0);
    let mut is_judging = false;
    for (step, event) in solver.events() {
        if !is_judging && matches!(event, Event::Judge { .. } | Event::Done) {
            is_judging = true;
            recorder.phase("errors", 0);
        }
        let teaches = match event {
            Event::Constraint { grew, .. } => grew || facts.constraint_lines.len() <= FEW,
            Event::Judge { lifetime, yes } => yes || solved.graph().forbidden.of(lifetime).len() > 0,
            Event::Again { .. } | Event::QueueEmpty | Event::Collapse { .. } | Event::Order | Event::Share { .. } => {
                true
            }
            Event::Seed | Event::Take { .. } | Event::Done => false,
        };
        if teaches {
            recorder.record(ProgramStep::Solver(step, event))?;
        }
    }
    solver.outline.finished()?;
    for (index, problem) in facts.problems.iter().enumerate() {
        recorder.record(ProgramStep::Problem { index, is_reported: solved.is_reported(problem) })?;
    }
    recorder.record(ProgramStep::Done)
}

/// Returns the solver's step whose state a step of the program shows. Before the fixed point, that is the solver's
/// start.
pub fn solver_step(solver: &Steps<Event>, steps: &Steps<ProgramStep>, step: usize) -> usize {
    match steps.event(step) {
        Some(ProgramStep::Solver(own, _)) => own,
        Some(ProgramStep::Problem { .. } | ProgramStep::Done) => solver.outline.last,
        None if step > 0 => solver.outline.last,
        Some(ProgramStep::Constraint(_) | ProgramStep::NoConstraints) => 1,
        _ => 0,
    }
}
