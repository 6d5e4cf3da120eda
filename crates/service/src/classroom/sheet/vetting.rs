//! What the lecturer is told about a question while writing it: its picture, its answer, and what is wrong with it.

use super::{Question, Version};
use crate::classroom::setting::SetQuestion;
use crate::classroom::tasks::compile::doubt_about_callers;
use crate::classroom::tasks::compile::expectations::Expectations;
use crate::classroom::tasks::{self, by_hand, program_in, write};
use faultline_base::Result;
use faultline_core::code::Code;
use faultline_core::host::{Runner, unless_the_host_failed};
use faultline_core::picture::{Drawing, Viewport};
use faultline_scene::{Scene, Task, link};
use serde::{Deserialize, Serialize};

const PICTURE: Viewport = Viewport { width: 560.0, height: 240.0, ..Viewport::USUAL };

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Flaw {
    /// The question cannot be set.
    Problem(String),
    /// The question can be set, but it may have no answer, or need no work.
    Doubt(String),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Vetting {
    pub flaw: Option<Flaw>,
    /// The picture of the first version. A program has none, since its text is shown.
    pub picture: Option<Drawing>,
    /// The tasks that are worth offering for this kind of scene.
    pub tasks: Vec<Task>,
    /// The name and the label of each thing that “Give the result” can ask.
    pub asks: Vec<(String, String)>,
    /// The solver's answer to the first version.
    pub solution: Option<String>,
    /// For each version of “Make it compile”, the outputs that are accepted.
    pub outputs: Vec<Vec<String>>,
    /// Whether “Write it” can require logarithmic time.
    pub has_costs: bool,
}

/// This fails only if the host cannot run the question's scenes.
pub async fn vet(question: &Question, runner: &Runner) -> Result<Vetting> {
    let mut vetting = Vetting { tasks: vec![Task::Choice], ..Vetting::default() };
    if let Some(scene) = question.versions.first().and_then(|version| link::read(&version.link).ok()) {
        let asks = scene.lab.whole().teaching.asks(&scene.input);
        vetting.asks = asks.iter().map(|ask| (ask.name.into(), ask.label.into())).collect();
        vetting.tasks = Task::ALL.into_iter().filter(|task| suits(*task, question, &scene)).collect();
        vetting.has_costs = write::takes_a_class(&scene);
        vetting.picture = unless_the_host_failed(picture_of(question.task, &scene, runner).await)?.unwrap_or_default();
    }
    let problem = |cause: &str| Flaw::Problem(format!("This cannot be set: {}.", cause.trim_end_matches('.')));
    if let Err(error) = unless_the_host_failed(try_to_set(question, &mut vetting, runner).await)? {
        vetting.flaw = Some(problem(&error.to_string()));
    } else if question.task == Task::Tune && question.versions.iter().any(is_estimate) {
        vetting.flaw =
            Some(problem("the scene is an estimate from a log, which does not tell what other settings cost"));
    }
    Ok(vetting)
}

async fn try_to_set(question: &Question, vetting: &mut Vetting, runner: &Runner) -> Result<()> {
    let (set, task) = (SetQuestion::new(question, runner).await?, tasks::definition(question.task));
    for version in &set.versions {
        if vetting.solution.is_none() {
            vetting.solution = task.solution(version, runner).await?;
        }
        let doubt = if question.task == Task::Compile {
            let expected = Expectations::of(version, runner).await?;
            vetting.outputs.push(expected.outputs.clone());
            doubt_about_callers(version, runner).await?.or(expected.doubt().map(String::from))
        } else {
            task.doubt(version, runner).await?.map(Into::into)
        };
        vetting.flaw = vetting.flaw.take().or(doubt.map(Flaw::Doubt));
    }
    Ok(())
}

fn suits(task: Task, question: &Question, scene: &Scene) -> bool {
    let teaching = scene.lab.whole().teaching;
    let allocates = teaching.garbage_rounds(&scene.input).is_ok();
    match task {
        Task::Tune => !question.limits.is_empty(),
        Task::Compile | Task::Verdict => program_in(scene).is_some(),
        Task::Write => program_in(scene).is_none() && !allocates,
        Task::Do => !allocates,
        Task::Garbage => allocates,
        Task::Result => !teaching.asks(&scene.input).is_empty(),
        Task::Choice | Task::Predict | Task::Break | Task::Repair => true,
    }
}

async fn picture_of(task: Task, scene: &Scene, runner: &Runner) -> Result<Option<Drawing>> {
    if program_in(scene).is_some() || scene.is_large() {
        return Ok(None);
    }
    let mut drawing = if task == Task::Garbage {
        by_hand::rounds(task, scene, runner).await?[0].draw(&[], PICTURE)
    } else {
        let code = if scene.has_python() { Code::correct() } else { scene.code.clone() };
        let run = scene.run(&code, runner).await?;
        let step = if task == Task::Choice { scene.step.min(run.outline().last) } else { 0 };
        run.draw(step, &scene.view, PICTURE)
    };
    drawing.conceal();
    Ok(Some(drawing))
}

fn is_estimate(version: &Version) -> bool {
    link::read(&version.link).is_ok_and(|scene| scene.is_estimate())
}
