//! Getting through a lesson: its first scene, its stops, and a clicker's two keys.

use super::action::{Action, Move, Navigation, PlayerAction};
use super::answers::Answers;
use super::player;
use super::workspace::Document;
use crate::run::quiz::SHOWN;
use crate::scene::Scene;
use std::rc::Rc;

/// The scene that a lesson or an exercise without an input is waiting for, once the worker has answered.
pub fn awaited_scene(waiting: &Scene, answers: &Answers) -> Option<Scene> {
    if !waiting.awaits_input() {
        return None;
    }
    if let Some(Ok(lesson)) = answers.lesson(waiting) {
        return lesson.scene_of_stop(lesson.index_of(waiting), waiting);
    }
    let start = answers.exercise(waiting)?.ok()?.clone();
    Some(Scene {
        activity: waiting.activity.clone(),
        predictions: waiting.predictions.clone(),
        embed: waiting.embed,
        ..start
    })
}

/// While presenting, Next also shows a question's answer, and Next and Previous lead on to a neighbouring stop.
pub fn click_through(action: &PlayerAction, document: &Document, answers: &Answers) -> Option<Vec<Action>> {
    let (scene, frame) = (document.scene(), document.runs.frame.as_deref()?);
    let direction = match action {
        PlayerAction::Move(Move::Next) if frame.quiz.is_some() && scene.open_task().is_none() => {
            return Some(player::answer(frame, SHOWN));
        }
        PlayerAction::Move(Move::Next) if frame.step == frame.last => 1,
        PlayerAction::Move(Move::Previous) if frame.step == frame.first => -1,
        _ => return None,
    };
    let lesson = answers.lesson(scene)?.ok()?;
    let neighbour = lesson.scene_of_stop(lesson.index_of(scene).checked_add_signed(direction)?, scene)?;
    Some(vec![Navigation::Visit(neighbour.into()).into()])
}

/// The stops of lessons as the reader left them.
#[derive(Clone, Default)]
pub struct LeftStops(Vec<Rc<Scene>>);

impl LeftStops {
    /// Notes the scene that is being left if it is a stop, and gives the next one as it was left before.
    pub fn exchange(&mut self, left: Option<Scene>, next: Scene) -> Scene {
        if let Some(left) = left.filter(|left| left.stop().is_some()) {
            self.0.retain(|old| old.activity != left.activity);
            self.0.push(Rc::new(left));
        }
        self.0.iter().find(|old| old.activity == next.activity).map_or(next, |old| Scene::clone(old))
    }
}
