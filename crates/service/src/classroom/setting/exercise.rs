//! Generates the one question of an exercise from its seed.

use super::{SetQuestion, SetVersion, Terms};
use crate::classroom::seeds::hash;
use crate::classroom::sheet::{Question, Version};
use crate::classroom::tasks::{self, predict};
use faultline_base::{Draft, Error, Name, Result, Rng};
use faultline_core::code::Code;
use faultline_core::host::Runner;
use faultline_scene::stage::Outcome;
use faultline_scene::{Exercise, Scene, Task, link};
use std::ops::RangeInclusive;

/// The title of the sheet that an exercise is.
pub const TITLE: &str = "Exercise";

/// How many random inputs are tried in search of one that suits the task.
const TRIES: usize = 2_000;
/// How many decisions a run may have if it is to be predicted.
const DECISIONS: RangeInclusive<usize> = 2..=14;

/// The question is worth a point for each of its parts: one for each prediction, or else one in all.
pub async fn set(exercise: &Exercise, student: Option<&str>, runner: &Runner) -> Result<SetQuestion> {
    let start = generate(exercise, student, runner).await?;
    let points = tasks::definition(exercise.task).parts(&start, &Terms::default(), runner).await?;
    let question =
        Question { points: points.to_string(), ..Question::new(exercise.task, Version::of(link::write(&start))) };
    Ok(SetQuestion { question, points: points as f64, versions: vec![SetVersion::generated(start)] })
}

/// Makes the scene that the student starts from. Until there is a seed or a name, the empty text stands in for one.
pub async fn generate(exercise: &Exercise, student: Option<&str>, runner: &Runner) -> Result<Scene> {
    let Exercise { lab, task, convention, .. } = exercise;
    lab.about().code_template_for(convention)?;
    if !Task::FROM_A_SEED.contains(task) {
        let name = task.name();
        return Err(Error::invalid(format!(
            "task: “{name}” is only set in a homework sheet; use predict, break or repair"
        )));
    }
    let seed = hash(&exercise.seed_for(student).as_ref().map(Name::spelling).unwrap_or_default());
    let recipe = lab.whole().teaching.exercise_recipe();
    // A prediction is worth making where the bug or the failed fix, which are the first two presets, would go wrong.
    let presets = if *task == Task::Predict { &recipe.presets[..2] } else { recipe.presets };
    let wrong = Code::preset(Rng::new(seed).pick(presets));

    for attempt in 0..TRIES {
        let generator = recipe.generators[attempt % recipe.generators.len()];
        let mut scene = Scene::new(*lab, Draft::empty());
        (generator.apply)(&mut scene.input, &mut Rng::new(seed.wrapping_add(attempt as u64)));
        scene.input = lab.about().translated(&scene.input, convention);
        let run = scene.run(&wrong, runner).await?;
        match (task, Outcome::of(&*run).fails()) {
            (Task::Predict, true) => {
                let correct = scene.run(&scene.code, runner).await?;
                if DECISIONS.contains(&predict::quizzes(&*correct).len()) {
                    return Ok(scene);
                }
            }
            (Task::Break, false) | (Task::Repair, true) => {
                let code = tasks::disguised(&scene, &wrong);
                return Ok(Scene { code, step: run.outline().last, ..scene });
            }
            _ => {}
        }
    }
    Err(Error::invalid("seed: no exercise comes of this seed; try another"))
}
