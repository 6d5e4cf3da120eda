//! The user's work in one tab.
//!
//! The [`Session`] has a [`Document`] for each lab, each page of a lesson and each question, and knows which one is open.
//! It also has the lesson and the sheet that a lecturer is writing. Each of these has its own undo history.
//!
//! *Editing* (`editing.rs`) changes the open document, and is the only thing that writes an answer to the store.
//! *Opening* (`opening.rs`) shows another document, or puts another scene into one. Neither can lose what was typed,
//! because both go through `Document::replace_work`, which moves it to the document's earlier work.

pub mod cells;
mod changes;
mod document;
mod document_id;
pub mod earlier;
mod editing;
mod edits;
mod history;
pub mod lessons;
mod open_file;
mod opening;
mod packed_work;
pub mod paste;
pub mod rescue;
mod runs;
pub mod saved;
pub mod sheet;
mod stored_answers;
mod stored_draft;
mod storing;
mod undo;
mod work;

pub use changes::with_new_input;
pub use document::{Document, EditorMode};
pub use document_id::DocumentId;
pub use history::VisitId;
pub use open_file::OpenFile;
pub use runs::worth_retrying;
pub use saved::SavedWork;
pub use stored_draft::StoredDraft;
pub use undo::UndoOrRedo;
pub use work::LONGEST_TEXT;

use super::downloads::Downloads;
use super::effects::Effect;
use crate::store::{Conflict, Store, Student};
use faultline_scene::examples::opening_scene;
use faultline_scene::stage::FrameOptions;
use faultline_scene::{Activity, LabId, OwnTest, Scene};
use faultline_service::formats::options::ReadOptions;
use history::BrowserHistory;
use saved::SavedSession;
use sheet::SheetDraft;
use std::rc::Rc;
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Session {
    /// The document that is on screen. The home page has none.
    open: Option<DocumentId>,
    /// The documents that have been opened since the page was loaded. The one that was opened last comes last.
    documents: Vec<Rc<Document>>,
    /// The lesson that is being written. It comes along from lab to lab, so no document's scene holds it.
    pub lesson: Option<StoredDraft>,
    pub sheet: SheetDraft,
    pub store: Store,
    /// Set if the store has another version of the open lesson, or of an answer in the open homework.
    pub conflict: Option<Conflict>,
    /// A lab can have a document only once it is among these downloads.
    pub downloads: Downloads,
    history: BrowserHistory,
    /// What the page left in the tab's storage before it was reloaded.
    saved: SavedSession,
    /// The students who have removed their work while this page was open.
    removed: Vec<Student>,
    effects: Vec<Effect>,
}

impl Session {
    pub fn new(saved: SavedSession, store: Store, downloads: Downloads, unused_visit: VisitId) -> Self {
        let sheet = SheetDraft::stored(saved.open_sheet, &store);
        Self { saved, sheet, store, downloads, history: BrowserHistory::counting_from(unused_visit), ..Self::default() }
    }

    /// Hands over the effects that the reducers have asked for since the last call.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        let mut effects = std::mem::take(&mut self.effects);
        effects.extend(self.store.take_edits().into_iter().map(Effect::Store));
        effects
    }

    /// Names the entry of the browser's history that the work on screen belongs to.
    pub fn visit(&self) -> VisitId {
        self.history.current
    }

    pub fn lab(&self) -> Option<LabId> {
        self.open.map(|id| id.lab)
    }

    pub fn document(&self) -> Option<&Document> {
        self.find(self.open?).map(|document| &**document)
    }

    pub fn shared_document(&self) -> Option<Rc<Document>> {
        self.find(self.open?).cloned()
    }

    /// Gives the document in which the user plays with a lab, as opposed to those of its lessons and homework.
    pub fn document_of(&self, lab: LabId) -> Option<&Document> {
        self.find(DocumentId::of_lab(lab)).map(|document| &**document)
    }

    /// Lists the tests that the user has added in a lab.
    pub fn tests_in(&self, lab: LabId) -> Vec<OwnTest> {
        self.document_of(lab).map(|document| document.scene().tests.clone()).unwrap_or_default()
    }

    /// Tells whether opening this scene would take the place of other work.
    pub fn has_document_for(&self, scene: &Scene) -> bool {
        self.find(DocumentId::of(scene)).is_some()
    }

    fn find(&self, id: DocumentId) -> Option<&Rc<Document>> {
        self.documents.iter().rfind(|document| document.id == id)
    }

    /// Gives the Markdown of the lesson that is being written.
    pub fn writing(&self) -> Option<&Arc<str>> {
        self.lesson.as_ref().map(StoredDraft::text)
    }

    /// Gives the scene as a link should hold it: at the step that is on screen, and with a lesson that is being written.
    pub fn shared_scene(&self) -> Option<Scene> {
        let scene = self.document()?.shown_scene();
        Some(match self.writing() {
            Some(markdown) => Scene { activity: Activity::Writing { markdown: markdown.clone() }, ..scene },
            None => scene,
        })
    }

    /// Gives the open scene. If that is a lesson or homework with no input on screen, gives the scene of its lab.
    pub fn scene_with_input(&self) -> Scene {
        let lab = self.lab().unwrap_or(LabId::FIRST);
        let open = self.shared_scene().filter(|scene| scene.about().has_input(&scene.input));
        open.or_else(|| self.document_of(lab).map(Document::shown_scene)).unwrap_or_else(|| opening_scene(lab))
    }

    /// Gives the options with which a pasted text or a file is read.
    pub fn read_options(&self) -> ReadOptions {
        let mut conventions = Vec::new();
        for lab in LabId::all() {
            if let Some(document) = self.document().filter(|open| open.id.lab == lab).or(self.document_of(lab)) {
                conventions.push((lab, document.scene().convention()));
            }
        }
        ReadOptions { current: self.shared_scene(), conventions, ..ReadOptions::default() }
    }

    /// Gives the link back to the homework that a student has left, unless homework is on screen.
    pub fn left_homework(&self) -> Option<&Rc<str>> {
        let is_at_homework = self.document().is_some_and(|document| document.scene().homework().is_some());
        self.saved.left_homework.as_ref().filter(|_| !is_at_homework)
    }

    /// Runs the open scene again if it has changed, and draws its step.
    pub fn refresh(&mut self, options: FrameOptions) {
        let open = self.documents.iter_mut().rfind(|document| Some(document.id) == self.open);
        if let Some(document) = open.filter(|document| !document.runs.is_fresh(options)) {
            let document = Rc::make_mut(document);
            document.runs.refresh(&document.work, options, &self.downloads);
        }
    }

    /// Changes the open document, if there is one. The tab's storage is told if its earlier work or a field has changed.
    pub fn with_document(&mut self, change: impl FnOnce(&mut Document)) {
        if let Some(document) = self.open_document_mut() {
            change(document);
            self.note_change();
        }
    }

    fn open_document_mut(&mut self) -> Option<&mut Document> {
        self.documents.iter_mut().rfind(|document| Some(document.id) == self.open).map(Rc::make_mut)
    }

    fn note_change(&mut self) {
        let Some(document) = self.open_document_mut() else { return };
        document.runs.mark_stale();
        if std::mem::take(&mut document.needs_saving) {
            let effect = saved::effect_for(document, true);
            self.effects.push(effect);
        }
    }
}
