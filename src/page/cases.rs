//! The cases table: how the current rules do on the reference cases, the further ones and the user's own.

use super::stage::Outcome;
use crate::engine::lab::{Collection, Lab};
use crate::engine::rules::Rules;
use crate::engine::{Result, Scene, Value};
use crate::formats::link::open_example;
use crate::labs::{LABS, index_of};
use std::cell::OnceCell;
use std::rc::Rc;

/// Cases rerun whenever a rule is typed, so each has to be small.
pub const HEAVIEST_CASE: usize = 3_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Passes,
    /// Another result than the correct one, but no check breaks.
    Differs,
    Fails,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// By its index among the lab's examples.
    Reference(usize),
    Further(usize),
    /// By its index among the scene's cases.
    Own(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    pub origin: Origin,
    pub name: String,
    pub expected: String,
    pub actual: String,
    pub verdict: Verdict,
    /// Why it fails.
    pub remark: String,
}

pub const GROUPS: [&str; 3] = ["Reference cases", "Extra cases", "Your cases"];

impl Origin {
    /// Its index in [`GROUPS`].
    pub fn group(self) -> usize {
        match self {
            Self::Reference(_) => 0,
            Self::Further(_) => 1,
            Self::Own(_) => 2,
        }
    }
}

/// How many cases of a group pass, and how many it has.
pub fn score(cases: &[Case], group: usize) -> (usize, usize) {
    let members = cases.iter().filter(|case| case.origin.group() == group);
    (members.clone().filter(|case| case.verdict == Verdict::Passes).count(), members.count())
}

/// The input of each of a lab's examples, read once.
pub fn example_inputs(lab: &'static dyn Lab) -> Rc<[Value]> {
    thread_local! {
        static INPUTS: [OnceCell<Rc<[Value]>>; LABS.len()] = Default::default();
    }
    let read = || lab.about().examples.iter().map(|example| open_example(lab, example).input).collect();
    INPUTS.with(|inputs| inputs[index_of(lab)].get_or_init(read).clone())
}

pub fn judge(scene: &Scene) -> Vec<Case> {
    let inputs = example_inputs(scene.lab);
    let examples = scene.about().examples.iter().enumerate().filter_map(|(index, example)| {
        let origin = match example.collection {
            Collection::Reference => Origin::Reference(index),
            Collection::Further => Origin::Further(index),
            Collection::Story => return None,
        };
        Some((origin, example.name.to_string(), inputs[index].clone()))
    });
    let own = scene
        .cases
        .iter()
        .enumerate()
        .map(|(index, input)| (Origin::Own(index), format!("Case {}", index + 1), input.clone()));
    examples.chain(own).map(|(origin, name, input)| judge_one(scene, origin, name, input)).collect()
}

fn judge_one(scene: &Scene, origin: Origin, name: String, input: Value) -> Case {
    let case = Scene::new(scene.lab, input);
    let [expected, actual] =
        [&Rules::correct(), &scene.rules].map(|rules| case.run(rules).map(|run| Outcome::of(&*run)));
    let (verdict, remark) = match (&expected, &actual) {
        (Ok(_), Ok(Outcome { halt: Some(_), .. })) => (Verdict::Fails, "the run does not finish".into()),
        (Ok(_), Ok(Outcome { broken: Some(check), .. })) => (Verdict::Fails, format!("breaks “{check}”")),
        (Ok(expected), Ok(actual)) if !expected.agrees_with(actual) => (Verdict::Differs, "but is valid".into()),
        (Ok(_), Ok(_)) | (Err(_), Err(_)) => (Verdict::Passes, String::new()),
        _ => (Verdict::Fails, String::new()),
    };
    Case { origin, name, expected: brief(&expected, &actual), actual: brief(&actual, &expected), verdict, remark }
}

/// The fields that differ from the other outcome, or else the first two.
fn brief(outcome: &Result<Outcome>, other: &Result<Outcome>) -> String {
    let rows = match outcome {
        Err(error) => return format!("error: {}", error.code().as_str()),
        Ok(Outcome { halt: Some(halt), .. }) => return (*halt).into(),
        Ok(outcome) => &outcome.rows,
    };
    let others = other.as_ref().map_or(&[][..], |other| &other.rows);
    let differing: Vec<_> = rows.iter().zip(others).filter(|(row, other)| row != other).map(|(row, _)| row).collect();
    let shown = if differing.is_empty() { rows.iter().take(2).collect() } else { differing };
    shown.iter().take(3).map(|row| format!("{}: {}", row.label, row.text)).collect::<Vec<_>>().join("\n")
}
