//! The reducer's part in lessons and exercises.

use super::{Move, State};
use crate::engine::activity::{ANSWERS, MARKDOWN, STOP, WRITING};
use crate::engine::quiz::SHOWN;
use crate::engine::{Scene, list};
use crate::page::activity;
use crate::page::document::{Change, Document};
use std::rc::Rc;

impl State {
    /// Gives a lesson or an exercise its scene, once the worker has answered.
    pub(super) fn begin_activity(&mut self) {
        let waiting = self.document().map(Document::scene).filter(|scene| scene.awaits_input());
        if let Some(scene) = waiting.and_then(|scene| activity::begin(scene, self.answer(&activity::material(scene)?)?))
        {
            self.open(scene);
        }
    }

    pub(super) fn keep_lesson_draft(&mut self) {
        let Some(scene) = self.document().map(Document::scene).filter(|scene| scene.is(&WRITING)) else { return };
        let text = scene.doing(&MARKDOWN).clone();
        // It is one lesson, in whichever labs it is open.
        for other in self.documents.iter_mut().flatten() {
            if other.scene().is(&WRITING) && *other.scene().doing(&MARKDOWN) != text {
                Rc::make_mut(other).draft.scene.activity.set(MARKDOWN.key, text.clone());
            }
        }
        self.lesson_draft = Some(text);
    }

    /// A clicker has two keys, so they also show a question's answer, and lead on to a lesson's next stop.
    pub(super) fn click_through(&mut self, to: Move) {
        let Some((scene, frame)) = self.document().map(Document::scene).zip(self.frame()) else { return };
        let is_onward = to == Move::Next;
        if is_onward && frame.quiz.is_some() && activity::open_task(scene).is_none() {
            self.outlook.picked = SHOWN;
            return self.answer_quiz();
        }
        let is_at_edge = frame.step == if is_onward { frame.last } else { frame.first };
        let lesson = activity::material(scene).and_then(|question| self.answer(&question)).filter(|_| is_at_edge);
        let neighbour = lesson.and_then(|lesson| {
            let stop = activity::stop(scene, lesson).checked_add_signed(if is_onward { 1 } else { -1 })?;
            activity::at_stop(scene, lesson, stop)
        });
        match neighbour {
            Some(next) => self.visit_scene(next),
            None => self.go(to),
        }
    }

    pub(super) fn visit_scene(&mut self, scene: Scene) {
        self.visit += 1;
        let scene = self.revisit(scene);
        self.open(scene);
    }

    /// Notes the stop that is being left, and gives the next one as it was left before.
    fn revisit(&mut self, next: Scene) -> Scene {
        let is_same = |a: &Scene, b: &Scene| {
            a.is(&STOP) && a.doing(&STOP) == b.doing(&STOP) && activity::material(a) == activity::material(b)
        };
        if let Some(left) = self.document().map(Document::shared_scene).filter(|left| left.is(&STOP)) {
            self.left_stops.retain(|old| !is_same(old, &left));
            self.left_stops.push(left);
        }
        self.left_stops.iter().find(|old| is_same(old, &next)).cloned().unwrap_or(next)
    }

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
