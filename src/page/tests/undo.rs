use super::browser::Browser;
use super::support::{LOG, follow, input, open_file, opened, type_into};
use crate::page::action::{Change, Editing, FileAction, LessonAction, Navigation};
use crate::page::state::State;
use faultline_base::list;
use faultline_scene::Task;

fn begin_writing(state: &mut State) {
    state.apply(Navigation::Visit(state.scene().unwrap().for_writing("one".into()).into()));
}

#[test]
fn undo_in_one_lab_leaves_the_work_in_another_alone() {
    let mut state = opened("#/heap");
    type_into(&mut state, "slots", 6, 1, "9");
    state.apply(follow("#/tenuring".into()));
    assert!(!state.document().unwrap().can_undo());
    type_into(&mut state, "capacity", 0, 0, "7");
    state.apply(follow("#/heap".into()));
    state.apply(Editing::Undo);
    assert_eq!(input(&state).get("slots").at(6), &list!["g", 4.0]);
    state.apply(follow("#/tenuring".into()));
    assert_eq!((input(&state).get("capacity").number(), state.document().unwrap().can_redo()), (Some(7.0), false));
}

#[test]
fn undo_beside_a_lesson_leaves_what_was_written_in_it() {
    let mut state = opened("#/heap");
    type_into(&mut state, "slots", 6, 1, "9");
    begin_writing(&mut state);
    state.apply(follow("#/tenuring".into()));
    state.apply(LessonAction::Type("two".into()));
    state.apply(follow("#/heap".into()));
    state.apply(Editing::Undo);
    assert_eq!(input(&state).get("slots").at(6), &list!["g", 4.0]);
    assert_eq!(state.session.writing().map(|text| &**text), Some("two"));
}

#[test]
fn an_exercise_that_comes_back_is_not_hidden_by_the_lesson_being_written() {
    let mut tab = Browser::at("#/").new_tab("#/heap?task=predict&seed=1&v=2");
    tab.apply(follow("#/heap".into()));
    begin_writing(&mut tab.state);
    tab.store();
    assert_eq!(tab.state.scene().unwrap().open_task(), None);
    tab.go(-2);
    assert_eq!((tab.state.scene().unwrap().open_task(), tab.state.session.writing()), (Some(Task::Predict), None));
    tab.go(2);
    assert_eq!(tab.state.session.writing().map(|text| &**text), Some("one"));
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
    let mut tab = Browser::at("#/heap");
    tab.apply(Change::Text("half a thought :".into()));
    tab.reload();
    let document = tab.state.document().unwrap();
    assert_eq!((document.work.typed_text(), document.can_undo()), (Some("half a thought :"), false));
}
