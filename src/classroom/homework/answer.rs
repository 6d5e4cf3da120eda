//! The part of a scene that is a student's answer. Nothing else of a hand-in is believed.

use crate::base::{Draft, map};
use crate::scene::{Predictions, Scene, Task};

/// `start`, with what the task lets a student change taken from `work`.
pub fn applied(task: Task, work: &Scene, start: &Scene) -> Scene {
    let mut scene = start.clone();
    match task {
        _ if work.lab != start.lab => {}
        Task::Predict | Task::Do => scene.predictions = Predictions { is_on: false, ..work.predictions.clone() },
        Task::Repair | Task::Write => scene.rules = work.rules.clone(),
        Task::Break | Task::Compile => scene.input = answered_input(work, start),
        Task::Tune => {
            let keys = scene.about().editor.tuning.sliders.iter().map(|slider| slider.field.key);
            keys.for_each(|key| scene.input.set(key, work.input.get(key).clone()));
        }
    }
    if scene.input != start.input {
        (scene.about().editor.drop_outdated)(&start.input, &scene.input, &mut scene.view, &mut scene.recorded);
    }
    scene
}

/// A student may change a program's text, but its edition is the lecturer's choice.
fn answered_input(work: &Scene, start: &Scene) -> Draft {
    let editor = start.about().editor;
    match (editor.source, editor.source_in(&start.input), editor.source_in(&work.input)) {
        (Some(source), Some(_), Some(text)) => source.with_text(&start.input, text),
        _ => work.input.clone(),
    }
}

/// A scene that holds only the answer.
pub fn alone(task: Task, work: &Scene) -> Scene {
    applied(task, work, &Scene::new(work.lab, map! {}))
}
