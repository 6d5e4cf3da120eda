//! What a step is about: which function, which lifetimes, and the words beside its lines.

use crate::moves::Event;
use crate::program::run::beats::Beat;
use crate::program::run::solved::Solved;
use crate::program::run::view::ProgramView;
use crate::program::run::why::chain;
use faultline_core::picture::Tone;
use faultline_rust::constraint_graph::Link;
use faultline_rust::errors::Note;
use faultline_rust::facts::{Facts, Problem};

/// The most errors that are drawn at once.
const MOST_PROBLEMS: usize = 20;

/// Where a run stands.
pub struct Stand<'a> {
    pub solved: Solved<'a>,
    /// None before the first step, and at a halt.
    pub beat: Option<Beat>,
    pub solver_step: usize,
}

impl Stand<'_> {
    /// Whether the lifetime has been given its first points.
    pub fn shows(&self, lifetime: u32) -> bool {
        self.solver_step > 0 || matches!(self.beat, Some(Beat::Live(latest)) if lifetime <= latest)
    }

    pub fn shows_link(&self, link: u32) -> bool {
        if let Some(Beat::Constraint(latest)) = self.beat { link <= latest } else { self.solver_step > 0 }
    }

    pub fn is_judged(&self, lifetime: u32) -> bool {
        (lifetime as usize) < self.solved.history.judged(self.solver_step)
    }
}

#[derive(Default)]
pub struct Focus<'a> {
    pub function: Option<usize>,
    pub lifetimes: Vec<u32>,
    pub links: Vec<u32>,
    pub jump: Option<(u32, u32)>,
    /// The lines that are lit. The first is the most important.
    pub lit: Vec<(u32, Tone)>,
    /// At most one for each line, the most important first.
    pub notes: Vec<(Note, Tone)>,
    pub problems: Vec<&'a Problem>,
}

impl<'a> Focus<'a> {
    pub fn of(stand: &Stand<'a>, view: &ProgramView) -> Self {
        let (facts, mut focus) = (stand.solved.facts, Self::default());
        match stand.beat {
            Some(Beat::Flow { function }) => focus.function = Some(function),
            Some(Beat::Jump { function, index }) => {
                let jump = facts.functions[function].jumps[index];
                (focus.function, focus.jump, focus.lit) = (Some(function), Some(jump), vec![(jump.0, Tone::NOW)]);
            }
            Some(Beat::Live(lifetime)) => {
                focus.lifetimes.push(lifetime);
                focus.lit.push((facts.lifetimes[lifetime as usize].line, Tone::NOW));
            }
            Some(Beat::Constraint(link) | Beat::Solver(_, Event::Link { link, .. })) => {
                focus.add_link(stand.solved, link);
                focus.lit.push((facts.link_lines[link as usize], Tone::NOW));
            }
            Some(Beat::Solver(_, Event::Judge { region, .. })) => {
                focus.lifetimes.push(region);
                let own = facts.problems.iter().filter(|problem| problem.cause.is_some_and(|cause| cause.0 == region));
                own.take(MOST_PROBLEMS).for_each(|problem| focus.note(problem.diagnostic.conflict.clone(), Tone::NOW));
                facts
                    .ways_made
                    .iter()
                    .filter(|way| way.lifetime == region)
                    .for_each(|way| focus.note(way.access.clone(), Tone::NOW));
                focus.lit = focus.notes.iter().map(|(note, tone)| (note.line, *tone)).collect();
            }
            Some(Beat::Problem { index, .. }) => focus.add_problems(stand.solved, vec![&facts.problems[index]]),
            Some(Beat::Done) => focus.add_problems(
                stand.solved,
                stand.solved.missed().chain(stand.solved.reported()).take(MOST_PROBLEMS).collect(),
            ),
            _ => {}
        }
        let of_lifetime = focus.lifetimes.first().map(|&lifetime| facts.lifetimes[lifetime as usize].function);
        let of_line = focus.lit.first().and_then(|(line, _)| facts.function_at(*line));
        focus.function = focus.function.or(of_lifetime).or(of_line).or_else(|| main_function(facts));
        if let Some(lifetime) = view.chosen(stand.solved) {
            focus.explain(stand, lifetime);
        }
        if stand.beat == Some(Beat::Done) {
            focus.add_ways_made(facts, view.is_lexical());
        }
        focus
    }

    fn note(&mut self, note: Note, tone: Tone) {
        if self.notes.iter().all(|(known, _)| known.line != note.line) {
            self.notes.push((note, tone));
        }
    }

    fn add_link(&mut self, solved: Solved, link: u32) {
        let Link { into, from } = solved.graph().links[link as usize];
        self.lifetimes.extend([into, from]);
        self.links.push(link);
    }

    /// Only the first gets all of its places.
    fn add_problems(&mut self, solved: Solved, problems: Vec<&'a Problem>) {
        for (index, problem) in problems.iter().enumerate() {
            let Note { line, text } = &problem.diagnostic.conflict;
            self.lit.push((*line, Tone::BROKEN));
            self.note(
                Note::new(*line, if solved.is_reported(problem) { text.clone() } else { format!("missed: {text}") }),
                Tone::BROKEN,
            );
            for note in problem.diagnostic.notes.iter().filter(|_| index == 0) {
                self.note(note.clone(), Tone::HELD);
            }
        }
        self.function = problems.first().and_then(|first| solved.facts.function_at(first.diagnostic.conflict.line));
        self.problems = problems;
    }

    fn add_ways_made(&mut self, facts: &Facts, is_lexical: bool) {
        for way in &facts.ways_made {
            let lifetime = &facts.lifetimes[way.lifetime as usize];
            if Some(lifetime.function) == self.function && is_lexical && way.is_lexical_error(lifetime) {
                self.note(Note::new(way.access.line, "before 2018, this was an error"), Tone::BROKEN);
            } else if Some(lifetime.function) == self.function && facts.problems.is_empty() {
                self.note(Note::new(way.access.line, format!("{} is over by here", lifetime.name)), Tone::HOLDS);
            }
        }
    }

    /// The chain of reasons takes the place of the step's own words.
    fn explain(&mut self, stand: &Stand, lifetime: u32) {
        let facts = stand.solved.facts;
        let Some(chain) = chain(stand.solved, lifetime, stand.solver_step) else { return };
        (self.function, self.lifetimes, self.links, self.notes) =
            (Some(facts.lifetimes[lifetime as usize].function), vec![lifetime], Vec::new(), Vec::new());
        let name = |lifetime: u32| &facts.lifetimes[lifetime as usize].name;
        if let Some(line) = facts.points[chain.point as usize].line() {
            self.note(Note::new(line, format!("{} is needed here", name(chain.source))), Tone::NOW);
        }
        for link in chain.links.into_iter().take(MOST_PROBLEMS) {
            let Link { into, from } = stand.solved.graph().links[link as usize];
            self.add_link(stand.solved, link);
            self.note(
                Note::new(facts.link_lines[link as usize], format!("{} must outlive {}", name(into), name(from))),
                Tone::NOW,
            );
        }
    }
}

/// The function to show where a step is about none: that of the first error, or else the one with the most lifetimes.
fn main_function(facts: &Facts) -> Option<usize> {
    let of_error = facts.problems.first().and_then(|first| facts.function_at(first.diagnostic.conflict.line));
    of_error.or_else(|| (0..facts.functions.len()).max_by_key(|&function| facts.functions[function].lifetimes.len()))
}
