//! Help for the lecturer who writes a sheet: a question from any scene, and what is wrong with one.

use super::setting::{SetQuestion, SetVersion, compiled};
use super::sheet::{Question, Version};
use super::{kept_lines, limits, own_python};
use crate::formats::python_source;
use faultline_base::Result;
use faultline_core::host::{Runner, unless_the_host_failed};
use faultline_core::python::Starter;
use faultline_scene::link;
use faultline_scene::stage::test_table::{Verdict, run_tests};
use faultline_scene::{Scene, Task};
use serde::{Deserialize, Serialize};

/// With the first task that suits the scene. If none does, it is “do it yourself”, and `vet` says what is in the way.
pub async fn question_from(scene: &Scene, runner: &Runner) -> Result<Question> {
    let scene = Scene { step: 0, compare: None, ..scene.standalone() };
    scene.validate(runner).await?;
    let source = scene.about().inputs.source_in(&scene.input);
    let keep =
        source.zip(compiled(&scene, runner).await.ok()).map(|(text, compiled)| kept_lines::suggested(text, &compiled));
    // The best settings for an estimate depend on lifetimes that its log does not show.
    let fair_limits = limits::costs_of(scene.lab).ok().filter(|_| !scene.is_estimate()).and_then(|costs| {
        let limits = costs.kinds().iter().zip(costs.fair_limits(&scene.input).ok()?);
        Some(limits.map(|(cost, most)| (cost.name.into(), costs.shown(most))).collect())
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
    let tasks: &[Task] = match scene.compiled_code()? {
        code if code.python.is_some() => &[Task::Write],
        code if !code.is_correct() => &[Task::Repair, Task::Break],
        _ => &[Task::Compile, Task::Tune, Task::Do, Task::Predict, Task::Write, Task::Break],
    };
    for &task in tasks {
        let candidate = Question { task, ..question.clone() };
        if unless_the_host_failed(SetQuestion::new(&candidate, runner).await)?.is_ok() {
            return Ok(candidate);
        }
    }
    Ok(question)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Flaw {
    /// The question cannot be set.
    Problem(String),
    /// It can, but may have no answer.
    Doubt(String),
}

/// Fails only if the host cannot run the question's scenes.
pub async fn vet(question: &Question, runner: &Runner) -> Result<Option<Flaw>> {
    let problem =
        |cause: &str| Ok(Some(Flaw::Problem(format!("This cannot be set: {}.", cause.trim_end_matches('.')))));
    let set = match unless_the_host_failed(SetQuestion::new(question, runner).await)? {
        Ok(set) => set,
        Err(error) => return problem(&error.to_string()),
    };
    if question.task == Task::Tune && question.versions.iter().any(is_estimate) {
        return problem("the scene is an estimate from a log, which does not tell what other settings cost");
    }
    for version in &set.versions {
        if let Some(doubt) = doubt(question.task, version, runner).await? {
            return Ok(Some(Flaw::Doubt(doubt.into())));
        }
    }
    Ok(None)
}

fn is_estimate(version: &Version) -> bool {
    link::read(&version.link).is_ok_and(|scene| scene.is_estimate())
}

async fn doubt(task: Task, version: &SetVersion, runner: &Runner) -> Result<Option<&'static str>> {
    let start = &version.start;
    Ok(match task {
        Task::Tune if version.tuned().is_none() => Some("No settings were found that keep within these limits."),
        Task::Break if is_unbreakable(start, runner).await => Some("No input was found that breaks this code."),
        Task::Write if is_solved(start, runner).await? => {
            Some("Your Python passes every test, so students would start from a finished answer.")
        }
        _ => None,
    })
}

/// Python is not searched here, since that takes seconds.
async fn is_unbreakable(start: &Scene, runner: &Runner) -> bool {
    let Some(code) = start.compiled_code().ok().filter(|code| code.python.is_none()) else { return false };
    let correct = start.code_template().correct();
    let found = start.lab.whole().searching.counterexample(&code, &correct, &start.input, runner).await;
    found.is_ok_and(|found| found.breaks.is_none())
}

fn has_starter(scene: &Scene, starter: Starter) -> bool {
    scene.has_python() && python_source::starting_scene(scene, starter).is_ok_and(|ours| ours.code == scene.code)
}

/// A blank function is not run, since the interpreter is a large download.
async fn is_solved(start: &Scene, runner: &Runner) -> Result<bool> {
    let tests = if has_starter(start, Starter::Blank) { Vec::new() } else { run_tests(start, runner).await? };
    Ok(!tests.is_empty() && tests.iter().all(|test| test.verdict != Verdict::Fails))
}
