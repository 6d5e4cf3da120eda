//! Lifetimes as homework.

mod lines;
mod points;

use super::form::{DEMANDS, EDGES, PROGRAM};
use super::program::run::form::facts;
use super::program::run::output::sentences;
use crate::base::{Dice, Draft, Result, Value};
use crate::engine::Questions;
use crate::engine::questions::{CompileError, Compiled};

pub static QUESTIONS: Questions = Questions {
    rounds: Some(
        |draft, rules| if draft.has(PROGRAM.key) { lines::rounds(draft, rules) } else { points::rounds(draft, rules) },
    ),
    vary: Some(vary),
    compile: Some(compile),
    wrong_rules: &[
        ("bug", "going through the constraints only once"),
        ("failed-fix", "making a second pass only if there is a single constraint"),
        ("two-passes", "stopping after two passes"),
        ("all-forbidden", "seeing a conflict only if every forbidden point is reached"),
        ("never-stop", "going on when nothing changes"),
    ],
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
    let errors = facts
        .problems
        .iter()
        .map(|problem| &problem.diagnostic)
        .map(|error| CompileError { code: error.code.clone(), message: sentences(error) });
    let function = |(line, has_code): (u32, &bool)| {
        facts.function_at(line).filter(|_| *has_code).map(|function| facts.functions[function].name.clone())
    };
    Ok(Compiled { errors: errors.collect(), functions: (1..).zip(&facts.has_code).map(function).collect() })
}
