//! Getting through a lesson. Next alone does it: it shows each answer, steps through the page's scene, and then turns
//! the page.

use super::action::{Action, Move, Navigation, PlayerAction};
use super::answers::Answers;
use super::player::{self, Player};
use super::session::Document;
use faultline_core::run::quiz::SHOWN;
use faultline_scene::Scene;
use faultline_scene::stage::Frame;
use faultline_service::classroom::lesson::Lesson;

/// The scene that a lesson without an input is waiting for, once the worker has answered.
pub fn awaited_scene(waiting: &Scene, answers: &Answers) -> Option<Scene> {
    if !waiting.awaits_input() {
        return None;
    }
    let lesson = answers.lesson(waiting)?.ok()?;
    lesson.scene_of_page(lesson.index_of(waiting), waiting)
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
        PlayerAction::Move(Move::Next) => {
            if let Some(answer) = lesson.and_then(|lesson| unopened_answer(lesson, scene, player)) {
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
        && unopened_answer(lesson, scene, player).is_none()
        && !has_steps_left(lesson, scene, document.runs.frame.as_deref())
}

fn unopened_answer(lesson: &Lesson, scene: &Scene, player: &Player) -> Option<usize> {
    lesson.pages[lesson.index_of(scene)].right_answers().into_iter().find(|answer| !player.opened.contains(answer))
}

fn has_steps_left(lesson: &Lesson, scene: &Scene, frame: Option<&Frame>) -> bool {
    frame.is_some_and(|frame| frame.step < lesson.last_step(lesson.index_of(scene)).min(frame.last))
}

fn is_at_top_of_page(lesson: &Lesson, scene: &Scene, frame: Option<&Frame>) -> bool {
    let top = lesson.pages[lesson.index_of(scene)].scene.step;
    frame.is_none_or(|frame| [frame.first, top.min(frame.last)].contains(&frame.step))
}
