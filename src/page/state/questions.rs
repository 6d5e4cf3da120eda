//! What the page wants to know from its worker, and the answers so far.
//! A question is a list of a call's name and its arguments.

use super::State;
use crate::engine::rules::Rules;
use crate::engine::{Scene, Value, list};
use crate::formats::link;
use crate::page::{activity, findings};

const ANSWERS_KEPT: usize = 20;

impl State {
    /// The most urgent one without an answer. The QR code's is given, since it needs the page's address.
    pub fn open_question(&self, qr: Option<Value>) -> Option<Value> {
        let scene = self.document()?.scene();
        let baselines = [Some(Rules::correct()), scene.compare.clone()].into_iter().flatten();
        let searches = baselines
            .filter(|_| activity::open_task(scene).is_none())
            .filter_map(|baseline| findings::question(scene, &baseline));
        let urgent = [activity::material(scene), activity::marking(scene), qr, Self::link_question(scene)];
        urgent.into_iter().flatten().chain(searches).find(|question| self.answer(question).is_none())
    }

    /// The worker may only have been out of reach, so these are asked again.
    pub(super) fn forget_failures(&mut self) {
        self.answers.retain(|(_, answer)| !answer.has("failed"));
    }

    pub(super) fn remember(&mut self, question: Value, answer: Value) {
        // A large scene's link is long, and is of no use once the scene has changed.
        let is_link = |question: &Value| question.at(0).text() == Some("address");
        self.answers.retain(|(asked, _)| !(is_link(asked) && is_link(&question)));
        self.answers.truncate(ANSWERS_KEPT);
        self.answers.insert(0, (question, answer));
    }

    pub fn answer(&self, question: &Value) -> Option<&Value> {
        self.answers.iter().find(|(asked, _)| asked == question).map(|(_, answer)| answer)
    }

    /// The worker's call for the link of a large scene.
    fn link_question(scene: &Scene) -> Option<Value> {
        scene.is_large().then(|| list!["address", scene.rewound().to_value()])
    }

    /// None while the worker is still writing it.
    pub fn link(&self, scene: &Scene) -> Option<String> {
        match Self::link_question(scene) {
            Some(question) => Some(link::at_step(self.answer(&question)?.text()?, scene.step)),
            None => Some(link::write(scene)),
        }
    }
}
