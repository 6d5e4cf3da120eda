//! Makes a question of any scene, for the lecturer who writes a sheet.

use super::{Question, Version, own_python};
use crate::classroom::setting::SetQuestion;
use crate::classroom::tasks::{compile, tune, write};
use faultline_base::Result;
use faultline_core::host::{Runner, unless_the_host_failed};
use faultline_scene::Perspective;
use faultline_scene::{Scene, Task, link};

/// Makes a question with the first task that suits the scene. If none does, the task is “Do it yourself”, and
/// `vetting` says what is in the way.
pub async fn question_from(scene: &Scene, runner: &Runner) -> Result<Question> {
    let scene = Scene { compare: None, ..scene.standalone().seen_as(Perspective::Solving) };
    scene.validate(runner).await?;
    let version = Version { keep: compile::suggested_lines(&scene, runner).await, ..Version::of(link::write(&scene)) };
    let mut question = Question {
        limits: tune::suggested_limits(&scene).unwrap_or_default(),
        is_logarithmic: write::takes_a_class(&scene),
        ..Question::new(Task::Do, version)
    };
    own_python::withhold(&mut question);
    let tasks: &[Task] = match scene.compiled_code()? {
        code if code.python.is_some() => &[Task::Write],
        code if !code.is_correct() => &[Task::Repair, Task::Break],
        _ => {
            &[Task::Compile, Task::Tune, Task::Garbage, Task::Do, Task::Result, Task::Predict, Task::Write, Task::Break]
        }
    };
    for &task in tasks {
        let candidate = Question { task, ..question.clone() };
        if unless_the_host_failed(SetQuestion::new(&candidate, runner).await)?.is_ok() {
            return Ok(candidate);
        }
    }
    Ok(question)
}
