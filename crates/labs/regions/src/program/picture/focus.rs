//! What a step is about: which function, which lifetimes, and the words beside its lines.

use crate::moves::Event;
use crate::program::run::beats::ProgramStep;
use crate::program::run::solved::Solved;
use crate::program::run::view::ProgramView;
use crate::program::run::why::chain;
use faultline_core::picture::Tone;
use faultline_rust::constraint_graph::Outlives;
use faultline_rust::errors::LineNote;
use faultline_rust::facts::{Facts, Problem};

/// The most errors that are drawn at once.
const MOST_PROBLEMS: usize = 20;

/// The state of a program's run at one step.
pub struct ProgramSnapshot<'a> {
    pub solved: Solved<'a>,
    /// The step, or None before the first step and at a halt.
    pub step: Option<ProgramStep>,
    pub solver_step: usize,
}

impl ProgramSnapshot<'_> {
    /// Returns whether the lifetime has been given its first points.
    pub fn shows(&self, lifetime: u32) -> bool {
        self.solver_step > 0 || matches!(self.step, Some(ProgramStep::Live(latest)) if lifetime <= latest)
    }

    pub fn shows_constraint(&self, constraint: u32) -> bool {
        if let Some(ProgramStep::Constraint(latest)) = self.step { constraint <= latest } else { self.solver_step > 0 }
    }

    pub fn is_judged(&self, lifetime: u32) -> bool {
        (lifetime as usize) < self.solved.history.judged(self.solver_step)
    }
}

/// The parts of the picture that a step draws attention to.
#[derive(Default)]
pub struct Highlights<'a> {
    pub function: Option<usize>,
    pub lifetimes: Vec<u32>,
    pub constraints: Vec<u32>,
    pub jump: Option<(u32, u32)>,
    /// The highlighted lines, the most important first.
    pub lit: Vec<(u32, Tone)>,
    /// The notes, at most one for each line, the most important first.
    pub notes: Vec<(LineNote, Tone)>,
    pub problems: Vec<&'a Problem>,
}

impl<'a> Highlights<'a> {
    pub fn of(snapshot: &ProgramSnapshot<'a>, view: &ProgramView) -> Self {
        let facts = snapshot.solved.facts;
        let mut focus = Self::default();
        match snapshot.step {
            Some(ProgramStep::Flow { function }) => focus.function = Some(function),
            Some(ProgramStep::Jump { function, index }) => {
                let jump = facts.functions[function].jumps[index];
                focus.function = Some(function);
                focus.jump = Some(jump);
                focus.lit = vec![(jump.0, Tone::NOW)];
            }
            Some(ProgramStep::Live(lifetime)) => {
                focus.lifetimes.push(lifetime);
                focus.lit.push((facts.lifetimes[lifetime as usize].line, Tone::NOW));
            }
            Some(
                ProgramStep::Constraint(constraint) | ProgramStep::Solver(_, Event::Constraint { constraint, .. }),
            ) => {
                focus.add_constraint(snapshot.solved, constraint);
                focus.lit.push((facts.constraint_lines[constraint as usize], Tone::NOW));
            }
            Some(ProgramStep::Solver(_, Event::Judge { lifetime, .. })) => {
                focus.lifetimes.push(lifetime);
                let own =
                    facts.problems.iter().filter(|problem| problem.cause.is_some_and(|cause| cause.0 == lifetime));
                for problem in own.take(MOST_PROBLEMS) {
                    focus.note(problem.diagnostic.conflict.clone(), Tone::NOW);
                }
                for avoided in facts.avoided_conflicts.iter().filter(|avoided| avoided.lifetime == lifetime) {
                    focus.note(avoided.access.clone(), Tone::NOW);
                }
                focus.lit = focus.notes.iter().map(|(note, tone)| (note.line, *tone)).collect();
            }
            Some(ProgramStep::Problem { index, .. }) => {
                focus.add_problems(snapshot.solved, vec![&facts.problems[index]])
            }
            Some(ProgramStep::Done) => focus.add_problems(
                snapshot.solved,
                snapshot.solved.missed().chain(snapshot.solved.reported()).take(MOST_PROBLEMS).collect(),
            ),
            _ => {}
        }
        let of_lifetime = focus.lifetimes.first().map(|&lifetime| facts.lifetimes[lifetime as usize].function);
        let of_line = focus.lit.first().and_then(|(line, _)| facts.function_at(*line));
        focus.function = focus.function.or(of_lifetime).or(of_line).or_else(|| main_function(facts));
        if let Some(lifetime) = view.chosen(snapshot.solved) {
            focus.explain(snapshot, lifetime);
        }
        if snapshot.step == Some(ProgramStep::Done) {
            focus.add_avoided_conflicts(facts, view.is_lexical());
        }
        focus
    }

    fn note(&mut self, note: LineNote, tone: Tone) {
        if self.notes.iter().all(|(known, _)| known.line != note.line) {
            self.notes.push((note, tone));
        }
    }

    fn add_constraint(&mut self, solved: Solved, constraint: u32) {
        let Outlives { into, from } = solved.graph().constraints[constraint as usize];
        self.lifetimes.extend([into, from]);
        self.constraints.push(constraint);
    }

    /// Marks the line of each error. Only the first error also gets the notes on its other lines.
    fn add_problems(&mut self, solved: Solved, problems: Vec<&'a Problem>) {
        for (index, problem) in problems.iter().enumerate() {
            let LineNote { line, text } = &problem.diagnostic.conflict;
            self.lit.push((*line, Tone::BROKEN));
            self.note(
                LineNote::new(
                    *line,
                    if solved.is_reported(problem) { text.clone() } else { format!("missed: {text}") },
                ),
                Tone::BROKEN,
            );
            if index == 0 {
                for note in &problem.diagnostic.notes {
                    self.note(note.clone(), Tone::HELD);
                }
            }
        }
        self.function = problems.first().and_then(|first| solved.facts.function_at(first.diagnostic.conflict.line));
        self.problems = problems;
    }

    fn add_avoided_conflicts(&mut self, facts: &Facts, is_lexical: bool) {
        for avoided in &facts.avoided_conflicts {
            let lifetime = &facts.lifetimes[avoided.lifetime as usize];
            if Some(lifetime.function) == self.function && is_lexical && avoided.is_lexical_error(lifetime) {
                self.note(LineNote::new(avoided.access.line, "before 2018, this was an error"), Tone::BROKEN);
            } else if Some(lifetime.function) == self.function && facts.problems.is_empty() {
                self.note(
                    LineNote::new(avoided.access.line, format!("{} is over by here", lifetime.name)),
                    Tone::HOLDS,
                );
            }
        }
    }

    /// Replaces the step's own notes by the chain of reasons for the length of a lifetime.
    fn explain(&mut self, snapshot: &ProgramSnapshot, lifetime: u32) {
        let facts = snapshot.solved.facts;
        let Some(chain) = chain(snapshot.solved, lifetime, snapshot.solver_step) else { return };
        self.function = Some(facts.lifetimes[lifetime as usize].function);
        self.lifetimes = vec![lifetime];
        self.constraints.clear();
        self.notes.clear();
        let name = |lifetime: u32| &facts.lifetimes[lifetime as usize].name;
        if let Some(line) = facts.points[chain.point as usize].line() {
            self.note(LineNote::new(line, format!("{} is needed here", name(chain.source))), Tone::NOW);
        }
        for constraint in chain.constraints.into_iter().take(MOST_PROBLEMS) {
            let Outlives { into, from } = snapshot.solved.graph().constraints[constraint as usize];
            self.add_constraint(snapshot.solved, constraint);
            self.note(
                LineNote::new(
                    facts.constraint_lines[constraint as usize],
                    format!("{} must outlive {}", name(into), name(from)),
                ),
                Tone::NOW,
            );
        }
    }
}

/// Returns the function to show if a step is about none: that of the first error, or else the one with the most
/// lifetimes. There is none if that error is in code whose borrows were not checked, and there are no lifetimes at all.
fn main_function(facts: &Facts) -> Option<usize> {
    let of_error = facts.problems.first().and_then(|first| facts.function_at(first.diagnostic.conflict.line));
    if !facts.problems.is_empty() && facts.lifetimes.is_empty() {
        return of_error;
    }
    of_error.or_else(|| (0..facts.functions.len()).max_by_key(|&function| facts.functions[function].lifetimes.len()))
}
