//! Chooses the version of a question, and the numbers in it, that a student's name gives.

use super::{SetQuestion, SetVersion};
use crate::classroom::seeds::hash;
use crate::classroom::tasks::{self, answer, tune};
use faultline_base::Rng;
use faultline_core::host::Runner;
use faultline_core::lab::questions::is_within;
use faultline_scene::stage::Outcome;
use faultline_scene::{Scene, Task};

/// How many variants are tried in search of one that is as hard as the lecturer's input.
const TRIES: usize = 300;

/// Gives the student's version of a question, and the scene that they start from. Someone with no name gets the
/// lecturer's first scene. The question's place on the sheet plays no part, so that it can be moved.
pub async fn start_for<'a>(set: &'a SetQuestion, student: Option<&str>, runner: &Runner) -> (&'a SetVersion, Scene) {
    let Some(student) = student else { return (&set.versions[0], set.versions[0].start.clone()) };
    let mut rng = Rng::new(hash(&format!("{student}{}", set.question.versions[0].link)));
    let version = &set.versions[rng.below(set.versions.len())];
    let variant = if set.question.varies { variant(set.question.task, version, &mut rng, runner).await } else { None };
    (version, variant.unwrap_or_else(|| version.start.clone()))
}

/// Finds the first variant on which the bug and the failed fix go wrong just as they do on the lecturer's input.
/// If there is none, this gives the first variant that can be set at all.
async fn variant(task: Task, version: &SetVersion, rng: &mut Rng, runner: &Runner) -> Option<Scene> {
    let start = &version.start;
    match task {
        // Only the order of its options varies.
        Task::Choice => return None,
        Task::Garbage => {
            return Some(Scene { input: start.lab.whole().teaching.rewired(&start.input, rng)?, ..start.clone() });
        }
        _ => {}
    }
    let wanted = which_mistakes_show(start, runner).await;
    let mut fallback = None;
    for _ in 0..TRIES {
        let mut scene = Scene { input: start.lab.whole().teaching.varied(&start.input, rng)?, ..start.clone() };
        (start.about().inputs.drop_outdated)(&start.input, &scene.input, &mut scene.view, &mut scene.recorded);
        let can_be_set = scene.check(&scene.input, runner).await.is_ok()
            && tasks::definition(task).parts(&scene, &version.terms, runner).await.is_ok()
            && (task != Task::Tune || can_be_tuned(&scene, version));
        if !can_be_set {
            continue;
        }
        if which_mistakes_show(&scene, runner).await == wanted {
            return Some(scene);
        }
        fallback.get_or_insert(scene);
    }
    fallback
}

/// Tells whether the bug, and then the failed fix, goes wrong on the scene's input. None means that it cannot be run.
async fn which_mistakes_show(scene: &Scene, runner: &Runner) -> Vec<Option<bool>> {
    let mut fails = Vec::new();
    for preset in scene.code_template().wrong_presets.iter().take(2) {
        let run = scene.run(&preset.code(), runner).await;
        fails.push(run.ok().map(|run| Outcome::of(&*run).fails()));
    }
    fails
}

/// Tells whether the settings that solve the lecturer's input also solve this variant of it.
fn can_be_tuned(variant: &Scene, version: &SetVersion) -> bool {
    let (Some(settings), Ok(costs)) = (version.tuned(), tune::costs_of(variant.lab)) else { return false };
    let tuned = answer::applied(Task::Tune, &Scene::new(variant.lab, settings.clone()), variant);
    costs.of(&tuned.input).is_ok_and(|costs| is_within(&costs, &version.terms.limits))
}
