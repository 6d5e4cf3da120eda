use super::changes::apply_change;
use super::runs::Runs;
use super::work::Work;
use crate::base::Dice;
use crate::page::action::Change;
use crate::rules::Rules;
use crate::scene::{LAST_STEP, Scene};
use crate::stage::Frame;

/// One lab's work, and its runs.
#[derive(Clone)]
pub struct Document {
    pub work: Work,
    pub runs: Runs,
    /// The rules that the user wrote last.
    pub own_rules: Rules,
    /// The seed of the next random input.
    pub seed: u64,
}

impl Document {
    pub(super) fn new(scene: Scene) -> Self {
        let own_rules = if let Rules::Custom(_) = scene.rules { scene.rules.clone() } else { Rules::custom([]) };
        Self { work: Work::new(scene), runs: Runs::default(), own_rules, seed: 1 }
    }

    pub fn scene(&self) -> &Scene {
        &self.work.scene
    }

    /// The scene at the step that is on screen.
    pub fn shown_scene(&self) -> Scene {
        Scene { step: self.runs.frame.as_ref().map_or(self.scene().step, |frame| frame.step), ..self.scene().clone() }
    }

    pub(super) fn prepare_for_change(&mut self) {
        self.runs.retry();
        let is_at_end = |frame: &Frame| frame.step == frame.last && self.work.scene.step >= frame.step;
        if !self.runs.is_waiting && self.runs.frame.as_deref().is_some_and(is_at_end) {
            // Whoever is at the last step stays there, wherever the change moves it.
            self.work.scene.step = LAST_STEP;
        }
    }

    pub(super) fn apply(&mut self, change: &Change) {
        let mut dice = Dice::new(self.seed);
        apply_change(change, &mut self.work, &mut dice);
        self.seed += u64::from(dice != Dice::new(self.seed));
        if let Rules::Custom(_) = self.scene().rules {
            self.own_rules = self.scene().rules.clone();
        }
    }

    /// Gives the work that was there. The editor stays, if the other work can be shown in it.
    pub(super) fn exchange(&mut self, mut other: Work, with_file: bool) -> Work {
        if !with_file {
            other.file = self.work.file.clone();
        }
        let left = std::mem::replace(&mut self.work, other);
        if left.editor != self.work.editor {
            self.work.switch_editor(left.editor);
        }
        self.runs.mark_stale();
        left
    }
}
