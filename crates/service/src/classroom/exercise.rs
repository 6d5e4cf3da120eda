//! Exercises made from a seed. Hand-ins are marked by making theirs again, so what a seed gives must never change.

use super::seeds::hash;
use faultline_base::ViewOptions;
use faultline_base::{Draft, Error, Name, Result, Rng};
use faultline_core::code::Code;
use faultline_core::host::Runner;
use faultline_core::run::Quiz;
use faultline_core::run::Run;
use faultline_scene::LabId;
use faultline_scene::link;
use faultline_scene::stage::{Frame, Outcome};
use faultline_scene::{HandIn, Scene, Task};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// How many random inputs are tried for one that suits the task.
const TRIES: u64 = 2_000;
/// How many questions a run to be predicted may ask.
const QUESTIONS: RangeInclusive<usize> = 2..=14;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exercise {
    pub lab: LabId,
    pub task: Task,
    pub seed: Name,
    pub convention: Draft,
}

impl Exercise {
    /// The exercise that a scene is an attempt at, once it has a seed.
    pub fn of(scene: &Scene) -> Option<Self> {
        let attempt = scene.attempt()?;
        Some(Self { lab: scene.lab, task: attempt.task, seed: attempt.seed.clone()?, convention: scene.convention() })
    }

    /// The scene that the student starts from.
    pub async fn scene(&self, runner: &Runner) -> Result<Scene> {
        self.lab.about().code_template_for(&self.convention)?;
        if !Task::FROM_A_SEED.contains(&self.task) {
            let name = self.task.name();
            return Err(Error::invalid(format!(
                "task: “{name}” is only set in a homework sheet; use predict, break or repair"
            )));
        }
        let (recipe, seed) = (self.lab.whole().teaching.exercise_recipe(), hash(&self.seed.spelling()));
        // A prediction is worth making where the bug or the failed fix would go wrong.
        let presets = if self.task == Task::Predict { &recipe.presets[..2] } else { recipe.presets };
        let wrong = Code::preset(Rng::new(seed).pick(presets));

        for (attempt, generator) in (0..TRIES).zip(recipe.generators.iter().cycle()) {
            let mut scene = Scene::new(self.lab, Draft::empty());
            (generator.apply)(&mut scene.input, &mut Rng::new(seed.wrapping_add(attempt)));
            scene.input = scene.about().translated(&scene.input, &self.convention);
            let run = scene.run(&wrong, runner).await?;
            match (self.task, Outcome::of(&*run).fails()) {
                (Task::Predict, true)
                    if QUESTIONS.contains(&quizzes(&*scene.run(&scene.code, runner).await?).len()) =>
                {
                    return Ok(scene);
                }
                (Task::Break, false) | (Task::Repair, true) => {
                    // As the student's own rules, so that no preset's name gives the fault away.
                    let code = scene.code_template().customised(&wrong, None);
                    return Ok(Scene { code, step: run.outline().last, ..scene });
                }
                _ => {}
            }
        }
        Err(Error::invalid("seed: no exercise comes of this seed; try another"))
    }
}

/// Each question of a run, with its step.
pub fn quizzes(run: &dyn Run) -> Vec<(usize, Quiz)> {
    (0..run.outline().last).filter_map(|step| Some((step, run.quiz(step)?))).collect()
}

/// The link of an exercise as it was handed in. None until then.
pub fn hand_in_link(scene: &Scene) -> Option<String> {
    match &scene.attempt()?.hand_in {
        HandIn::NotYet => None,
        HandIn::ThisScene => Some(link::write(&Scene { step: 0, view: ViewOptions::empty(), ..scene.without_embed() })),
        HandIn::Earlier(link) => Some(link.clone()),
    }
}

/// What is still wanting in an exercise, going by what is on screen.
pub fn shortfall(scene: &Scene, frame: &Frame) -> Option<&'static str> {
    match scene.open_task()? {
        Task::Predict if frame.has_questions_left => Some("There are questions left."),
        Task::Break if !frame.summary.outcome.fails() => Some("No check is broken yet."),
        Task::Repair if frame.summary.outcome.fails() => Some("This input still goes wrong."),
        _ => None,
    }
}
