//! Help for the lecturer who writes a sheet: a question from any scene, and what is wrong with one.

use super::{Question, Version, own_python};
use crate::classroom::setting::SetQuestion;
use crate::classroom::tasks::{self, compile, tune};
use faultline_base::Result;
use faultline_core::host::{Runner, unless_the_host_failed};
use faultline_scene::Perspective;
use faultline_scene::{Scene, Task, link};
use serde::{Deserialize, Serialize};

/// Makes a question with the first task that suits the scene. If none does, the task is “Do it yourself”, and `vet`
/// says what is in the way.
pub async fn question_from(scene: &Scene, runner: &Runner) -> Result<Question> {
    let scene = Scene { step: 0, compare: None, ..scene.standalone().seen_as(Perspective::Solving) };
    scene.validate(runner).await?;
    let keep = compile::suggested_lines(&scene, runner).await;
    let mut question = Question {
        title: String::new(),
        text: String::new(),
        task: Task::Do,
        points: "1".into(),
        varies: false,
        versions: vec![Version { link: link::write(&scene), keep, withheld_python: None }],
        limits: tune::suggested_limits(&scene).unwrap_or_default(),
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
    /// The question can be set, but it may have no answer, or need no work.
    Doubt(String),
}

/// Looks for what is wrong with a question. This fails only if the host cannot run the question's scenes.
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
        if let Some(doubt) = tasks::definition(question.task).doubt(version, runner).await? {
            return Ok(Some(Flaw::Doubt(doubt.into())));
        }
    }
    Ok(None)
}

fn is_estimate(version: &Version) -> bool {
    link::read(&version.link).is_ok_and(|scene| scene.is_estimate())
}
