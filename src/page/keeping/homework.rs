//! Keeps the open homework and the student's stored answers in step.

use crate::page::action::{Action, Navigation};
use crate::page::answers::Answers;
use crate::page::homework::{posed, resumed, with_the_open_answer};
use crate::page::workspace::Workspace;
use crate::store::students::{hand_in_of, save_all};
use crate::store::{Conflict, Key, Store, Student};
use faultline_scene::{Activity, Scene};
use faultline_service::classroom::sheet::links;

/// The answer to the question on screen, as the store would hold it.
pub struct OpenAnswer {
    key: Key,
    link: String,
}

impl OpenAnswer {
    /// None unless a student is working on a question. What is changed after handing in is no answer.
    pub fn of(scene: &Scene, answers: &Answers) -> Option<Self> {
        scene.open_task()?;
        let homework = with_the_open_answer(scene, answers)?;
        let question = homework.question?;
        let link = homework.answer_to(question).unwrap_or_default().into();
        Some(Self { key: Key::Answer(Student::of(&homework)?, question), link })
    }
}

pub fn save_edit(before: &OpenAnswer, scene: &Scene, answers: &Answers, store: &mut Store) {
    let (Some(after), Some(homework)) = (OpenAnswer::of(scene, answers), scene.homework()) else { return };
    if after.key == before.key && after.link != before.link {
        save_all(homework, homework.question, store);
        store.save(after.key, &before.link, &after.link);
    }
}

/// Takes over each answer of which the store has a newer state, and the hand-in if another tab has made one.
/// Gives the first conflict, and the action that redraws the open question if its answer has changed.
pub fn follow(workspace: &mut Workspace, answers: &Answers, store: &Store) -> (Option<Conflict>, Option<Action>) {
    let Some(scene) = workspace.document().map(|document| document.scene().clone()) else { return (None, None) };
    let homework = with_the_open_answer(&scene, answers).filter(|homework| !homework.is_handed_in);
    let Some((student, mut homework)) = homework.and_then(|homework| Some((Student::of(&homework)?, homework))) else {
        return (None, None);
    };
    // Until the worker has posed the open question, its starting state cannot be told from an answer.
    let is_posing = scene.open_task().is_some() && posed(&scene, answers).is_none();
    let mut conflict = None;
    for (key, record) in store.records() {
        let Key::Answer(owner, question) = key else { continue };
        let is_open = homework.question == Some(question);
        if owner != student || (is_open && is_posing) {
            continue;
        }
        if let Some(newer) = record.newer_than(homework.answer_to(question).unwrap_or_default()) {
            if let Some(turn) = show(workspace, answers, question, newer) {
                return (None, Some(turn));
            }
            homework.set_answer(question, newer);
        }
        if conflict.is_none() || is_open {
            conflict = Conflict::find(store, key, homework.answer_to(question).unwrap_or_default()).or(conflict);
        }
    }
    let hand_in =
        hand_in_of(student, store).filter(|hand_in| conflict.is_none() && hand_in.has_the_answers_of(&homework));
    let front_page = hand_in.map(|hand_in| Scene { embed: scene.embed, ..links::front_page(scene.lab, hand_in) });
    (conflict, front_page.map(|scene| Navigation::Turn(scene.into()).into()))
}

/// Puts another answer to a question into the open homework. If that question is on screen, it has to be opened anew,
/// by the action that this gives. Otherwise what the student is typing there stays as it is.
pub fn show(workspace: &mut Workspace, answers: &Answers, question: usize, link: &str) -> Option<Action> {
    let scene = workspace.document()?.scene();
    let mut homework = scene.homework()?.clone();
    homework.set_answer(question, link);
    let is_on_screen = homework.question == Some(question) && scene.open_task().is_some();
    let changed = Scene { activity: Activity::Homework(homework), ..scene.clone() };
    if is_on_screen {
        let reopened = resumed(&changed, answers)?;
        let link_of = |scene: &Scene| OpenAnswer::of(scene, answers).map(|answer| answer.link);
        if link_of(&reopened) != link_of(&changed) {
            return Some(Navigation::Turn(reopened.into()).into());
        }
    }
    if changed.activity != scene.activity {
        workspace.with_document(|document| document.work.scene.activity = changed.activity);
    }
    None
}

/// Takes a student's work out of this tab. If it was on screen, this gives the action that opens the sheet afresh.
pub fn forget(workspace: &mut Workspace, student: Student) -> Option<Action> {
    let open = workspace.document().and_then(|document| Student::of(document.scene().homework()?));
    workspace.forget_work_of(student);
    let front_page = workspace.document().filter(|_| open == Some(student))?.scene().clone();
    Some(Navigation::Turn(front_page.into()).into())
}
