//! The listing of a program's run, and the sentence of each step.

use super::beats::ProgramStep;
use super::solved::Solved;
use super::why::ReasonChain;
use crate::moves::Event;
use crate::program::execution::harm::consequence;
use crate::run::RegionsRecording;
use crate::strategy::Strategy;
use crate::{conditions, narration};
use faultline_base::sentence::{item, strong};
use faultline_base::words::{count, listed, series};
use faultline_base::{Sentence, sentence};
use faultline_core::code::CompiledCode;
use faultline_core::run::{Narration, Quiz};
use faultline_interpreter::ending::Ending;
use faultline_rust::constraint_graph::Outlives;
use faultline_rust::errors::Diagnostic;
use faultline_rust::facts::{LifetimeKind, Problem, SourcePoint};

const FIRST_LINES: [&str; 3] = [
    "find where each line can lead",
    "start each lifetime with the lines where it is live",
    "where a reference is passed on: add a constraint",
];
/// The offset of the solver's lines in this listing, in which `FIRST_LINES` replace the solver's first line.
const SHIFT: usize = FIRST_LINES.len() - 1;

/// The number of characters that fit in two lines on a laptop.
const CAPTION_LENGTH: usize = 170;

pub fn listing(strategy: Strategy) -> Vec<&'static str> {
    [&FIRST_LINES, &crate::listing::listing(strategy)[1..], &["each conflict or use after a move is an error"]].concat()
}

pub fn token(lifetime: u32) -> String {
    format!("lifetime{lifetime}")
}

fn name(solved: Solved, lifetime: u32) -> Sentence {
    item(&token(lifetime), &solved.facts.lifetimes[lifetime as usize].name)
}

/// Words a set of lines, as in "lines 3 to 5 and 8". A line without code does not break a range.
pub fn lines_in_words(solved: Solved, lines: &[u32]) -> String {
    let is_next =
        |before: &u32, line: &u32| (before + 1..*line).all(|between| !solved.facts.has_code[between as usize - 1]);
    let stretches: Vec<String> = (lines.chunk_by(is_next))
        .flat_map(|stretch| match stretch {
            [first, _, .., last] => vec![format!("{first} to {last}")],
            few => few.iter().map(u32::to_string).collect(),
        })
        .collect();
    match (lines.len(), stretches.len()) {
        (0, _) => "no line".into(),
        (1, _) => format!("line {}", lines[0]),
        (_, ..=5) => format!("lines {}", series(&stretches.iter().map(String::as_str).collect::<Vec<_>>(), "and")),
        _ => format!("lines {}", listed(stretches.into_iter(), 4)),
    }
}

fn points_in_words(solved: Solved, points: &[u32]) -> String {
    let lines = solved.lines(points.iter().copied());
    let source_points = || points.iter().map(|&point| solved.facts.points[point as usize]);
    let mut pieces = Vec::new();
    if !lines.is_empty() {
        pieces.push(lines_in_words(solved, &lines));
    } else if let Some(line) = source_points().find_map(SourcePoint::line) {
        pieces.push(format!("a moment on line {line}"));
    }
    if source_points().any(|source_point| source_point.line().is_none()) {
        pieces.push("the time after the function returns".into());
    }
    pieces.join(", and ")
}

pub fn heading(diagnostic: &Diagnostic) -> String {
    diagnostic.code.as_ref().map_or("error".into(), |code| format!("error[{code}]"))
}

pub fn narrate(
    solved: Solved,
    solver: &RegionsRecording,
    step: Option<ProgramStep>,
    trial: Option<&Ending>,
) -> Narration {
    let last_line = listing(solved.history.strategy).len();
    let (line, sentence) = match step {
        None => (
            1,
            sentence!(
                "The borrow checker works out each borrow’s {}: the lines on which it must stay valid. Then it looks for conflicts.",
                strong("lifetime")
            ),
        ),
        Some(ProgramStep::Flow { function }) => (1, flow(solved, function)),
        Some(ProgramStep::Jump { function, index }) => match solved.facts.functions[function].jumps[index] {
            (from, to) if to < from => (1, sentence!("After line {from}, the program may go back to line {to}.")),
            (from, to) => (1, sentence!("From line {from}, the program may skip ahead to line {to}.")),
        },
        Some(ProgramStep::NoLifetimes) => {
            (2, "No reference is kept in a variable or returned, so there is no lifetime to follow.".into())
        }
        Some(ProgramStep::Live(lifetime)) => (2, live(solved, lifetime)),
        Some(ProgramStep::NoConstraints) => {
            (3, "No lifetime has to outlive another, so there is no constraint.".into())
        }
        Some(ProgramStep::Constraint(constraint)) => (3, describe_constraint(solved, constraint)),
        Some(ProgramStep::Solver(step, event)) => return solving(solved, solver, step, event),
        Some(ProgramStep::Problem { index, .. }) => (last_line, problem(solved, &solved.facts.problems[index], trial)),
        Some(ProgramStep::Done) => (last_line, done(solved, trial)),
    };
    Narration::new(line, sentence)
}

fn flow(solved: Solved, function: usize) -> Sentence {
    let own = &solved.facts.functions[function];
    let name = strong(&own.name);
    let term = strong("control flow");
    if own.jumps.is_empty() {
        sentence!("The {term} of {name} is simple: its lines run one after another.")
    } else {
        sentence!(
            "The {term} of {name} has branches or loops. The checker follows every arrow, whatever the values are."
        )
    }
}

fn live(solved: Solved, lifetime: u32) -> Sentence {
    let own = &solved.facts.lifetimes[lifetime as usize];
    let name = name(solved, lifetime);
    let lines = solved.lines(solved.own_points(lifetime));
    let words = lines_in_words(solved, &lines);
    match own.kind {
        LifetimeKind::Borrow if lines.len() > 1 => {
            sentence!("The borrow {name} is made on line {}, and is needed at least on {words}.", own.line)
        }
        LifetimeKind::Borrow => {
            sentence!("The borrow {name} is made on line {}, so its lifetime starts there.", own.line)
        }
        LifetimeKind::Variable | LifetimeKind::Unnamed => {
            sentence!("{name} is {} on {words}: there it holds a reference that may still be used.", strong("live"))
        }
        LifetimeKind::Universal if own.name.starts_with("'static") => {
            sentence!("{name} is the whole run of the program, so it contains every line and the time after them.")
        }
        LifetimeKind::Universal => sentence!(
            "The caller chooses the lifetime of {name}. It contains the whole function, and goes on after it returns."
        ),
    }
}

fn describe_constraint(solved: Solved, constraint: u32) -> Sentence {
    let Outlives { into, from } = solved.graph().constraints[constraint as usize];
    let line = solved.facts.constraint_lines[constraint as usize];
    let longer = name(solved, into);
    let shorter = name(solved, from);
    let cause = match solved.facts.lifetimes[from as usize].kind {
        LifetimeKind::Borrow => sentence!("Line {line} borrows through {longer}"),
        LifetimeKind::Variable | LifetimeKind::Unnamed => {
            sentence!("On line {line}, a reference can pass from {longer} to {shorter}")
        }
        LifetimeKind::Universal => sentence!("On line {line}, {longer} goes where the lifetime of {shorter} is needed"),
    };
    sentence!("{cause}. So {longer} must {} {shorter}: it must contain all of its lines.", strong("outlive"))
}

fn solving(solved: Solved, solver: &RegionsRecording, step: usize, event: Event) -> Narration {
    let history = solved.history;
    let told = narration::narrate(solver, step);
    let sentence = match event {
        Event::Constraint { constraint, .. } => {
            let Outlives { into, from } = solved.graph().constraints[constraint as usize];
            let gained: Vec<u32> = history.log.points.gained(into, step).iter().map(|arrival| arrival.point).collect();
            let pass = history.pass_at(step).map(|pass| sentence!("Pass {pass}: ")).unwrap_or_default();
            let effect = if gained.is_empty() {
                "and contains all of its lines already".into()
            } else {
                sentence!("so it gains {}", points_in_words(solved, &gained))
            };
            sentence!("{pass}{} must outlive {}, {effect}.", name(solved, into), name(solved, from))
        }
        Event::Share { component } => {
            let members = Sentence::listed(
                history.components().members.of(component).iter().map(|&member| name(solved, member)),
                5,
            );
            sentence!("The lifetimes {members} are in one cycle, so they share all their lines.")
        }
        Event::Judge { lifetime, yes } => judge(solved, &solver.code, lifetime, yes),
        _ => told.sentence,
    };
    Narration { call: told.call, ..Narration::new(told.line + SHIFT, sentence) }
}

fn judge(solved: Solved, code: &CompiledCode, lifetime: u32, yes: bool) -> Sentence {
    let graph = solved.graph();
    let points = &solved.history.log.points;
    let (held, forbidden): (Vec<u32>, Vec<u32>) =
        (points.hits(graph, lifetime).collect(), graph.forbidden.of(lifetime).collect());
    let fact = match (&held[..], &forbidden[..], solved.facts.lifetimes[lifetime as usize].kind) {
        (_, [], _) => "may last as long as it needs to".into(),
        ([], _, LifetimeKind::Universal) => "is no longer than the signature says".into(),
        (_, _, LifetimeKind::Universal) => "has grown longer than the signature says".into(),
        ([], ..) => sentence!("must not last into {}, and it does not", points_in_words(solved, &forbidden)),
        _ => sentence!("must not last into {}, but it does", points_in_words(solved, &held)),
    };
    let connective = code.connective(conditions::violates(held.len(), forbidden.len(), points.count(lifetime)));
    let verdict =
        if yes { sentence!("a {} is reported", strong("conflict")) } else { "no conflict is reported".into() };
    sentence!("{} {fact}{connective} {verdict}.", name(solved, lifetime))
}

/// Words an error after an opening. The error's rule follows if the caption has room for it. That of a cautious error
/// always does, because it says that the code is safe.
fn told(opening: &Sentence, Diagnostic { message, rule, is_cautious, .. }: &Diagnostic) -> Sentence {
    let whole = sentence!("{opening}: {message} {rule}");
    let has_room = whole.plain().chars().count() <= CAPTION_LENGTH;
    if has_room || *is_cautious { whole } else { sentence!("{opening}: {message}") }
}

pub fn problem(solved: Solved, problem: &Problem, trial: Option<&Ending>) -> Sentence {
    let opening = if solved.is_reported(problem) { heading(&problem.diagnostic) } else { "An error is missed".into() };
    explained(solved, &strong(opening), problem, trial)
}

fn done(solved: Solved, trial: Option<&Ending>) -> Sentence {
    let reported = solved.reported().count();
    let year = solved.facts.edition.year();
    let (opening, problem) = match (solved.reported().next(), solved.missed().next()) {
        (None, None) => {
            return sentence!(
                "Done. The program is {} in edition {year}: every borrow and every move is in order.",
                strong("accepted")
            );
        }
        (None, Some(missed)) => (sentence!("The program is {}", strong("wrongly accepted")), missed),
        (Some(_), Some(missed)) => (sentence!("The program is refused, but {}", strong("an error is missed")), missed),
        (Some(only), None) if reported == 1 => {
            (sentence!("Edition {year} gives {}", strong(heading(&only.diagnostic))), only)
        }
        (Some(first), None) => {
            let errors = count(reported, "error");
            let heading = strong(heading(&first.diagnostic));
            (sentence!("Edition {year} gives {errors}. The first is {heading}"), first)
        }
    };
    explained(solved, &sentence!("Done. {opening}"), problem, trial)
}

/// Words an error with what a run of the program has shown of it, or else with its rule.
fn explained(solved: Solved, opening: &Sentence, problem: &Problem, trial: Option<&Ending>) -> Sentence {
    match trial.and_then(|ending| consequence(&solved.facts.problems, problem, ending)) {
        Some(consequence) => sentence!("{opening}: {} {consequence}", problem.diagnostic.message),
        None => told(opening, &problem.diagnostic),
    }
}

pub fn reasons(solved: Solved, lifetime: u32, chain: &ReasonChain) -> Sentence {
    let target = points_in_words(solved, &[chain.point]);
    let shown = chain.constraints.iter().take(3);
    let source = name(solved, chain.source);
    let outlives = shown.map(|&constraint| {
        sentence!(
            "outlives {} (line {})",
            name(solved, solved.graph().constraints[constraint as usize].from),
            solved.facts.constraint_lines[constraint as usize]
        )
    });
    let rest = if chain.constraints.len() > 3 { sentence!(", and so on to {source}") } else { Sentence::default() };
    let start = match solved.facts.lifetimes[chain.source as usize].kind {
        LifetimeKind::Universal => "comes from the caller",
        LifetimeKind::Variable | LifetimeKind::Unnamed => "is live there",
        LifetimeKind::Borrow => "is in use there",
    };
    let constraints = Sentence::joined(&outlives.collect::<Vec<_>>(), ", which ");
    sentence!(
        "{} reaches {target} because it {constraints}{rest}{}{start}.",
        name(solved, lifetime),
        if constraints.is_empty() { "" } else { ", which " }
    )
}

/// Returns the question to ask before the next step, if that step is a decision.
pub fn quiz(solved: Solved, next: ProgramStep, step: usize) -> Option<Quiz> {
    let ProgramStep::Solver(_, event) = next else { return None };
    let (prompt, yes) = match event {
        Event::Constraint { constraint, grew } => {
            let Outlives { into, from } = solved.graph().constraints[constraint as usize];
            let longer = name(solved, into);
            (sentence!("{longer} must outlive {}. Does {longer} have to grow?", name(solved, from)), grew)
        }
        Event::Again { pass, yes, .. } => (sentence!("Pass {pass} is over. Is there another pass?"), yes),
        Event::Judge { lifetime, yes } => (sentence!("Is a conflict reported for {}?", name(solved, lifetime)), yes),
        _ => return None,
    };
    Some(Quiz::yes_or_no(prompt.into_plain(), yes, step))
}
