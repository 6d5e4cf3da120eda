//! The reducer's part in opening links and files.

use super::{Notice, State};
use crate::engine::activity::{MARKDOWN, WRITING};
use crate::engine::{Scene, Value};
use crate::formats::link;
use crate::labs::{self, LABS};
use crate::page::activity;
use crate::page::document::{Change, Document, END, Editor};
use crate::page::import::{Import, ImportAction};
use std::rc::Rc;

/// The opening of a file, once it is undone: it may have been for another lab, and held more than its scene.
#[derive(Clone)]
pub(super) struct Undone {
    from: usize,
    lab: usize,
    import: Option<Rc<Import>>,
    later_undos: usize,
}

impl State {
    pub(super) fn navigate(&mut self, fragment: &str, is_return: bool) {
        self.is_returning = is_return;
        let route = fragment.trim_start_matches(['#', '/']);
        (self.dialog, self.notice, self.unrestored) = (None, None, None);
        if route.is_empty() {
            (self.lab, self.is_presenting) = (None, false);
        } else if let Ok(lab) = labs::find(route) {
            // A lesson that is being written comes along, so that its stops can be in any lab.
            let writing = self
                .document()
                .map(Document::scene)
                .filter(|scene| scene.is(&WRITING))
                .map(|scene| scene.activity.clone());
            self.enter(labs::index_of(lab));
            if let Some((activity, there)) = writing.zip(self.document().map(Document::shared_scene)) {
                self.open(Scene { activity, ..there });
            }
        } else if link::is_long(fragment) {
            self.long_link = Some(fragment.into());
        } else {
            let (scene, problem) = link::inspect(fragment);
            self.follow(scene, problem.as_deref());
        }
    }

    /// The link that the worker should be unpacking.
    pub fn unpacking(&self) -> Option<&Rc<str>> {
        self.long_link.as_ref()
    }

    pub(super) fn follow_unpacked(&mut self, answer: &Value) {
        if self.long_link.take().is_some() {
            self.follow(Scene::read(answer.get("scene"), &LABS).ok(), answer.get("problem").text());
            if let Some((editor, text)) = self.unrestored.take() {
                self.restore_editor(editor, text);
            }
        }
    }

    fn follow(&mut self, scene: Option<Scene>, problem: Option<&str>) {
        match scene {
            Some(scene) if self.is_returning => self.return_to(scene),
            // With no work to lose, an invalid input is best shown in the editor, where it can be mended.
            Some(scene) if problem.is_none() || self.documents[labs::index_of(scene.lab)].is_none() => self.open(scene),
            offer => {
                let text = format!("This link was not opened: {}.", problem.unwrap_or_default());
                self.notice = Some(Notice { text, offer });
            }
        }
    }

    fn return_to(&mut self, mut scene: Scene) {
        let lab = labs::index_of(scene.lab);
        if let Some(text) = self.lesson_draft.clone().filter(|_| scene.is(&WRITING) && self.lab != Some(lab)) {
            // The lesson has been written on since, in another lab.
            scene.activity.set(MARKDOWN.key, text);
        }
        let still = |scene: &Scene| (!scene.is_large()).then(|| link::write(&scene.rewound()));
        let kept = self.documents[lab].as_deref().and_then(|document| still(document.scene()));
        if kept.is_some() && kept == still(&scene) {
            // Opening it anew would lose what was typed, and is in no link.
            self.enter(lab);
            self.with_document(|document| document.seek(scene.step));
        } else {
            self.open(scene);
        }
    }

    /// Puts back the editor that was open before a reload, and the text that was typed in it.
    pub fn restore_editor(&mut self, editor: Editor, text: Option<String>) {
        if self.unpacking().is_some() {
            self.unrestored = Some((editor, text));
        } else {
            self.with_document(|document| {
                document.switch_editor(editor);
                text.into_iter().for_each(|text| document.draft.type_text(&text));
            });
        }
    }

    pub(super) fn enter(&mut self, lab: usize) {
        self.documents[lab].get_or_insert_with(|| Rc::new(Document::on_first_example(LABS[lab])));
        self.lab = Some(lab);
        self.outlook.viewport.editing = false;
        self.fit(self.room, 1.0);
    }

    pub(super) fn open(&mut self, scene: Scene) {
        let lab = labs::index_of(scene.lab);
        match &mut self.documents[lab] {
            Some(document) => Rc::make_mut(document).change(Change::Scene(scene)),
            none => *none = Some(Rc::new(Document::new(scene))),
        }
        (self.dialog, self.notice) = (None, None);
        self.enter(lab);
    }

    pub(super) fn take_in(&mut self, reading: &Value) {
        let Some((import, mut scene)) =
            Import::new(reading).and_then(|import| import.scene().map(|scene| (import, scene)))
        else {
            return;
        };
        let (from, lab) = (self.lab, labs::index_of(scene.lab));
        let present = self.documents[lab].get_or_insert_with(|| Rc::new(Document::on_first_example(LABS[lab]))).scene();
        // A bare input is tried under the rules that are there; a link or a saved scene brings its own.
        if reading.get("bare") == &Value::Bool(true) && activity::open_task(present).is_none() {
            scene =
                Scene { input: scene.input, view: scene.view, recorded: scene.recorded, step: END, ..present.clone() };
        }
        self.open(scene);
        self.import = reading.has("summary").then(|| Rc::new(import));
        (self.visit, self.opened_from, self.undone) = (self.visit + 1, from.or(Some(lab)), None);
    }

    pub(super) fn undo(&mut self) {
        if !self.can_undo()[0] {
            return;
        }
        self.with_document(Document::undo);
        match (self.opened_from.take().zip(self.lab), &mut self.undone) {
            (Some((from, lab)), _) => {
                self.undone = Some(Undone { from, lab, import: self.import.take(), later_undos: 0 });
                self.enter(from);
            }
            (None, Some(undone)) => undone.later_undos += 1,
            (None, None) => {}
        }
    }

    pub(super) fn redo(&mut self) {
        if let Some(Undone { from, lab, import, .. }) = self.undone.take_if(|undone| undone.later_undos == 0) {
            (self.import, self.opened_from) = (import, Some(from));
            self.enter(lab);
        } else if let Some(undone) = &mut self.undone {
            undone.later_undos -= 1;
        }
        self.with_document(Document::redo);
    }

    /// Whether there is something to undo, and to redo.
    pub fn can_undo(&self) -> [bool; 2] {
        let [undo, redo] = self.document().map(Document::can_undo).unwrap_or_default();
        [undo || self.opened_from.is_some(), redo || self.undone.is_some()]
    }

    pub(super) fn use_import(&mut self, action: ImportAction) {
        let import = self.import.as_mut().map(Rc::make_mut).filter(|_| action != ImportAction::Close);
        let Some(import) = import else { return self.import = None };
        if let Some((chosen, present)) = import.apply(action).zip(self.document().map(Document::scene)) {
            let scene = Scene { input: chosen.input, view: chosen.view, recorded: chosen.recorded, ..present.clone() };
            self.opened_from = None;
            self.with_document(|document| document.change(Change::Scene(scene)));
        }
    }

    /// What was opened, while its lab is the one shown.
    pub fn shown_import(&self) -> Option<&Import> {
        self.import.as_deref().filter(|import| Some(import.lab) == self.lab)
    }
}
