//! `Workspace`, which has the documents of all labs, and is their reducer.

use super::changes::is_allowed;
use super::document::Document;
use super::open_file::OpenFile;
use super::own_lesson::OwnLesson;
use super::runs::Runs;
use super::undo::{UndoEntry, UndoHistory, UndoOrRedo};
use super::visits::{KeptWork, LeftWork, VisitId, Visits, without_work_of};
use super::work::Work;
use crate::page::action::{Action, Change, Editing, Navigation, PlayerAction};
use crate::page::downloads::Downloads;
use crate::store::Student;
use faultline_base::Edit;
use faultline_scene::LabId;
use faultline_scene::examples::first_example;
use faultline_scene::stage::FrameOptions;
use faultline_scene::{Activity, Scene};
use faultline_service::formats::options::ReadOptions;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Workspace {
    /// None on the home page.
    lab: Option<LabId>,
    /// Of the labs that have been opened.
    documents: HashMap<LabId, Rc<Document>>,
    pub lesson: OwnLesson,
    /// A lab can have a document only once it is among these.
    pub downloads: Downloads,
    history: UndoHistory,
    visits: Visits,
    /// From before a reload, for the labs that have not been opened since.
    kept: HashMap<LabId, Rc<KeptWork>>,
}

impl Workspace {
    pub fn new(unused_visit: VisitId, kept: HashMap<LabId, Rc<KeptWork>>, downloads: Downloads) -> Self {
        Self { visits: Visits::counting_from(unused_visit), kept, downloads, ..Self::default() }
    }

    /// The entry of the browser's history that the work on screen belongs to.
    pub fn visit(&self) -> VisitId {
        self.visits.current
    }

    pub fn kept_from_before(&self, lab: LabId) -> Option<Rc<KeptWork>> {
        self.kept.get(&lab).cloned()
    }

    pub fn lab(&self) -> Option<LabId> {
        self.lab
    }

    pub fn document(&self) -> Option<&Document> {
        self.document_of(self.lab?)
    }

    pub fn shared_document(&self) -> Option<Rc<Document>> {
        self.documents.get(&self.lab?).cloned()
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

    /// What a pasted text or a file is read with.
    pub fn read_options(&self) -> ReadOptions {
        let convention = |lab| Some((lab, self.document_of(lab)?.scene().convention()));
        let conventions = LabId::all().filter_map(convention).collect();
        ReadOptions { current: self.shared_scene(), conventions, ..ReadOptions::default() }
    }

    pub fn can_undo(&self) -> bool {
        // Undo takes back a student's edits, and never the homework itself.
        let stays = |lab| !self.is_at_homework() || self.history.undoes_homework(lab);
        self.lab.is_some_and(|lab| self.history.offers(UndoOrRedo::Undo, lab) && stays(lab))
    }

    /// The lab in which a student has left their homework, while they are somewhere else.
    pub fn left_homework(&self) -> Option<LabId> {
        let has_it =
            |lab: &LabId| self.document_of(*lab).and_then(|open| open.scene().homework()?.student.as_ref()).is_some();
        LabId::all().find(has_it).filter(|_| !self.is_at_homework())
    }

    fn is_at_homework(&self) -> bool {
        self.document().is_some_and(|document| document.scene().homework().is_some())
    }

    pub fn can_redo(&self) -> bool {
        self.lab.is_some_and(|lab| self.history.offers(UndoOrRedo::Redo, lab))
    }

    pub fn reduce(&mut self, action: Editing) -> Vec<Action> {
        match action {
            Editing::Change(change) => return self.change(change),
            Editing::Undo if !self.can_undo() => {}
            Editing::Undo => return self.travel(UndoOrRedo::Undo),
            Editing::Redo => return self.travel(UndoOrRedo::Redo),
            Editing::Seed(seed) => self.with_document(|document| document.seed = seed),
            Editing::SwitchEditor(editor) => {
                self.history.end_burst();
                self.with_document(|document| document.work.switch_editor(editor));
            }
            Editing::Restore(kept) => self.with_document(|document| document.restore(&kept)),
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
            document.runs.refresh(&document.work, options, &self.downloads);
        }
    }

    /// What follows belongs to a new entry of the browser's history, so that Back leaves it again.
    pub fn begin_visit(&mut self) {
        self.visits.go(None, self.left_work());
    }

    /// Puts back the work of an earlier entry, and gives its lab. None if this page has not seen that work.
    pub fn return_to(&mut self, visit: VisitId) -> Option<LabId> {
        let LeftWork { work, lesson } = Rc::unwrap_or_clone(self.visits.go(Some(visit), self.left_work())?);
        // Back does not take away what has been written since in the same lesson.
        let markdown = if lesson.number == self.lesson.number { self.lesson.markdown.clone() } else { lesson.markdown };
        let writing = markdown.filter(|_| lesson.is_open).map(|markdown| Activity::Writing { markdown });
        let scene = Scene { activity: writing.unwrap_or_else(|| work.scene.activity.clone()), ..work.scene.clone() };
        let lab = *self.lab.insert(scene.lab);
        self.record(&Change::Scene(scene.into()), lab, |open| *open = work);
        Some(lab)
    }

    /// Puts in the lesson's text as another tab has left it. Undo would now replace newer work, so it no longer offers to.
    pub fn replace_lesson_text(&mut self, text: Arc<str>) {
        self.lesson.markdown = Some(text);
        self.history.forget_lesson_texts();
    }

    /// Wherever this tab holds a student's work, it gets the sheet's front page in its place.
    pub fn forget_work_of(&mut self, student: Student) {
        self.history.forget_homework();
        self.kept.retain(|_, kept| kept.without_work_of(student).is_none());
        for work in self.visits.left_work_mut() {
            if let Some(front_page) = without_work_of(student, &work.scene) {
                *work = Work::new(work.lab, front_page);
            }
        }
        for document in self.documents.values_mut() {
            if let Some(front_page) = without_work_of(student, document.scene()) {
                *document = Rc::new(Document::new(document.work.lab, front_page));
            }
        }
    }

    /// The open scene or, if that is a lesson or an exercise that has not got its input, the one before it.
    pub fn scene_with_input(&self) -> Scene {
        let (lab, has_input) =
            (self.lab.unwrap_or(LabId::FIRST), |scene: &Scene| scene.about().has_input(&scene.input));
        self.shared_scene()
            .filter(has_input)
            .or_else(|| self.history.latest_scene(lab))
            .unwrap_or_else(|| first_example(lab))
    }

    fn left_work(&self) -> Option<LeftWork> {
        self.document().map(|document| LeftWork { work: document.work.clone(), lesson: self.lesson.clone() })
    }

    fn add_document(&mut self, scene: Scene) {
        let Some(lab) = self.downloads.lab(scene.lab) else { return };
        let mut document = Document::new(lab, scene);
        let kept_code = self.kept.remove(&document.scene().lab).and_then(|kept| kept.own_code.clone());
        document.work.own_code = document.work.own_code.or(kept_code);
        self.documents.insert(document.scene().lab, Rc::new(document));
    }

    pub fn go_home(&mut self) {
        self.lab = None;
    }

    /// A lesson that is being written comes along, so that its stops can be in any lab.
    pub fn enter(&mut self, lab: LabId) {
        self.lab = Some(lab);
        self.history.end_burst();
        if self.document().is_none() {
            self.add_document(first_example(lab));
        }
        if self.document().is_some_and(|document| document.scene().activity != Activity::Exploring)
            && self.writing().is_some()
        {
            self.shared_scene().into_iter().for_each(|scene| self.open(scene));
        }
    }

    pub fn open(&mut self, scene: Scene) {
        self.lab = Some(scene.lab);
        if let Some(open) = self.document() {
            let (lab, is_other_input) = (scene.lab, open.scene().input != scene.input);
            self.record(&Change::Scene(scene.into()), lab, |work| _ = work.file.take_if(|_| is_other_input));
        } else {
            let scene = self.lesson.take_from(scene);
            self.add_document(scene);
        }
    }

    /// Opens another page of the open homework. A lab that this leaves gets back the work that it had before, since an
    /// older state of the homework there would lack the newer answers.
    pub fn turn(&mut self, scene: Scene) {
        self.history.forget_homework();
        if let Some(left) = self.lab.filter(|lab| *lab != scene.lab)
            && let Some(fetched) = self.downloads.lab(left)
        {
            let before = self.history.take(UndoOrRedo::Undo, left).map(|entry| entry.work.restored());
            let document = Document::new(fetched, first_example(left));
            self.documents.insert(left, Rc::new(Document { work: before.unwrap_or(document.work), ..document }));
        }
        self.open(scene);
        self.history.forget_homework();
        self.with_document(|document| document.runs = Runs::default());
    }

    /// Undo leads back to the lab that was open before.
    pub fn open_file(&mut self, scene: Scene, file: Option<OpenFile>) {
        let from = self.lab.unwrap_or(scene.lab);
        self.enter(scene.lab);
        self.record(&Change::Scene(scene.into()), from, |work| work.file = file);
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

    fn change(&mut self, change: Change) -> Vec<Action> {
        let Some(document) = self.document().filter(|document| is_allowed(&change, document.scene())) else {
            return Vec::new();
        };
        let (lab, replaces_input) = (document.scene().lab, change.replaces_input());
        // A new operation begins at the step where the run has ended so far.
        let start = document.current_frame().map_or(0, |frame| frame.summary.first_end);
        if replaces_input {
            self.begin_visit();
        }
        self.record(&change, lab, |work| _ = work.file.take_if(|_| replaces_input));
        match change {
            Change::Edit(Edit::Perform(_)) => vec![Editing::Seek(start).into(), PlayerAction::Play.into()],
            _ => Vec::new(),
        }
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
            let old_text = match change {
                Change::LessonText(_) => lesson.markdown.clone(),
                Change::Python(_) => work.scene.code.python().cloned(),
                _ => work.text.clone(),
            };
            let replaced = lesson.markdown.filter(|text| Some(text) != self.lesson.markdown.as_ref());
            let lesson_text = replaced.map(|text| (lesson.number, text));
            let was_writing = Some(lesson.is_open).filter(|was_open| *was_open != self.lesson.is_open);
            let entry = UndoEntry {
                offered_in: work.scene.lab,
                leads_to: from,
                work: self.history.store(work),
                changed_file,
                lesson_text,
                was_writing,
            };
            self.history.record(change, old_text.as_deref().unwrap_or_default(), entry);
        }
    }

    fn travel(&mut self, direction: UndoOrRedo) -> Vec<Action> {
        let Some(entry) = self.lab.and_then(|lab| self.history.take(direction, lab)) else { return Vec::new() };
        let UndoEntry { offered_in, leads_to, work, changed_file, lesson_text, was_writing } = entry;
        let work = work.restored();
        let Some(document) = self.documents.get_mut(&work.scene.lab).map(Rc::make_mut) else { return Vec::new() };
        // An exercise or a lesson that comes back ends the writing, which would otherwise hide it.
        let was_writing = if work.scene.activity == Activity::Exploring { was_writing } else { Some(false) };
        let way_back = UndoEntry {
            offered_in: leads_to,
            leads_to: offered_in,
            work: self.history.store(document.exchange(work, changed_file)),
            changed_file,
            lesson_text: lesson_text.and_then(|(number, text)| self.lesson.exchange(number, text)),
            was_writing: was_writing.map(|is_open| std::mem::replace(&mut self.lesson.is_open, is_open)),
        };
        self.history.offer_way_back(direction, way_back);
        (leads_to != offered_in).then(|| Navigation::Enter(leads_to).into()).into_iter().collect()
    }
}
