//! The scene that a student's name gives. Marking works it out again, so it must never change.

use super::setting::{SetQuestion, SetVersion, parts};
use super::{answer, limits};
use crate::classroom::seeds::hash;
use faultline_base::Rng;
use faultline_core::host::Runner;
use faultline_core::lab::questions::is_within;
use faultline_scene::stage::Outcome;
use faultline_scene::{Scene, Task};

/// How many variants are tried for one that is as hard as the lecturer's input.
const TRIES: usize = 300;

/// With no name, it is the lecturer's own first scene. The question's place on the sheet plays no part.
pub async fn start_for<'a>(set: &'a SetQuestion, student: Option<&str>, runner: &Runner) -> (&'a SetVersion, Scene) {
    let Some(student) = student else { return (&set.versions[0], set.versions[0].start.clone()) };
    let mut rng = Rng::new(hash(&format!("{student}{}", set.question.versions[0].link)));
    let version = &set.versions[rng.below(set.versions.len())];
    let variant = if set.question.varies { variant(set.question.task, version, &mut rng, runner).await } else { None };
    (version, variant.unwrap_or_else(|| version.start.clone()))
}

/// The first variant that is like the lecturer's input: the bug and the failed fix go wrong on both or on neither.
/// If there is none such, the first that can be set at all.
async fn variant(task: Task, version: &SetVersion, rng: &mut Rng, runner: &Runner) -> Option<Scene> {
    let (start, about) = (&version.start, version.start.about());
    let character = async |scene: &Scene| {
        let fails = async |preset: usize| {
            let run = scene.run(&scene.code_template().wrong_presets[preset].code(), runner).await;
            run.ok().map(|run| Outcome::of(&*run).fails())
        };
        [fails(0).await, fails(1).await]
    };
    let can_be_tuned = |scene: &Scene| {
        let tuned = answer::applied(task, &Scene::new(scene.lab, version.tuned()?.clone()), scene);
        Some(is_within(&limits::costs_of(scene.lab).ok()?.of(&tuned.input).ok()?, &version.limits))
    };
    let (wanted, mut fallback) = (character(start).await, None);
    for _ in 0..TRIES {
        let mut scene = Scene { input: start.lab.whole().teaching.varied(&start.input, rng)?, ..start.clone() };
        (about.inputs.drop_outdated)(&start.input, &scene.input, &mut scene.view, &mut scene.recorded);
        let is_valid = scene.check(&scene.input, runner).await.is_ok()
            && parts(task, &scene, &version.limits, runner).await.is_ok();
        if is_valid && (task != Task::Tune || can_be_tuned(&scene) == Some(true)) {
            if character(&scene).await == wanted {
                return Some(scene);
            }
            fallback.get_or_insert(scene);
        }
    }
    fallback
}
