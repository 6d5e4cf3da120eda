//! One lab's work: its scene, what has been typed, undo, and the last good frame.

mod draft;
mod running;

pub use draft::{Draft, Editor, LONGEST_TEXT};

use super::activity;
use super::stage::{Frame, Outlook, Stage};
use super::table::{self, RowChange};
use crate::engine::activity::{ANSWERS, DONE, PREDICT};
use crate::engine::edit::Edit;
use crate::engine::lab::Lab;
use crate::engine::rules::Rules;
use crate::engine::{Error, Place, Scene, Value};
use crate::formats::link::open_example;
use std::rc::Rc;

const UNDO_DEPTH: usize = 200;
/// The step of someone who is at the last one, wherever an edit moves it.
pub const END: usize = u32::MAX as usize;

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Cell(Place, String),
    Rows(&'static str, RowChange),
    Text(String),
    Edit(Edit),
    /// One of the many edits of a drag, which are undone together.
    Drag(u32, Edit),
    Condition(&'static str, String),
    Rules(Rules),
    Compare(Option<Rules>),
    Example(usize),
    /// Another input, under the same rules.
    Input(Value),
    Scene(Scene),
    /// Sets a field of the scene's activity.
    Activity(&'static str, Value),
    AddCase,
    RemoveCase(usize),
}

impl Change {
    /// Whether the two are undone together: typing within one line, or one drag.
    fn continues(&self, earlier: &Self) -> bool {
        let lines = |text: &str| text.lines().count();
        match (earlier, self) {
            (Self::Cell(old, _), Self::Cell(new, _)) => old == new,
            (Self::Condition(old, _), Self::Condition(new, _)) => old == new,
            (Self::Activity(old, was), Self::Activity(new, is)) => {
                old == new && was.text().map(lines) == is.text().map(lines)
            }
            (Self::Drag(old, _), Self::Drag(new, _)) => old == new,
            (Self::Text(old), Self::Text(new)) => lines(old) == lines(new),
            _ => false,
        }
    }
}

#[derive(Clone)]
pub struct Document {
    pub draft: Draft,
    undo: Vec<Rc<Draft>>,
    redo: Vec<Rc<Draft>>,
    /// The last change, if the next may be undone together with it.
    ongoing: Option<Change>,
    stage: Option<Rc<Stage>>,
    /// The last good one.
    pub frame: Option<Rc<Frame>>,
    /// The scene whose runs were last given up as too long for the page.
    too_long: Option<Scene>,
    /// Whether the scene is run by the worker, which has yet to give its frame.
    pub is_waiting: bool,
    /// What the worker's last answer was for.
    answered: Option<(Scene, Outlook)>,
    /// Why the scene does not run.
    pub problem: Option<Error>,
    /// The rules that the user wrote last.
    pub mine: Rules,
    /// Random's next seed.
    pub seed: u64,
}

impl Document {
    pub fn new(scene: Scene) -> Self {
        let mine =
            Some(scene.rules.clone()).filter(|rules| matches!(rules, Rules::Own(_))).unwrap_or(Rules::Own(Vec::new()));
        Self {
            draft: Draft::new(scene),
            too_long: None,
            undo: Vec::new(),
            redo: Vec::new(),
            ongoing: None,
            stage: None,
            frame: None,
            is_waiting: false,
            answered: None,
            problem: None,
            mine,
            seed: 1,
        }
    }

    pub fn on_first_example(lab: &'static dyn Lab) -> Self {
        Self::new(open_example(lab, &lab.about().examples[0]))
    }

    pub fn scene(&self) -> &Scene {
        &self.draft.scene
    }

    /// The scene as a link should hold it: at the step that is on screen.
    pub fn shared_scene(&self) -> Scene {
        Scene { step: self.frame.as_ref().map_or(self.scene().step, |frame| frame.step), ..self.scene().clone() }
    }

    pub fn change(&mut self, change: Change) {
        if !activity::allows(self.scene(), &change) {
            return;
        }
        // A run that failed or was cancelled is tried again.
        self.answered.take_if(|_| self.problem.is_some());
        if !self.is_waiting
            && self.frame.as_ref().is_some_and(|frame| frame.step == frame.last && self.scene().step >= frame.step)
        {
            self.draft.scene.step = END;
        }
        let before = self.draft.clone();
        self.apply(&change);
        if !matches!(change, Change::Scene(_)) {
            activity::follow(&mut self.draft.scene, &before.scene);
        }
        let (old, new) = (&before.scene, &self.draft.scene);
        if before.text == self.draft.text
            && before.typed == self.draft.typed
            && *old == (Scene { step: old.step, ..new.clone() })
        {
            return;
        }
        let continues = self.ongoing.as_ref().is_some_and(|ongoing| change.continues(ongoing));
        // An answer cannot be taken back, and a scene that only waits for its input is nothing to go back to.
        if matches!(change, Change::Activity(key, _) if [ANSWERS.key, DONE.key].contains(&key)) {
            self.undo.retain(|draft| draft.scene.activity.entries().is_empty());
        } else if !continues && !before.scene.awaits_input() {
            self.undo.drain(..self.undo.len().saturating_sub(UNDO_DEPTH));
            self.undo.push(Rc::new(before));
        }
        self.redo.clear();
        self.ongoing = Some(change);
    }

    fn apply(&mut self, change: &Change) {
        let draft = &mut self.draft;
        let (input, scene) = (draft.scene.input.clone(), &mut draft.scene);
        match change {
            Change::Cell(place, text) => {
                draft.typed = table::type_into(scene, *place, text.clone(), draft.typed.as_ref());
                return;
            }
            Change::Text(text) => return draft.type_text(text),
            Change::Rows(field, change) => table::change_rows(scene, field, change),
            Change::Edit(edit) | Change::Drag(_, edit) => {
                edit.apply(scene, self.seed);
                self.seed += u64::from(edit.is_random());
            }
            Change::Condition(name, source) => scene.rules = scene.rules.rewritten(scene.about(), name, source),
            Change::Rules(rules) => scene.rules = rules.clone(),
            Change::Compare(rules) => scene.compare = rules.clone(),
            Change::Example(index) => {
                let example = open_example(scene.lab, &scene.about().examples[*index]);
                scene.replace_input(example.input);
                (scene.view, scene.step) = (example.view, if scene.step == END { END } else { 0 });
            }
            Change::Input(input) => {
                scene.replace_input(input.clone());
                scene.step = END;
            }
            Change::Scene(new) => *scene = new.clone(),
            Change::Activity(key, value) => {
                scene.activity.set(key, value.clone());
                if *key == PREDICT.key {
                    scene.activity.set(ANSWERS.key, Value::Null);
                    scene.step = 0;
                }
            }
            Change::AddCase => scene.cases.push(scene.input.clone()),
            Change::RemoveCase(index) => _ = (*index < scene.cases.len()).then(|| scene.cases.remove(*index)),
        }
        if let Rules::Own(_) = scene.rules {
            self.mine = scene.rules.clone();
        }
        if input != scene.input || matches!(change, Change::Example(_) | Change::Input(_) | Change::Scene(_)) {
            draft.rewrite();
        }
    }

    pub fn switch_editor(&mut self, editor: Editor) {
        if self.draft.can_switch() {
            self.draft.editor = editor;
            self.draft.rewrite();
            self.ongoing = None;
        }
    }

    pub fn seek(&mut self, step: usize) {
        self.draft.scene.step = step;
        self.ongoing = None;
    }

    pub fn can_undo(&self) -> [bool; 2] {
        [!self.undo.is_empty(), !self.redo.is_empty()]
    }

    pub fn undo(&mut self) {
        let left = self.undo.pop().map(|earlier| self.exchange(earlier));
        self.redo.extend(left);
    }

    pub fn redo(&mut self) {
        let left = self.redo.pop().map(|later| self.exchange(later));
        self.undo.extend(left);
    }

    /// Gives the draft that was there. The editor stays, if the other draft can be shown in it.
    fn exchange(&mut self, other: Rc<Draft>) -> Rc<Draft> {
        let left = std::mem::replace(&mut self.draft, Rc::unwrap_or_clone(other));
        if left.editor != self.draft.editor {
            self.switch_editor(left.editor);
        }
        self.ongoing = None;
        Rc::new(left)
    }
}
