//! `Workspace`, which has the documents of all labs, and is their reducer.

use super::changes::{is_allowed, with_new_input};
use super::document::Document;
use super::open_file::OpenFile;
use super::own_lesson::OwnLesson;
use super::undo::{UndoEntry, UndoHistory, UndoOrRedo};
use super::work::Work;
use crate::formats::examples::first_example;
use crate::labs::LabId;
use crate::page::action::{Action, Change, Editing, Navigation};
use crate::scene::{Activity, Scene};
use crate::stage::FrameOptions;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Workspace {
    /// None on the home page.
    lab: Option<LabId>,
    /// Of the labs that have been opened.
    documents: BTreeMap<LabId, Rc<Document>>,
    pub lesson: OwnLesson,
    history: UndoHistory,
    /// Counts the changes that Back should leave again: another example, an opened file, a lesson's stop.
    pub visit: u32,
}

impl Workspace {
    pub fn lab(&self) -> Option<LabId> {
        self.lab
    }

    pub fn document(&self) -> Option<&Document> {
        self.document_of(self.lab?)
    }

    pub fn document_of(&self, lab: LabId) -> Option<&Document> {
        self.documents.get(&lab).map(|document| &**document)
    }

    /// The Markdown, while a lesson is being written.
    pub fn writing(&self) -> Option<&Arc<str>> {
        self.lesson.markdown.as_ref().filter(|_| self.lesson.is_open)
    }

    /// The scene as a link should hold it: at the step that is on screen, and with a lesson that is being written.
    pub fn shared_scene(&self) -> Option<Scene> {
        self.shared_scene_of(self.lab?)
    }

    pub fn shared_scene_of(&self, lab: LabId) -> Option<Scene> {
        let scene = self.document_of(lab)?.shown_scene();
        Some(match self.writing() {
            Some(markdown) => Scene { activity: Activity::Writing { markdown: markdown.clone() }, ..scene },
            None => scene,
        })
    }

    pub fn can_undo(&self) -> bool {
        self.lab.is_some_and(|lab| self.history.offers(UndoOrRedo::Undo, lab))
    }

    pub fn can_redo(&self) -> bool {
        self.lab.is_some_and(|lab| self.history.offers(UndoOrRedo::Redo, lab))
    }

    pub fn reduce(&mut self, action: Editing) -> Vec<Action> {
        match action {
            Editing::Change(change) => self.change(change),
            Editing::Undo => return self.travel(UndoOrRedo::Undo),
            Editing::Redo => return self.travel(UndoOrRedo::Redo),
            Editing::Seed(seed) => self.with_document(|document| document.seed = seed),
            Editing::SwitchEditor(editor) => {
                self.history.end_burst();
                self.with_document(|document| document.work.switch_editor(editor));
            }
            Editing::RestoreText(text) => self.with_document(|document| document.work.type_text(&text)),
            Editing::Seek(step) => {
                self.history.end_burst();
                self.with_document(|document| document.work.scene.step = step);
            }
        }
        Vec::new()
    }

    /// Keeps the frame true to the open scene.
    pub fn refresh(&mut self, options: FrameOptions) {
        if let Some(document) =
            self.lab.and_then(|lab| self.documents.get_mut(&lab)).filter(|document| !document.runs.is_fresh(options))
        {
            let document = Rc::make_mut(document);
            document.runs.refresh(&document.work, options);
        }
    }

    pub fn go_home(&mut self) {
        self.lab = None;
    }

    /// A lesson that is being written comes along, so that its stops can be in any lab.
    pub fn enter(&mut self, lab: LabId) {
        self.lab = Some(lab);
        self.history.end_burst();
        let document = self.documents.entry(lab).or_insert_with(|| Rc::new(Document::new(first_example(lab))));
        if document.scene().activity != Activity::Exploring && self.writing().is_some() {
            self.shared_scene().into_iter().for_each(|scene| self.open(scene));
        }
    }

    pub fn open(&mut self, scene: Scene) {
        self.lab = Some(scene.lab);
        if self.document().is_some() {
            self.change(Change::Scene(scene.into()));
        } else {
            let scene = self.lesson.take_from(scene);
            self.documents.insert(scene.lab, Rc::new(Document::new(scene)));
        }
    }

    /// Undo leads back to the lab that was open before.
    pub fn open_file(&mut self, scene: Scene, file: Option<OpenFile>) {
        let from = self.lab.unwrap_or(scene.lab);
        self.enter(scene.lab);
        self.visit += 1;
        self.record(&Change::Scene(scene.into()), from, |work| work.file = file);
    }

    /// Changes which input the open file gives, and opens that.
    pub fn revise_file(&mut self, revise: impl FnOnce(&mut OpenFile)) {
        let file = self.document().and_then(|document| document.work.file.clone());
        if let Some((mut file, present)) = file.zip(self.shared_scene()) {
            revise(&mut file);
            let scene = Scene {
                step: self.document().map_or(0, |open| open.scene().step),
                ..with_new_input(&present, &file.scene())
            };
            self.record(&Change::Scene(scene.into()), present.lab, |work| work.file = Some(file));
        }
    }

    /// For what Undo does not take back.
    pub fn with_file(&mut self, change: impl FnOnce(&mut Option<OpenFile>)) {
        self.with_document(|document| change(&mut document.work.file));
    }

    /// For what Undo does not take back.
    pub fn with_document(&mut self, change: impl FnOnce(&mut Document)) {
        if let Some(document) = self.lab.and_then(|lab| self.documents.get_mut(&lab)).map(Rc::make_mut) {
            change(document);
            document.runs.mark_stale();
        }
    }

    fn change(&mut self, change: Change) {
        let Some(scene) = self.document().map(Document::scene).filter(|scene| is_allowed(&change, scene)) else {
            return;
        };
        let (lab, replaces_input) = (scene.lab, matches!(change, Change::Example(_) | Change::Input(_)));
        self.visit += u32::from(replaces_input);
        self.record(&change, lab, |work| _ = work.file.take_if(|_| replaces_input));
    }

    /// Makes a change, and then `finish`, as one entry of the history. Undoing it leads to the lab `from`.
    fn record(&mut self, change: &Change, from: LabId, finish: impl FnOnce(&mut Work)) {
        let Some(document) = self.lab.and_then(|lab| self.documents.get_mut(&lab)).map(Rc::make_mut) else { return };
        document.prepare_for_change();
        let (work, lesson) = (document.work.clone(), self.lesson.clone());
        match change {
            Change::LessonText(text) => self.lesson.markdown = Some(text.as_str().into()),
            Change::Scene(scene) => document.apply(&Change::Scene(self.lesson.take_from(Scene::clone(scene)).into())),
            other => document.apply(other),
        }
        finish(&mut document.work);
        let changed_file = !work.has_file_of(&document.work);
        if document.work.differs_from(&work) || changed_file || lesson != self.lesson {
            let lesson_text = lesson.markdown.filter(|text| Some(text) != self.lesson.markdown.as_ref());
            let was_writing = Some(lesson.is_open).filter(|was_open| *was_open != self.lesson.is_open);
            self.history.record(
                change,
                UndoEntry { offered_in: work.scene.lab, leads_to: from, work, changed_file, lesson_text, was_writing },
            );
        }
    }

    fn travel(&mut self, direction: UndoOrRedo) -> Vec<Action> {
        let Some(entry) = self.lab.and_then(|lab| self.history.take(direction, lab)) else { return Vec::new() };
        let UndoEntry { offered_in, leads_to, work, changed_file, lesson_text, was_writing } = entry;
        let Some(document) = self.documents.get_mut(&work.scene.lab).map(Rc::make_mut) else { return Vec::new() };
        // An exercise or a lesson that comes back ends the writing, which would otherwise hide it.
        let was_writing = if work.scene.activity == Activity::Exploring { was_writing } else { Some(false) };
        let way_back = UndoEntry {
            offered_in: leads_to,
            leads_to: offered_in,
            work: document.exchange(work, changed_file),
            changed_file,
            lesson_text: lesson_text.and_then(|text| self.lesson.markdown.replace(text)),
            was_writing: was_writing.map(|is_open| std::mem::replace(&mut self.lesson.is_open, is_open)),
        };
        self.history.offer_way_back(direction, way_back);
        (leads_to != offered_in).then(|| Navigation::Enter(leads_to).into()).into_iter().collect()
    }
}
