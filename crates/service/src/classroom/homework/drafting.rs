//! Help for the lecturer who writes a sheet: a question from any scene, and what is wrong with one.

use super::setting::{SetQuestion, SetVersion, compiled};
use super::sheet::{Question, Version};
use super::{kept_lines, limits, own_python};
use crate::formats::python_source;
use faultline_base::Result;
use faultline_core::engine::python_form::Starter;
use faultline_scene::link;
use faultline_scene::stage::cases::{Verdict, judge_cases};
use faultline_scene::{Scene, Task};
use serde::{Deserialize, Serialize};

/// With the first task that suits the scene. If none does, it is “do it yourself”, and `vet` says what is in the way.
pub fn question_from(scene: &Scene) -> Result<Question> {
    let scene = Scene { step: 0, compare: None, ..scene.standalone() };
    scene.validate()?;
    let source = scene.about().editor.source_in(&scene.input);
    let keep = source.zip(compiled(&scene).ok()).map(|(text, compiled)| kept_lines::suggested(text, &compiled));
    // The best settings for an estimate depend on lifetimes that its log does not show.
    let fair_limits = limits::costs_of(scene.lab).ok().filter(|_| !scene.is_estimate()).and_then(|costs| {
        let limits = costs.kinds.iter().zip((costs.fair_limits)(&scene.input).ok()?);
        Some(limits.map(|(cost, most)| (cost.name.into(), (costs.shown)(most))).collect())
    });
    let mut question = Question {
        title: String::new(),
        text: String::new(),
        task: Task::Do,
        points: "1".into(),
        varies: false,
        versions: vec![Version { link: link::write(&scene), keep: keep.unwrap_or_default(), withheld_python: None }],
        limits: fair_limits.unwrap_or_default(),
    };
    own_python::withhold(&mut question);
    let tasks: &[Task] = match scene.compiled_rules()? {
        rules if rules.python.is_some() => &[Task::Write],
        rules if !rules.is_correct() => &[Task::Repair, Task::Break],
        _ => &[Task::Compile, Task::Tune, Task::Do, Task::Predict, Task::Write, Task::Break],
    };
    let suits = |task: &&Task| SetQuestion::new(&Question { task: **task, ..question.clone() }).is_ok();
    question.task = *tasks.iter().find(suits).unwrap_or(&Task::Do);
    Ok(question)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Flaw {
    /// The question cannot be set.
    Problem(String),
    /// It can, but may have no answer.
    Doubt(String),
}

pub fn vet(question: &Question) -> Option<Flaw> {
    match SetQuestion::new(question) {
        Err(error) => Some(Flaw::Problem(format!("This cannot be set: {}.", error.to_string().trim_end_matches('.')))),
        Ok(_) if question.task == Task::Tune && question.versions.iter().any(is_estimate) => Some(Flaw::Problem(
            "This cannot be set: the scene is an estimate from a log, which does not tell what other settings cost."
                .into(),
        )),
        Ok(set) => {
            set.versions.iter().find_map(|version| doubt(question.task, version)).map(|doubt| Flaw::Doubt(doubt.into()))
        }
    }
}

fn is_estimate(version: &Version) -> bool {
    link::read(&version.link).is_ok_and(|scene| scene.is_estimate())
}

fn doubt(task: Task, version: &SetVersion) -> Option<&'static str> {
    let start = &version.start;
    let is_unbreakable = || {
        let rules = start.compiled_rules().ok().filter(|rules| rules.python.is_none())?;
        let found = start.lab.services().counterexample(&rules, &start.rulebook().correct(), &start.input).ok()?;
        Some(found.breaks.is_none())
    };
    match task {
        Task::Tune if version.tuned().is_none() => Some("No settings were found that keep within these limits."),
        Task::Break if is_unbreakable() == Some(true) => Some("No input was found that breaks this code."),
        Task::Write if is_solved(start) => {
            Some("Your Python passes every test, so students would start from a finished answer.")
        }
        _ => None,
    }
}

fn has_starter(scene: &Scene, starter: Starter) -> bool {
    scene.has_python() && python_source::starting_scene(scene, starter).is_ok_and(|ours| ours.rules == scene.rules)
}

/// A blank function is not run, since the interpreter is a large download.
fn is_solved(start: &Scene) -> bool {
    let cases = if has_starter(start, Starter::Blank) { Vec::new() } else { judge_cases(start) };
    !cases.is_empty() && cases.iter().all(|case| case.verdict != Verdict::Fails)
}
