//! Getting through a lesson. Next alone does it: it shows each answer or the solution, steps through the page's scene,
//! and then turns the page.

use super::action::{Action, Move, Navigation, PlayerAction};
use super::answers::Answers;
use super::player::{self, Player};
use super::session::Document;
use faultline_base::{Edit, Value};
use faultline_core::picture::{HAND, HIDE, Parts};
use faultline_core::run::quiz::SHOWN;
use faultline_scene::Scene;
use faultline_scene::stage::Frame;
use faultline_service::classroom::lesson::{Lesson, LessonPage};
use faultline_service::classroom::markdown::Prose;

/// The scene that a lesson without an input is waiting for, once the worker has answered.
pub fn awaited_scene(waiting: &Scene, answers: &Answers) -> Option<Scene> {
    if !waiting.awaits_input() {
        return None;
    }
    let lesson = answers.lesson(waiting)?.ok()?;
    lesson.scene_of_page(lesson.index_of(waiting), waiting)
}

/// Gives today's scene of a page, if a link has brought the one that an earlier release had there.
pub fn renewed_scene(linked: &Scene, answers: &Answers) -> Option<Scene> {
    let lesson = answers.lesson(linked)?.ok()?;
    let index = lesson.index_of(linked);
    lesson.pages[index].once_had(linked).then(|| lesson.scene_of_page(index, linked))?
}

/// Tells whether the reader has done what the page asks for.
pub fn is_solved(page: &LessonPage, document: &Document) -> bool {
    let (Some(solution), Some(frame)) = (&page.solution, document.current_frame()) else { return false };
    match &solution.outcome {
        Some(outcome) => frame.summary.outcome.reads_like(outcome),
        None => document.scene().view.get(HAND.key) == solution.scene.view.get(HAND.key),
    }
}

/// Gives what Next or Previous does in a lesson or a lecture. Returns None where it only takes a step.
pub fn click_through(
    action: &PlayerAction,
    document: &Document,
    player: &Player,
    answers: &Answers,
    is_presenting: bool,
) -> Option<Vec<Action>> {
    let (scene, frame) = (document.scene(), document.runs.frame.as_deref());
    let lesson = answers.lesson(scene).and_then(Result::ok);
    let turn = |by| {
        let neighbour = lesson?.scene_of_page(lesson?.index_of(scene).checked_add_signed(by)?, scene)?;
        Some(vec![Navigation::Visit(neighbour.into()).into()])
    };
    match action {
        PlayerAction::OpenAnswer(answer) => {
            let index = lesson?.index_of(scene);
            let Prose::Answer { is_the_solution: true, .. } = lesson?.pages[index].answers().get(*answer)? else {
                return None;
            };
            Some(vec![Navigation::Open(lesson?.solution_of_page(index, scene)?.into()).into()])
        }
        PlayerAction::Move(Move::Next) => {
            if let Some(answer) = lesson.and_then(|lesson| unopened_answer(lesson, document, player)) {
                return Some(vec![PlayerAction::OpenAnswer(answer).into()]);
            }
            let shows_answers = lesson.is_some() || (is_presenting && scene.open_task().is_none());
            match frame {
                Some(frame) if frame.quiz.is_some() => shows_answers.then(|| player::answer(frame, SHOWN)),
                _ if has_steps_left(lesson?, scene, frame) => None,
                _ => turn(1),
            }
        }
        PlayerAction::Move(Move::Previous) if is_at_top_of_page(lesson?, scene, frame) => turn(-1),
        _ => None,
    }
}

/// Tells whether Next has nothing more to show.
pub fn is_finished(lesson: &Lesson, document: &Document, player: &Player) -> bool {
    let scene = document.scene();
    lesson.index_of(scene) + 1 == lesson.pages.len()
        && unopened_answer(lesson, document, player).is_none()
        && !has_steps_left(lesson, scene, document.runs.frame.as_deref())
}

/// Once an answer has been given, a page that hides a program's errors has no more reason to.
pub fn reveal_errors(action: &PlayerAction, scene: &Scene) -> Option<Action> {
    let is_due = matches!(action, PlayerAction::OpenAnswer(_)) && Parts::hidden_in(&scene.view).contains(Parts::ERRORS);
    is_due.then(|| Edit::View(HIDE.key.into(), Value::Null).into())
}

fn unopened_answer(lesson: &Lesson, document: &Document, player: &Player) -> Option<usize> {
    let page = &lesson.pages[lesson.index_of(document.scene())];
    let is_left = |(number, answer): &(usize, &Prose)| match answer {
        Prose::Answer { is_the_solution: true, .. } => !is_solved(page, document),
        Prose::Answer { is_right, .. } => *is_right && !player.opened.contains(number),
        _ => false,
    };
    page.answers().into_iter().enumerate().find(is_left).map(|(number, _)| number)
}

fn has_steps_left(lesson: &Lesson, scene: &Scene, frame: Option<&Frame>) -> bool {
    frame.is_some_and(|frame| frame.step < lesson.last_step(lesson.index_of(scene)).min(frame.last))
}

fn is_at_top_of_page(lesson: &Lesson, scene: &Scene, frame: Option<&Frame>) -> bool {
    let page = &lesson.pages[lesson.index_of(scene)];
    let solved = page.solution.as_ref().filter(|_| !scene.runs_like(&page.scene));
    let top = solved.map_or(page.scene.step, |solution| solution.scene.step);
    frame.is_none_or(|frame| [frame.first, top.min(frame.last)].contains(&frame.step))
}
