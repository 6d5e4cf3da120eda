//! Lifetimes as homework.

mod lines;
mod points;

use super::form::{DEMANDS, EDGES, PROGRAM};
use super::program::run::form::facts;
use super::program::run::output::sentences;
use faultline_base::{Dice, Draft, Result, Value};
use faultline_core::engine::Questions;
use faultline_core::engine::questions::{CompileError, Compiled};

/// Uses that clash with an earlier borrow or move, and changes that lack a `mut`.
const MENDED_ELSEWHERE: [&str; 8] = ["E0382", "E0384", "E0499", "E0502", "E0503", "E0505", "E0506", "E0596"];

pub static QUESTIONS: Questions = Questions {
    rounds: Some(
        |draft, rules| if draft.has(PROGRAM.key) { lines::rounds(draft, rules) } else { points::rounds(draft, rules) },
    ),
    vary: Some(vary),
    compile: Some(compile),
    ..Questions::NONE
};

/// The constraints change their order, and the lifetimes exchange the points at which they are live.
fn vary(draft: &mut Draft, dice: &mut Dice) {
    if draft.has(EDGES.key) {
        dice.shuffle(draft.entry(EDGES.key).items_mut());
    }
    if draft.has(DEMANDS.key) {
        let groups = draft.entry(DEMANDS.key).entries_mut();
        let mut points: Vec<Value> = groups.iter().map(|(_, points)| points.clone()).collect();
        dice.shuffle(&mut points);
        groups.iter_mut().zip(points).for_each(|(group, points)| group.1 = points);
    }
}

fn compile(draft: &Draft) -> Result<Compiled> {
    let facts = facts(draft)?;
    let errors = facts.problems.iter().map(|problem| &problem.diagnostic).map(|error| CompileError {
        code: error.code.clone(),
        line: error.span.line() as usize,
        message: sentences(error),
        may_stay: error.code.as_deref().is_some_and(|code| MENDED_ELSEWHERE.contains(&code)),
    });
    let function = |(line, has_code): (u32, &bool)| {
        facts.function_at(line).filter(|_| *has_code).map(|function| facts.functions[function].name.clone())
    };
    Ok(Compiled { errors: errors.collect(), functions: (1..).zip(&facts.has_code).map(function).collect() })
}
