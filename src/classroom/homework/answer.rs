//! The part of a scene that is a student's answer. Nothing else of a hand-in is believed.

use crate::base::map;
use crate::scene::{Predictions, Scene, Task};

/// `start`, with what the task lets a student change taken from `work`.
pub fn applied(task: Task, work: &Scene, start: &Scene) -> Scene {
    let mut scene = start.clone();
    match task {
        _ if work.lab != start.lab => {}
        Task::Predict | Task::Do => scene.predictions = Predictions { is_on: false, ..work.predictions.clone() },
        Task::Repair | Task::Write => scene.rules = work.rules.clone(),
        Task::Break | Task::Compile => scene.input = work.input.clone(),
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

/// A scene that holds only the answer.
pub fn alone(task: Task, work: &Scene) -> Scene {
    applied(task, work, &Scene::new(work.lab, map! {}))
}
