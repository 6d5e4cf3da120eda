//! Showing another document, and putting another scene into one. Nothing here writes to the store.

use super::history::{LeftVisit, VisitId};
use super::open_file::OpenFile;
use super::runs::Runs;
use super::saved::{self, SavedWork};
use super::work::Work;
use super::{DocumentId, Session, lessons};
use crate::page::effects::{Effect, TabKey};
use crate::store::{Key, Student};
use faultline_scene::examples::opening_scene;
use faultline_scene::{Activity, Homework, LabId, Scene, link};
use faultline_service::classroom::tasks::answer;
use std::rc::Rc;

impl Session {
    /// Starts a new entry of the browser's history, so that Back leads to what is on screen now.
    pub fn begin_visit(&mut self) {
        self.history.go(None, self.left_visit());
    }

    /// Shows what was on screen in an earlier entry. Returns false if this page has not seen that entry.
    pub fn return_to(&mut self, visit: VisitId) -> bool {
        let Some(left) = self.history.go(Some(visit), self.left_visit()) else { return false };
        // Back does not take away what has been written since in the same lesson.
        if self.lesson.as_ref().map(|lesson| lesson.key) != left.lesson.as_ref().map(|lesson| lesson.key) {
            self.lesson = left.lesson.clone();
        }
        self.show_or_create(left.document.id, left.document.work.clone());
        self.with_document(|document| document.go_back_to(&left.document));
        true
    }

    fn left_visit(&self) -> Option<LeftVisit> {
        Some(LeftVisit { document: self.document()?.without_runs(), lesson: self.lesson.clone() })
    }

    pub fn go_home(&mut self) {
        self.leave();
    }

    /// Shows a lab as it was left. A lesson that is being written comes along, so that its pages can be in any lab.
    pub fn enter(&mut self, lab: LabId) {
        if let Some(work) = self.work_for(opening_scene(lab)) {
            self.show_or_create(DocumentId::of_lab(lab), work);
        }
    }

    /// Gives a lab's work from before a reload, if its link is so long that the worker has to read it.
    pub fn long_saved_work(&self, lab: LabId) -> Option<Rc<SavedWork>> {
        let (_, saved) = self.saved.labs.iter().find(|(own, _)| *own == lab)?;
        (self.document_of(lab).is_none() && link::is_long(&saved.link)).then(|| saved.clone())
    }

    /// Shows a document that has been open before, as it was left.
    pub fn show(&mut self, id: DocumentId) {
        if let Some(work) = self.find(id).map(|document| document.work.clone()) {
            self.show_or_create(id, work);
        }
    }

    /// Puts a scene into its document, and shows that.
    pub fn open(&mut self, scene: Scene) {
        let was_writing = self.writing().cloned();
        let Some(work) = self.take_in(scene) else { return };
        // Starting or ending a lesson beside the open scene is no change to that scene.
        let is_only_about_the_lesson = self.writing() != was_writing.as_ref()
            && self.document().is_some_and(|open| open.scene().rewound() == work.scene.rewound());
        if !is_only_about_the_lesson {
            self.show_or_create(DocumentId::of(&work.scene), work.clone());
            self.with_document(|document| document.open(work, None));
        }
    }

    /// Shows the document that a file for this lab is opened in, unless the file brings a lesson or homework of its own.
    /// Gives the document that was open, for `open_file`.
    pub fn prepare_for_file(&mut self, lab: LabId) -> Option<DocumentId> {
        let came_from = self.open;
        if self.document().is_none_or(|open| open.id.lab != lab || open.scene().awaits_input()) {
            self.enter(lab);
        }
        came_from
    }

    /// Opens a scene that was read from a file. Undo leads back to the document `came_from`.
    pub fn open_file(&mut self, scene: Scene, file: OpenFile, came_from: Option<DocumentId>) {
        let Some(mut work) = self.take_in(scene) else { return };
        work.is_input_own = work.program().is_some();
        work.file = Some(file);
        let id = DocumentId::of(&work.scene);
        self.show_or_create(id, work.clone());
        self.with_document(|document| document.open(work, came_from.filter(|from| *from != id)));
    }

    /// Takes a file of code as the answer to the open question. Unlike other files, this is an edit.
    pub fn answer_with_file(&mut self, scene: Scene, file: OpenFile) {
        let Some(mut work) = self.take_in(scene) else { return };
        work.is_input_own = work.program().is_some();
        work.file = Some(file);
        self.edit(&mut |document| document.open(work.clone(), None));
    }

    /// Shows the work of an entry of the browser's history from before a reload.
    pub fn restore(&mut self, scene: Scene, saved: &SavedWork) {
        let Some(work) = self.take_in(scene).map(|work| saved.fill_in(work)) else { return };
        self.show_or_create(DocumentId::of(&work.scene), work.clone());
        self.with_document(|document| {
            document.start_over(work);
            saved.restore_document(document);
        });
    }

    /// Turns to a page of a lesson or of homework, and shows it as it was left. The scene supplies the step. It also
    /// takes the place of the page's work if it has another answer, which then comes from another tab or link.
    pub fn turn_to(&mut self, scene: Scene) {
        let Some(work) = self.work_for(scene) else { return };
        self.show_or_create(DocumentId::of(&work.scene), work.clone());
        self.with_document(|document| {
            if have_the_same_answer(document.scene(), &work.scene) {
                document.work.scene.step = work.scene.step;
                document.work.scene.embed = work.scene.embed;
                document.set_activity(work.scene.activity);
            } else {
                document.start_over(work);
            }
        });
    }

    /// Returns None if the scene's lab has not been fetched.
    fn work_for(&self, scene: Scene) -> Option<Work> {
        Some(Work::new(self.downloads.lab(scene.lab)?, scene))
    }

    /// Makes the work for a scene that comes from outside. If the scene has a lesson that is being written, the session
    /// takes that over. Any other scene ends the writing.
    fn take_in(&mut self, mut scene: Scene) -> Option<Work> {
        if let Activity::Writing { markdown } = &scene.activity {
            if self.writing() != Some(markdown) {
                self.lesson = Some(lessons::draft_of(markdown.clone(), &mut self.store));
            }
            scene.activity = Activity::Exploring;
        } else {
            self.lesson = None;
        }
        let mut work = self.work_for(scene)?;
        work.is_code_own = work.scene.code.is_own();
        Some(work)
    }

    /// Makes a document the open one. If it is new, it gets what it had before a reload, or else the work `start`.
    fn show_or_create(&mut self, id: DocumentId, start: Work) {
        if self.open == Some(id) {
            return;
        }
        self.leave();
        if !id.is_a_lab() {
            self.lesson = None;
        }
        let document = match self.documents.iter().position(|document| document.id == id) {
            Some(index) => self.documents.remove(index),
            None => Rc::new(self.saved.take_document(id, start)),
        };
        self.documents.push(document);
        self.open = Some(id);
        self.with_document(|document| document.needs_saving = id.is_a_lab());
    }

    /// Saves the open document in the tab's storage, and then shows none.
    fn leave(&mut self) {
        let Some(document) = self.open_document_mut() else { return };
        document.end_undo_step();
        let saving = saved::effect_for(document, false);
        let homework = document.homework();
        let lab = document.id.lab;
        if !document.id.is_a_lab() {
            // There may be hundreds of pages and questions, so they do not keep their runs.
            document.work.scene = document.shown_scene();
            document.runs = Runs::default();
        }
        self.effects.push(saving);
        if let Some(homework) = homework.filter(|homework| self.is_worth_going_back_to(homework)) {
            // The link has no input, so following it turns to the question as it was left.
            let link = link::write(&Scene::awaiting(lab, Activity::Homework(Homework { task: None, ..homework })));
            self.saved.left_homework = Some(link.as_str().into());
            self.effects.push(Effect::KeepInTab(TabKey::LeftHomework, Some(link)));
        }
        self.open = None;
    }

    /// A hand-in that a lecturer has only looked at is not the homework of this tab's user.
    fn is_worth_going_back_to(&self, homework: &Homework) -> bool {
        match Student::of(homework) {
            Some(student) => !homework.is_handed_in || self.store.get(Key::Name(student)).is_some(),
            None => !homework.answers.is_empty(),
        }
    }

    /// Gives the documents of the open homework to the student whose name they are now under.
    pub fn rename_student(&mut self, renamed: &Homework) {
        let Some(old) = self.document().and_then(|document| document.scene().homework()).map(DocumentId::student_of)
        else {
            return;
        };
        let new = DocumentId::student_of(renamed);
        let taken: Vec<DocumentId> = self.documents.iter().map(|document| document.id).collect();
        for document in &mut self.documents {
            let id = document.id.with_student(new);
            if document.id.belongs_to(old) && !taken.contains(&id) {
                self.effects.push(Effect::KeepInTab(TabKey::Document(document.id.spelling()), None));
                if self.open == Some(document.id) {
                    self.open = Some(id);
                }
                let document = Rc::make_mut(document);
                document.id = id;
                let question =
                    document.scene().homework().map(|own| Homework { student: renamed.student.clone(), ..own.clone() });
                document.set_activity(question.map_or(Activity::Exploring, Activity::Homework));
                self.effects.push(saved::effect_for(document, false));
            }
        }
    }
}

/// Pages that hold no answer, such as those of a lesson, count as having the same one.
pub(super) fn have_the_same_answer(one: &Scene, other: &Scene) -> bool {
    let answer_in = |scene: &Scene| Some(link::write(&answer::alone(scene.homework()?.task?, scene)));
    answer_in(one) == answer_in(other)
}
