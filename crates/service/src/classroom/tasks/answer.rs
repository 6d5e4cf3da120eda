//! The part of a scene that is a student's answer. Nothing else of a hand-in is believed.

use faultline_base::Draft;
use faultline_scene::link;
use faultline_scene::{AnswerPart, Homework, Predictions, Scene, Task};

/// Takes the answer out of the student's `work`, and puts it into the scene that the question starts from.
pub fn applied(task: Task, work: &Scene, start: &Scene) -> Scene {
    let mut scene = start.clone();
    match task.answer_part() {
        AnswerPart::Form => scene.predictions.typed = work.predictions.typed.clone(),
        _ if work.lab != start.lab => {}
        AnswerPart::Predictions => {
            scene.predictions = Predictions { is_on: false, typed: Vec::new(), ..work.predictions.clone() }
        }
        AnswerPart::Code => scene.code = work.code.clone(),
        AnswerPart::Input => scene.input = answered_input(work, start),
        AnswerPart::Settings => {
            for field in scene.about().inputs.tunable {
                scene.input.set(field.key, work.input.get(field.key).clone());
            }
        }
    }
    if scene.input != start.input {
        (scene.about().inputs.drop_outdated)(&start.input, &scene.input, &mut scene.view, &mut scene.recorded);
    }
    scene
}

/// A student may change a program's text, but its edition is the lecturer's choice.
fn answered_input(work: &Scene, start: &Scene) -> Draft {
    let inputs = &start.about().inputs;
    match (inputs.source, inputs.source_in(&start.input), inputs.source_in(&work.input)) {
        (Some(source), Some(_), Some(text)) => source.with_text(&start.input, text),
        _ => work.input.clone(),
    }
}

/// Makes a scene that holds only the answer.
pub fn alone(task: Task, work: &Scene) -> Scene {
    applied(task, work, &Scene::new(work.lab, Draft::empty()))
}

/// Gives a scene's homework, with the answer to the open question among its `answers`. A hand-in stays as it was handed in.
/// If the question's `start` is given, a scene that is still at the start counts as no answer.
pub fn homework_of(scene: &Scene, start: Option<&Scene>) -> Option<Homework> {
    let mut homework = scene.homework()?.clone();
    if let (Some(question), Some(task)) = (homework.question, scene.open_task()) {
        let link_of = |scene: &Scene| link::write(&alone(task, scene));
        let open = link_of(scene);
        // An answer that has not been changed keeps its spelling, which may be that of an earlier version.
        let earlier =
            homework.answer_to(question).filter(|link| link::read(link).is_ok_and(|old| link_of(&old) == open));
        let link = match earlier {
            Some(earlier) => earlier.into(),
            None if start.is_some_and(|start| link_of(start) == open) => String::new(),
            None => open,
        };
        homework.set_answer(question, &link);
    }
    Some(homework)
}
