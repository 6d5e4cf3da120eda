//! An exercise is done, stored and marked as a sheet with one question.

use super::browser::Browser;
use super::support::{finished, input, opened, settle};
use crate::page::action::{Action, Change, HomeworkAction, Job, MarkingAction};
use crate::page::homework::check_request;
use faultline_base::Value;
use faultline_scene::link;
use faultline_service::classroom::sheet::links::hand_in_link;

const REPAIR: &str = "#/regions?task=repair&seed=3&v=2";

fn visit(fragment: &str) -> Browser {
    let mut browser = Browser::at(fragment);
    settle(&mut browser.state);
    browser
}

/// The page is reloaded after the action, so that whatever its address fails to hold is lost.
fn act(browser: &mut Browser, action: impl Into<Action>) {
    browser.apply(action);
    settle(&mut browser.state);
    browser.store();
    browser.reload();
    settle(&mut browser.state);
}

fn hand_in(browser: &mut Browser) -> Value {
    act(browser, HomeworkAction::HandIn);
    row_of(&hand_in_link(browser.state.scene().unwrap()).unwrap())
}

fn row_of(link: &str) -> Value {
    Value::from_json(&faultline::mark(link).unwrap()).get("rows").at(0).clone()
}

fn score(row: &Value) -> Option<f64> {
    row.get("score").number()
}

#[test]
fn an_exercise_with_a_seed_is_answered_first_and_signed_afterwards() {
    let mut browser = visit(REPAIR);
    act(&mut browser, Change::Condition("again", "grew".into()));
    browser.apply(HomeworkAction::Check);
    browser.apply(finished(&browser.state, &[]));
    let request = check_request(browser.state.scene().unwrap()).unwrap();
    assert!(browser.state.jobs.answers.grade(&request).unwrap().unwrap().is_right());

    act(&mut browser, HomeworkAction::Turn(None));
    act(&mut browser, HomeworkAction::Name("Student 1".into()));
    assert!(browser.state.scene().unwrap().awaits_input());
    let row = hand_in(&mut browser);
    assert_eq!(
        (score(&row), row.get("name").text(), row.get("seed").text()),
        (Some(1.0), Some("Student 1"), Some("3"))
    );
}

#[test]
fn an_exercise_that_is_handed_in_untouched_earns_nothing() {
    for task in ["predict", "break", "repair"] {
        let mut browser = visit(&format!("#/heap?task={task}&seed=3&name=A&v=2"));
        act(&mut browser, HomeworkAction::Turn(None));
        assert_eq!(score(&hand_in(&mut browser)), Some(0.0), "{task}");
        act(&mut browser, HomeworkAction::Turn(Some(1)));
        assert_eq!(score(&row_of(&link::write(browser.state.scene().unwrap()))), Some(0.0), "{task}");
    }
}

#[test]
fn without_a_seed_the_name_decides_the_question_and_finds_the_stored_answer() {
    let class_link = "#/regions?task=repair&v=2";
    let mut browser = visit(class_link);
    assert!(browser.state.scene().unwrap().awaits_input());
    act(&mut browser, HomeworkAction::Name("Student 1".into()));
    assert_eq!(input(&browser.state), input(&visit("#/regions?task=repair&seed=student1&v=2").state));
    act(&mut browser, Change::Condition("again", "grew".into()));

    act(&mut browser, crate::page::action::Navigation::Follow(class_link.into()));
    act(&mut browser, HomeworkAction::Name("student 1".into()));
    let row = hand_in(&mut browser);
    assert_eq!((score(&row), row.get("seed").text()), (Some(1.0), Some("Student 1")));
}

#[test]
fn an_exercise_keeps_its_convention_even_if_the_student_leaves_it_after_handing_in() {
    let mut browser = visit("#/heap?order=max&base=1&task=repair&seed=3&name=A&v=2");
    let start = input(&browser.state).clone();
    assert_eq!(start.get("order").text(), Some("max"));
    act(&mut browser, Change::Condition("up", "i > 1 and key > parent_key".into()));
    let row = hand_in(&mut browser);
    act(&mut browser, HomeworkAction::Turn(Some(1)));
    assert_eq!(*input(&browser.state), start);
    act(&mut browser, Change::Convention(0));
    assert_ne!(*input(&browser.state), start);
    assert_eq!(hand_in_link(browser.state.scene().unwrap()).as_deref(), row.get("link").text());
}

#[test]
fn the_page_marks_exercises_even_if_the_lecturer_has_a_sheet_and_shows_only_rows_with_links() {
    let mut state = opened("#/heap");
    state.apply(MarkingAction::Sheet("## Question\n- Task: do\n- Scene: #/heap?slots=a:1,b:4,c:2&erase=0&v=2".into()));
    let text = "Dear lecturer,\n#/heap?slots=a:1&erase=0&task=repair&seed=1&name=A&done=1&v=2\n#/heap?z=x&v=2";
    state.apply(MarkingAction::HandIns(text.into()));
    let request = state.marking.request(&state.session.sheet);
    state.apply(Job::Mark(request.clone()));
    state.apply(finished(&state, &[]));
    let marks = state.jobs.answers.marks(&request).unwrap().unwrap();
    let rows: Vec<_> = marks.rows.iter().map(|row| (row.line, row.score, row.flagged)).collect();
    assert_eq!(rows, [(2, Some(1.0), false), (3, None, true)]);
    assert!(marks.csv.contains("Dear lecturer"));
}
