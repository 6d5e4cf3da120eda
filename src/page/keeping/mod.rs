//! Keeps the work on screen and the store in step. An edit is saved at once, and nothing else ever writes. After
//! anything has been opened, or another tab has saved, the work on screen follows the store if that has a newer state of it.

pub mod homework;
pub mod lesson;
pub mod rescue;

use super::action::{Action, Editing, FileAction, StoreAction};
use super::answers::Answers;
use super::own_sheet::OwnSheet;
use super::workspace::Workspace;
use crate::store::{Conflict, Key, Store, Student};
use faultline_scene::Activity;
use homework::OpenAnswer;
use lesson::KeptLesson;

#[derive(Clone, Default)]
pub struct Keeping {
    pub store: Store,
    /// The conflict in the open homework or lesson. That of the open question comes before those of the others.
    pub conflict: Option<Conflict>,
    /// The students who have removed their work while this page was open. The tab's history must forget it too.
    pub removed: Vec<Student>,
    lesson: KeptLesson,
}

impl Keeping {
    pub fn new(store: Store) -> Self {
        Self { store, ..Self::default() }
    }

    /// Whether a student has removed their work on this sheet while this page was open.
    pub fn has_removed_work_on(&self, sheet: &str) -> bool {
        self.removed.iter().any(|student| student.has_the_sheet_of(Student::new(sheet, "")))
    }

    /// The open answer, if the action that is about to be reduced may edit it.
    pub fn before(action: &Action, workspace: &Workspace, answers: &Answers) -> Option<OpenAnswer> {
        let may_edit = match action {
            Action::Editing(editing) => matches!(editing, Editing::Change(_) | Editing::Undo | Editing::Redo),
            Action::File(file) => matches!(file, FileAction::Opened(_) | FileAction::ShowPart(_)),
            _ => false,
        };
        OpenAnswer::of(workspace.document().filter(|_| may_edit)?.scene(), answers)
    }

    /// Saves what an action has edited. `before` is what `Keeping::before` gave for it.
    pub fn save_edits(&mut self, before: Option<OpenAnswer>, is_file: bool, workspace: &Workspace, answers: &Answers) {
        self.lesson.save_edit(&workspace.lesson, &mut self.store);
        let (Some(before), Some(document)) = (before, workspace.document()) else { return };
        // A file of code is an answer, but a file that holds homework has only been opened.
        let is_code = document.work.file.as_ref().is_some_and(|file| file.scene().activity == Activity::Exploring);
        if !is_file || is_code {
            homework::save_edit(&before, document.scene(), answers, &mut self.store);
        }
    }

    /// Brings the open homework and lesson up to date with the store.
    pub fn follow(&mut self, workspace: &mut Workspace, answers: &Answers) -> Option<Action> {
        let of_the_lesson = self.lesson.follow(workspace, &self.store);
        let (of_the_homework, turn) = homework::follow(workspace, answers, &self.store);
        self.conflict = of_the_homework.or(of_the_lesson);
        turn
    }

    pub fn reduce(
        &mut self,
        action: StoreAction,
        workspace: &mut Workspace,
        own_sheet: &mut OwnSheet,
        answers: &Answers,
    ) -> Vec<Action> {
        match action {
            StoreAction::Changed => {}
            StoreAction::Keep(Conflict { key, shown }) => self.store.choose(key, &shown),
            StoreAction::ShowOther(Conflict { key, shown }) => {
                self.store.keep(key, &shown);
                let other = self.store.get(key).and_then(|record| record.other_than(&shown)).unwrap_or(&shown);
                match key {
                    Key::Answer(_, question) => {
                        return homework::show(workspace, answers, question, other).into_iter().collect();
                    }
                    Key::Sheet(_) => own_sheet.show(key, other),
                    Key::Lesson(_) => self.lesson.show(workspace, other),
                    Key::Name(_) | Key::HandIn(_) => {}
                }
            }
            StoreAction::RemoveLesson(key) => self.store.remove(key),
            StoreAction::RemoveWork(student) => {
                let keys: Vec<Key> = self.store.records().map(|(key, _)| key).collect();
                for key in keys.into_iter().filter(|key| key.student() == Some(student)) {
                    self.store.remove(key);
                }
                return vec![StoreAction::WorkRemoved(student).into()];
            }
            StoreAction::WorkRemoved(student) => {
                self.removed.push(student);
                return homework::forget(workspace, student).into_iter().collect();
            }
        }
        Vec::new()
    }
}
