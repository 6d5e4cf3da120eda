//! Keeping a document's frame true to its scene: on the page's thread if that is quick, and otherwise by the worker.

use super::Document;
use crate::engine::{Error, Result, Scene, watch};
use crate::page::stage::{Frame, Outlook, Stage};
use std::rc::Rc;

impl Document {
    /// Reruns the scene if it has changed, and draws its step.
    pub fn refresh(&mut self, outlook: Outlook) {
        if self.scene().awaits_input() {
            (self.stage, self.frame) = (None, None);
        }
        self.is_waiting = false;
        if self.run_here(outlook).is_some() {
            (self.too_long, self.answered) = (None, None);
        } else {
            (self.stage, self.too_long) = (None, Some(self.scene().clone()));
            let is_settled = |(scene, seen): &(Scene, Outlook)| match self.problem {
                Some(_) => scene.runs_like(self.scene()),
                None => (scene, *seen) == (self.scene(), outlook),
            };
            self.is_waiting = !self.answered.as_ref().is_some_and(is_settled);
        }
    }

    /// None if that would hold up the page.
    fn run_here(&mut self, outlook: Outlook) -> Option<()> {
        let scene = &self.draft.scene;
        let is_known_long = self.too_long.as_ref().is_some_and(|long| long.runs_like(scene));
        let is_heavy = scene.is_large() || scene.lab.is_costly(&scene.input);
        let draw = |stage: &Stage| Rc::new(stage.frame(scene, outlook));
        let fresh = match (&self.stage, self.draft.syntax_error()) {
            (_, Some(error)) => Err(error.clone()),
            _ if is_heavy || is_known_long => return None,
            (Some(stage), _) if stage.serves(scene) => Ok((draw(stage), stage.clone())),
            (previous, _) => {
                watch::if_brief(|| Stage::new(scene, previous.as_deref()).map(|stage| (draw(&stage), Rc::new(stage))))?
            }
        };
        match fresh {
            Ok((frame, stage)) => {
                self.stage = Some(stage);
                self.show(Some(frame), None);
            }
            // The last good runs stay, and can still be stepped through.
            Err(problem) => self.show(self.stage.as_deref().map(draw), Some(problem)),
        }
        Some(())
    }

    /// Takes the worker's frame, unless the scene has been edited since it was asked for.
    pub fn receive(&mut self, asked: Scene, outlook: Outlook, frame: Result<Rc<Frame>>) {
        if asked.runs_like(self.scene()) {
            self.show(frame.clone().ok(), frame.err());
            self.answered = Some((asked, outlook));
        }
    }

    /// Whether the worker is making the runs, and not just drawing another step of them.
    pub fn is_running(&self) -> bool {
        self.is_waiting && !self.answered.as_ref().is_some_and(|(answered, _)| answered.runs_like(self.scene()))
    }

    fn show(&mut self, frame: Option<Rc<Frame>>, problem: Option<Error>) {
        self.frame = frame.or(self.frame.take());
        self.problem = problem.map(|error| self.draft.locate(error));
    }
}
