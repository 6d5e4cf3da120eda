//! Keeps the open homework in step with the student's answers in the store.

use super::document::Document;
use super::history::LeftVisit;
use super::opening::have_the_same_answer;
use super::saved::without_work_of;
use super::work::Work;
use super::{DocumentId, Session};
use crate::page::action::{Action, Navigation};
use crate::page::answers::Answers;
use crate::page::effects::{Effect, TabKey};
use crate::page::homework::{posed, resumed};
use crate::store::students::hand_in_of;
use crate::store::{Conflict, Key, Student};
use faultline_scene::{Activity, Homework, Scene, link};
use faultline_service::classroom::sheet::links;
use std::rc::Rc;

impl Document {
    /// Gives the scene's homework, with the answer to this document's question among the others.
    pub fn homework(&self) -> Option<Homework> {
        let mut homework = self.scene().homework()?.clone();
        if let (Some(question), Some(answer)) = (homework.question, &self.answer) {
            homework.set_answer(question, answer);
        }
        Some(homework)
    }
}

impl Session {
    /// Takes over each answer of which the store has a newer state, and the hand-in if another tab has made one. Gives
    /// the action that shows the homework anew, if what is on screen has changed.
    pub(super) fn follow_stored_answers(&mut self, answers: &Answers) -> Option<Action> {
        self.note_start(answers);
        let document = self.shared_document()?;
        let scene = document.scene();
        let mut homework = document.homework().filter(|homework| !homework.is_handed_in)?;
        let student = Student::of(&homework)?;
        // Until the worker has posed the open question, its starting state cannot be told from an answer.
        let is_posing = scene.open_task().is_some() && document.start.is_none();

        let store = self.store.clone();
        for (key, record) in store.records() {
            let Key::Answer(owner, question) = key else { continue };
            let is_open = homework.question == Some(question);
            if owner != student || (is_open && is_posing) {
                continue;
            }
            if let Some(newer) = record.newer_than(homework.answer_to(question).unwrap_or_default()) {
                if let Some(turn) = self.show_answer(question, newer, answers) {
                    return Some(turn);
                }
                homework.set_answer(question, newer);
            }
            // A conflict in the open question comes before those in the others.
            let conflict = Conflict::find(&store, key, homework.answer_to(question).unwrap_or_default());
            if conflict.is_some() && (is_open || self.conflict.is_none()) {
                self.conflict = conflict;
            }
        }
        let hand_in = hand_in_of(student, &store)?;
        if self.conflict.is_some() || !hand_in.has_the_answers_of(&homework) {
            return None;
        }
        Some(Navigation::Turn(Scene { embed: scene.embed, ..links::front_page(scene.lab, hand_in) }.into()).into())
    }

    /// Tells the open question which scene it starts from, as soon as the worker has posed it.
    fn note_start(&mut self, answers: &Answers) {
        let unposed = self.document().filter(|document| document.start.is_none());
        if let Some(posed) = unposed.and_then(|document| posed(document.scene(), answers)) {
            let is_question = self.document().is_some_and(|document| !document.scene().awaits_input());
            if is_question {
                self.with_document(|document| {
                    document.start = Some(Rc::new(posed.start.clone()));
                    document.note_answer();
                });
            }
        }
    }

    /// Puts another answer to a question into the open homework. If that question is on screen with a different answer,
    /// gives the action that shows the new one. Otherwise what the student is typing stays as it is.
    pub(super) fn show_answer(&mut self, question: usize, link: &str, answers: &Answers) -> Option<Action> {
        let scene = self.document()?.scene();
        let mut homework = scene.homework()?.clone();
        homework.set_answer(question, link);
        let is_on_screen = homework.question == Some(question) && scene.open_task().is_some();
        let changed = Scene { activity: Activity::Homework(homework), ..scene.clone() };
        if is_on_screen {
            let reopened = resumed(&changed, answers)?;
            if !have_the_same_answer(&reopened, &changed) {
                return Some(Navigation::Turn(reopened.into()).into());
            }
        }
        if changed.activity != scene.activity {
            self.with_document(|document| document.set_activity(changed.activity));
        }
        None
    }

    /// Takes a student's work out of this tab. If it was on screen, gives the action that opens the sheet afresh.
    pub(super) fn forget_work_of(&mut self, student: Student) -> Option<Action> {
        self.removed.push(student);
        let front_page = self.document().and_then(|document| without_work_of(student, document.scene()));
        if front_page.is_some() {
            self.open = None;
        }
        self.documents.retain(|document| !document.id.belongs_to(student));
        self.saved.documents.retain(|(name, _)| !name.starts_with(&DocumentId::prefix_of(student)));
        for (_, left) in &mut self.history.left {
            if let Some(blank) = without_work_of(student, left.document.scene()) {
                let document = Document::new(DocumentId::of(&blank), Work::new(left.document.work.lab, blank));
                *left = Rc::new(LeftVisit { document, lesson: None });
            }
        }
        let is_theirs =
            |link: &mut Rc<str>| link::read(link).is_ok_and(|left| without_work_of(student, &left).is_some());
        if self.saved.left_homework.take_if(is_theirs).is_some() {
            self.effects.push(Effect::KeepInTab(TabKey::LeftHomework, None));
        }
        self.effects.push(Effect::ForgetInTab(student));
        front_page.map(|scene| Navigation::Turn(scene.into()).into())
    }
}
