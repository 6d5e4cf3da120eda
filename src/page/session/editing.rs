//! The reducer of edits: to the open document, and to the lesson and the sheet that a lecturer is writing.

use super::changes::is_allowed;
use super::document::{Document, EditorMode};
use super::undo::{Keystroke, Typing};
use super::{Session, UndoOrRedo};
use crate::page::action::{Action, Change, Editing, LessonAction, Navigation, PlayerAction};
use crate::store::students::save_all;
use crate::store::{Key, Student};
use faultline_base::Edit;

impl Session {
    pub fn reduce(&mut self, action: Editing) -> Vec<Action> {
        match action {
            Editing::Change(change) => return self.change(&change),
            Editing::Undo => return self.travel(UndoOrRedo::Undo),
            Editing::Redo => return self.travel(UndoOrRedo::Redo),
            Editing::EndUndoStep => self.with_document(Document::end_undo_step),
            Editing::Field(name, text) => self.with_document(|document| document.type_in_field(name, text)),
            Editing::Seed(seed) => self.with_document(|document| document.seed = seed),
            Editing::SwitchEditor(editor) => self.with_document(|document| {
                document.end_undo_step();
                if matches!(editor, EditorMode::Text | EditorMode::Table) && document.work.fits_the_table() {
                    document.chosen_editor = Some(editor);
                }
            }),
            Editing::Seek(step) => self.with_document(|document| {
                document.end_undo_step();
                document.work.scene.step = step;
            }),
        }
        Vec::new()
    }

    fn change(&mut self, change: &Change) -> Vec<Action> {
        let Some(document) = self.document().filter(|document| is_allowed(change, document.scene())) else {
            return Vec::new();
        };
        // A new operation begins at the step where the run has ended so far.
        let start = document.current_frame().map_or(0, |frame| frame.summary.first_end);
        if change.replaces_input() {
            self.begin_visit();
        }
        self.edit(&mut |document| document.change(change));
        match change {
            Change::Edit(Edit::Perform(_)) => vec![Editing::Seek(start).into(), PlayerAction::Play.into()],
            _ => Vec::new(),
        }
    }

    fn travel(&mut self, direction: UndoOrRedo) -> Vec<Action> {
        let mut came_from = None;
        self.edit(&mut |document| came_from = document.travel(direction));
        match came_from {
            Some(id) => vec![Navigation::Show(id).into()],
            None => Vec::new(),
        }
    }

    /// Edits the open document. If that changes a student's answer, the answer is stored.
    pub(super) fn edit(&mut self, edit: &mut dyn FnMut(&mut Document)) {
        let before = self.document().and_then(|document| document.answer.clone());
        self.with_document(edit);
        let Some(document) = self.shared_document() else { return };
        if let (Some(before), Some(after), Some(homework)) = (before, &document.answer, document.scene().homework())
            && let (Some(student), Some(question)) = (Student::of(homework), homework.question)
            && before != *after
        {
            save_all(homework, Some(question), &mut self.store);
            self.store.save(Key::Answer(student, question), &before, after);
        }
    }

    pub fn reduce_lesson(&mut self, action: LessonAction) {
        let Some(lesson) = &mut self.lesson else { return };
        match action {
            LessonAction::Type(text) => {
                let typing = Typing::Text(Keystroke::between(lesson.text(), &text));
                lesson.edit(&text, Some(typing), &mut self.store);
            }
            LessonAction::Travel(direction) => lesson.travel(direction, &mut self.store),
        }
    }
}
