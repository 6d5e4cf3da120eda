use super::support::fresh_session;
use super::support::{LOG, follow, input, open_file, opened, settle, type_into};
use crate::page::action::{Change, Editing, FileAction, Navigation};
use crate::page::state::State;
use crate::page::workspace::{EditorMode, KeptWork};
use faultline_base::list;
use faultline_scene::Task;
use std::rc::Rc;

fn begin_writing(state: &mut State) {
    state.apply(Navigation::Visit(state.scene().unwrap().for_writing("one".into()).into()));
}

#[test]
fn undo_in_one_lab_leaves_the_work_in_another_alone() {
    let mut state = opened("#/heap");
    type_into(&mut state, "slots", 6, 1, "9");
    state.apply(follow("#/tenuring".into()));
    assert!(!state.workspace.can_undo());
    type_into(&mut state, "capacity", 0, 0, "7");
    state.apply(follow("#/heap".into()));
    state.apply(Editing::Undo);
    assert_eq!(input(&state).get("slots").at(6), &list!["g", 4.0]);
    state.apply(follow("#/tenuring".into()));
    assert_eq!((input(&state).get("capacity").number(), state.workspace.can_redo()), (Some(7.0), false));
}

#[test]
fn undoing_the_start_of_a_lesson_keeps_what_was_written_since() {
    let mut state = opened("#/heap");
    begin_writing(&mut state);
    state.apply(follow("#/tenuring".into()));
    state.apply(Change::LessonText("two".into()));
    state.apply(follow("#/heap".into()));
    state.apply(Editing::Undo);
    assert_eq!((state.workspace.writing(), state.workspace.lesson.markdown.as_deref()), (None, Some("two")));
}

#[test]
fn an_exercise_that_comes_back_is_not_hidden_by_the_lesson_being_written() {
    let mut state = opened("#/heap?task=predict&seed=1&v=2");
    settle(&mut state);
    state.apply(follow("#/tenuring".into()));
    begin_writing(&mut state);
    state.apply(follow("#/heap".into()));
    assert_eq!(state.scene().unwrap().open_task(), None);
    state.apply(Editing::Undo);
    assert_eq!((state.scene().unwrap().open_task(), state.workspace.writing()), (Some(Task::Predict), None));
    state.apply(Editing::Redo);
    assert_eq!(state.workspace.writing().map(|text| &**text), Some("one"));
}

#[test]
fn undoing_an_edit_does_not_bring_a_closed_file_back() {
    let mut state = opened("#/tenuring");
    open_file(&mut state, LOG);
    type_into(&mut state, "capacity", 0, 0, "7");
    state.apply(FileAction::Close);
    state.apply(Editing::Undo);
    assert!(state.file().is_none());
}

#[test]
fn text_that_comes_back_after_a_reload_is_not_undone() {
    let kept = KeptWork {
        editor: EditorMode::Notation,
        text: Some("half a thought :".into()),
        ..KeptWork::of_link("#/heap".into())
    };
    let state = State::new(fresh_session(), Navigation::Return(7, Rc::new(kept)));
    assert_eq!(
        (state.document().unwrap().work.typed_text(), state.workspace.can_undo()),
        (Some("half a thought :"), false)
    );
}
