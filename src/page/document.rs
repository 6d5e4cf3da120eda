//! One lab's work: its scene, what has been typed, undo, and the last good frame.

use super::activity;
use super::stage::{Frame, Outlook, Stage};
use super::table::{self, RowChange, Typed};
use crate::engine::activity::{ANSWERS, DONE, PREDICT};
use crate::engine::edit::Edit;
use crate::engine::lab::Lab;
use crate::engine::rules::Rules;
use crate::engine::{Error, Place, Result, Scene, Value};
use crate::formats::json;
use crate::formats::link::open_example;
use crate::formats::notation::{self, Parsed};
use std::rc::Rc;

const UNDO_DEPTH: usize = 200;
/// The step of someone who is at the last one, wherever an edit moves it.
pub const END: usize = u32::MAX as usize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Editor {
    Table,
    Notation,
    Json,
}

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

#[derive(Clone)]
pub struct Draft {
    pub scene: Scene,
    pub editor: Editor,
    pub typed: Option<Typed>,
    /// The text view's text, and what it reads as.
    pub text: Rc<str>,
    parsed: Option<Rc<Result<Parsed>>>,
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
    /// Whether the scene is heavy, and the worker has yet to give its frame.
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

impl Draft {
    /// Writes the text view anew from the input.
    fn rewrite(&mut self) {
        let (input, form) = (&self.scene.input, self.scene.lab.form(&self.scene.input));
        (self.typed, self.parsed) = (None, None);
        self.text = match self.editor {
            Editor::Table => "".into(),
            Editor::Notation => notation::write(form, input).into(),
            Editor::Json => json::pretty(input).into(),
        };
    }

    fn syntax_error(&self) -> Option<&Error> {
        self.parsed.as_deref()?.as_ref().err()
    }

    /// Whether the input would come through a change of editor whole.
    pub fn can_switch(&self) -> bool {
        let (input, form) = (&self.scene.input, self.scene.lab.form(&self.scene.input));
        let fits =
            |(key, value): &(Rc<str>, Value)| form.iter().any(|field| field.key == &**key && field.can_hold(value));
        self.parsed.is_none() || (self.syntax_error().is_none() && input.entries().iter().all(fits))
    }
}

impl Document {
    pub fn new(scene: Scene) -> Self {
        let mine =
            Some(scene.rules.clone()).filter(|rules| matches!(rules, Rules::Own(_))).unwrap_or(Rules::Own(Vec::new()));
        let draft = Draft { scene, editor: Editor::Table, typed: None, text: "".into(), parsed: None };
        Self {
            draft,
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
        let continues = match (&self.ongoing, &change) {
            (Some(Change::Cell(old, _)), Change::Cell(new, _)) => old == new,
            (Some(Change::Condition(old, _)), Change::Condition(new, _)) => old == new,
            (Some(Change::Activity(old, was)), Change::Activity(new, is)) => {
                old == new && was.text().map(|text| text.lines().count()) == is.text().map(|text| text.lines().count())
            }
            (Some(Change::Drag(old, _)), Change::Drag(new, _)) => old == new,
            (Some(Change::Text(old)), Change::Text(new)) => old.lines().count() == new.lines().count(),
            _ => false,
        };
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
            Change::Text(text) => {
                let parsed = notation::read_either(scene.lab, text);
                parsed.iter().for_each(|parsed| scene.input = parsed.input.clone());
                (draft.text, draft.parsed) = (text.as_str().into(), Some(Rc::new(parsed)));
                return;
            }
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

    pub fn undo(&mut self, is_redo: bool) {
        let (from, to) = if is_redo { (&mut self.redo, &mut self.undo) } else { (&mut self.undo, &mut self.redo) };
        if let Some(draft) = from.pop() {
            let editor = self.draft.editor;
            to.push(Rc::new(std::mem::replace(&mut self.draft, Rc::unwrap_or_clone(draft))));
            if editor != self.draft.editor {
                self.switch_editor(editor);
            }
            self.ongoing = None;
        }
    }

    /// Reruns the scene if it has changed, and draws its step.
    pub fn refresh(&mut self, outlook: Outlook) {
        let scene = &self.draft.scene;
        if scene.awaits_input() {
            (self.stage, self.frame) = (None, None);
        }
        self.is_waiting = false;
        if scene.is_heavy() && self.draft.syntax_error().is_none() {
            self.stage = None;
            self.is_waiting =
                !self.answered.as_ref().is_some_and(|answered| (&answered.0, answered.1) == (scene, outlook));
            return;
        }
        self.answered = None;
        let stage = match (&self.stage, self.draft.syntax_error()) {
            (_, Some(error)) => Err(error.clone()),
            (Some(stage), _) if stage.serves(scene) => Ok(stage.clone()),
            (previous, _) => Stage::new(scene, previous.as_deref()).map(Rc::new),
        };
        self.stage = stage.as_ref().ok().cloned().or(self.stage.take());
        let frame = self.stage.as_ref().map(|stage| Rc::new(stage.frame(scene, outlook)));
        self.show(frame, stage.err());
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
        self.problem = problem.map(|error| match self.draft.parsed.as_deref() {
            Some(Ok(parsed)) => parsed.locate(error),
            _ => error,
        });
    }
}
