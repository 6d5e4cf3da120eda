use super::changes::apply_change;
use super::runs::Runs;
use super::visits::KeptWork;
use super::work::Work;
use crate::page::action::Change;
use faultline_base::{Error, Rng};
use faultline_core::code::{Code, PYTHON};
use faultline_core::lab::{Editor, Lab};
use faultline_scene::stage::Frame;
use faultline_scene::{LAST_STEP, Scene};

/// One lab's work, and its runs.
#[derive(Clone)]
pub struct Document {
    pub work: Work,
    pub runs: Runs,

    /// The seed of the next random input.
    pub seed: u64,
}

impl Document {
    pub(super) fn new(lab: &'static dyn Lab, scene: Scene) -> Self {
        Self { work: Work::new(lab, scene), runs: Runs::default(), seed: 1 }
    }

    pub fn scene(&self) -> &Scene {
        &self.work.scene
    }

    pub fn editor(&self) -> &'static dyn Editor {
        self.work.lab.editor()
    }

    /// What choosing “My code” runs. It starts as the correct code.
    pub fn own_code(&self) -> Code {
        self.work.own_code.clone().unwrap_or_else(|| Code::custom([]))
    }

    /// None while the frame on screen is only the last good one, of another input or other rules.
    pub fn current_frame(&self) -> Option<&Frame> {
        self.runs.frame.as_deref().filter(|_| self.runs.problem.is_none() && !self.runs.is_running(self.scene()))
    }

    /// The problem, unless it is in the code.
    pub fn input_problem(&self) -> Option<&Error> {
        self.runs.problem.as_ref().filter(|_| self.scene().compiled_code().is_ok() && self.python_problem().is_none())
    }

    pub fn python_problem(&self) -> Option<&Error> {
        self.runs.problem.as_ref().filter(|problem| problem.place().is_some_and(|place| place.field == PYTHON))
    }

    pub(super) fn restore(&mut self, kept: &KeptWork) {
        let work = &mut self.work;
        work.switch_editor(kept.editor);
        kept.text.iter().for_each(|text| work.type_text(text));
        // A text that was typed under version 1 leaves out the default of that version, and has to keep its result.
        if let Some(default) = work.scene.about().inputs.changed_default.filter(|_| kept.link.ends_with("&v=1")) {
            default.migrate(&mut work.scene.input);
        }
        // A link has the rules that are chosen, which may be the user's own without their having written any.
        work.own_code = kept.own_code.clone().or(work.own_code.take().filter(|code| *code != Code::custom([])));
        work.typed = kept.cell.clone();
    }

    /// The scene at the step that is on screen.
    pub fn shown_scene(&self) -> Scene {
        Scene { step: self.runs.frame.as_ref().map_or(self.scene().step, |frame| frame.step), ..self.scene().clone() }
    }

    pub(super) fn prepare_for_change(&mut self) {
        self.runs.retry();
        let is_at_end = |frame: &Frame| frame.is_at_end() && self.work.scene.step >= frame.step;
        if !self.runs.is_waiting && !self.runs.is_preview && self.runs.frame.as_deref().is_some_and(is_at_end) {
            // Whoever is at the last step stays there, wherever the change moves it.
            self.work.scene.step = LAST_STEP;
        }
    }

    pub(super) fn apply(&mut self, change: &Change) {
        let mut rng = Rng::new(self.seed);
        apply_change(change, &mut self.work, &mut rng);
        self.seed += u64::from(rng != Rng::new(self.seed));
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
