//! The reducer's part in opening links and files.

use super::{Notice, State};
use crate::engine::activity::WRITING;
use crate::engine::{Scene, Value};
use crate::formats::link;
use crate::labs::{self, LABS};
use crate::page::activity;
use crate::page::document::{Change, Document, END};
use crate::page::import::{Import, ImportAction};
use std::rc::Rc;

impl State {
    pub(super) fn navigate(&mut self, fragment: &str) {
        let route = fragment.trim_start_matches(['#', '/']);
        (self.dialog, self.notice) = (None, None);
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
        } else {
            let refuse = |error, offer| Some(Notice { text: format!("This link was not opened: {error}."), offer });
            match link::read(fragment) {
                // Validating it here would hold up the page, so the worker does that.
                Ok(scene) if scene.is_heavy() => self.open(scene),
                // With no work to lose, an invalid input is best shown in the editor, where it can be mended.
                Ok(scene) => match scene.validate() {
                    Err(error) if self.documents[labs::index_of(scene.lab)].is_some() => {
                        self.notice = refuse(error, Some(scene))
                    }
                    _ => self.open(scene),
                },
                Err(error) => self.notice = refuse(error, None),
            }
        }
    }

    pub(super) fn enter(&mut self, lab: usize) {
        self.documents[lab].get_or_insert_with(|| Rc::new(Document::on_first_example(LABS[lab])));
        self.lab = Some(lab);
        self.look(|outlook| outlook.viewport.editing = false);
    }

    pub(super) fn open(&mut self, scene: Scene) {
        let lab = labs::index_of(scene.lab);
        let document = self.documents[lab].get_or_insert_with(|| Rc::new(Document::new(scene.clone())));
        Rc::make_mut(document).change(Change::Scene(scene));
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
        self.enter(lab);
        // A bare input is tried under the rules that are there; a link or a saved scene brings its own.
        if let Some(present) = self
            .document()
            .map(Document::scene)
            .filter(|present| reading.get("bare") == &Value::Bool(true) && activity::open_task(present).is_none())
        {
            scene =
                Scene { input: scene.input, view: scene.view, recorded: scene.recorded, step: END, ..present.clone() };
        }
        self.open(scene);
        self.import = reading.has("summary").then(|| Rc::new(import));
        (self.visit, self.opened_from) = (self.visit + 1, from.or(Some(lab)));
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
