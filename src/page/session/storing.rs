//! Keeps the work on screen in step with the store, which other tabs write to as well.

use super::Session;
use super::stored_draft::StoredDraft;
use crate::page::action::{Action, SheetAction, StoreAction};
use crate::page::answers::Answers;
use crate::page::effects::{Effect, TabKey};
use crate::store::{Conflict, Key, Student};

impl Session {
    /// Takes over each newer state that the store has of the open sheet, lesson and homework, and looks for conflicts.
    /// Gives the action that shows the open question anew, if its answer has changed.
    pub fn follow_store(&mut self, answers: &Answers) -> Option<Action> {
        let open_sheet = self.sheet.key();
        self.sheet.follow(&self.store);
        self.note_open_sheet(open_sheet);
        self.conflict = None;
        if let Some(lesson) = &mut self.lesson {
            lesson.follow(&self.store);
            self.conflict = lesson.conflict(&self.store);
        }
        self.follow_stored_answers(answers)
    }

    pub fn reduce_sheet(&mut self, action: SheetAction) {
        let open_sheet = self.sheet.key();
        self.sheet.reduce(action, &mut self.store);
        self.note_open_sheet(open_sheet);
    }

    fn note_open_sheet(&mut self, before: Option<Key>) {
        if self.sheet.key() != before {
            self.effects.push(Effect::KeepInTab(TabKey::OpenSheet, self.sheet.key().map(Key::spelling)));
        }
    }

    /// Tells whether a student has removed their work on this sheet while this page was open.
    pub fn has_removed_work_on(&self, sheet: &str) -> bool {
        self.removed.iter().any(|student| student.has_the_sheet_of(Student::new(sheet, "")))
    }

    pub fn reduce_store(&mut self, action: StoreAction, answers: &Answers) -> Option<Action> {
        match action {
            StoreAction::Changed => {}
            StoreAction::Keep(Conflict { key, shown }) => self.store.choose(key, &shown),
            StoreAction::ShowOther(Conflict { key, shown }) => {
                self.store.keep(key, &shown);
                let other =
                    self.store.get(key).and_then(|record| record.other_than(&shown)).unwrap_or(&shown).to_string();
                match key {
                    Key::Answer(_, question) => return self.show_answer(question, &other, answers),
                    Key::Sheet(_) => self.sheet.show(key, &other),
                    Key::Lesson(_) => self.lesson = Some(StoredDraft::new(key, other.into(), true)),
                    Key::Name(_) | Key::HandIn(_) => {}
                }
            }
            StoreAction::RemoveLesson(key) => self.store.remove(key),
            StoreAction::RemoveWork(student) => {
                let keys: Vec<Key> = self.store.records().map(|(key, _)| key).collect();
                for key in keys.into_iter().filter(|key| key.student() == Some(student)) {
                    self.store.remove(key);
                }
                return Some(StoreAction::WorkRemoved(student).into());
            }
            StoreAction::WorkRemoved(student) => return self.forget_work_of(student),
        }
        None
    }
}
