//! Translates between the keys that links and files use for an exercise, and the sheet with one question that it is.
//!
//! The keys are a released format. In it, the answer is the scene itself, unless `work` or `handin` holds another one.

use super::homework::{Exercise, Homework, SheetSource};
use super::saved_activity::SavedActivity;
use super::task::Task;
use crate::{Scene, link};
use faultline_base::Draft;
use faultline_core::code::Code;
use faultline_core::text::json;

/// `scene` is complete but for its activity.
pub fn read(saved: SavedActivity, task: Task, scene: &Scene) -> Homework {
    let convention = match saved.convention.and_then(|text| json::parse(&text).ok()) {
        Some(stated) => scene.about().convention_of(&Draft(stated)),
        None => scene.convention(),
    };
    let mut homework =
        Homework::new(SheetSource::Exercise(Exercise { lab: scene.lab, task, seed: saved.seed, convention }));
    homework.student = saved.name;
    homework.is_handed_in = saved.done.is_some() || saved.handin.is_some();

    let has_input = scene.about().has_input(&scene.input);
    if has_input {
        homework.question = Some(1);
        homework.task = Some(task);
    } else if saved.work.is_some() {
        homework.question = saved.question;
    } else if homework.may_open_questions() && !homework.is_handed_in {
        homework.question = Some(1);
    }

    // An answer that is code or predictions does not need the input, so a link may leave that out.
    let is_a_bare_answer = !has_input && (scene.code != Code::correct() || !scene.predictions.answers.is_empty());
    if let Some(link) = saved.handin {
        homework.set_answer(1, &link);
    } else if let Some(work) = saved.work {
        homework.answers = work;
    } else if homework.is_handed_in || is_a_bare_answer {
        homework.set_answer(1, &link_as_an_answer(scene));
    }
    homework
}

/// Fills in the keys that say which exercise it is, and where the answer is.
pub fn write(saved: &mut SavedActivity, exercise: &Exercise, homework: &Homework, scene: &Scene) {
    saved.task = Some(exercise.task);
    saved.seed = exercise.seed.clone();
    if exercise.convention != scene.convention() {
        saved.convention = Some(exercise.convention.to_string());
    }
    if scene.open_task().is_some() {
        return;
    }
    let is_untouched = homework.answers.is_empty() && !homework.is_handed_in;
    let is_where_it_opens = homework.question.is_some() == homework.may_open_questions();
    match homework.answer_to(1) {
        None if is_untouched && is_where_it_opens => {}
        Some(answer) if homework.is_handed_in && answer == link_as_an_answer(scene) => {}
        Some(answer) if !scene.awaits_input() => saved.handin = Some(answer.into()),
        _ => {
            saved.work = Some(homework.answers.clone());
            saved.question = homework.question;
        }
    }
}

/// Writes a link with only those parts of the scene that can be an answer.
fn link_as_an_answer(scene: &Scene) -> String {
    let mut answer = Scene::new(scene.lab, scene.input.clone());
    answer.code = scene.code.clone();
    answer.predictions = scene.predictions.clone();
    link::write(&answer)
}
