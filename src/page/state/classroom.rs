//! The reducer's part in lessons and exercises.

use super::State;
use crate::engine::activity::{ANSWERS, STOP};
use crate::engine::{Scene, list};
use crate::page::activity;
use crate::page::document::{Change, Document};

impl State {
    /// Gives a lesson or an exercise its scene, once the worker has answered.
    pub(super) fn begin_activity(&mut self) {
        let waiting = self.document().map(Document::scene).filter(|scene| scene.awaits_input());
        if let Some(scene) = waiting.and_then(|scene| activity::begin(scene, self.answer(&activity::material(scene)?)?))
        {
            self.open(scene);
        }
    }

    /// Notes the stop that is being left, and gives the next one as it was left before.
    #[inline(never)]
    pub(super) fn revisit(&mut self, next: Scene) -> Scene {
        let is_same = |a: &Scene, b: &Scene| {
            a.is(&STOP) && a.doing(&STOP) == b.doing(&STOP) && activity::material(a) == activity::material(b)
        };
        if let Some(left) = self.document().map(Document::shared_scene).filter(|left| left.is(&STOP)) {
            self.left_stops.retain(|old| !is_same(old, &left));
            self.left_stops.push(left);
        }
        self.left_stops.iter().find(|old| is_same(old, &next)).cloned().unwrap_or(next)
    }

    #[inline(never)]
    pub(super) fn answer_quiz(&mut self) {
        let picked = std::mem::take(&mut self.outlook.picked);
        let Some((step, reveal)) = self.frame().and_then(|frame| Some((frame.step, frame.quiz.as_ref()?.reveal)))
        else {
            return;
        };
        self.with_document(|document| {
            let mut answers = document.scene().doing(&ANSWERS).clone();
            answers.items_mut().push(list![step, picked]);
            document.change(Change::Activity(ANSWERS.key, answers));
            document.seek(reveal);
        });
    }
}
