//! A lab takes its folder and one line. This one has no more, and gets all that the others have.

use super::support::{input, opened, problem, settle, settle_with, type_into};
use crate::page::action::{Change, HomeworkAction, Move};
use crate::page::findings::search_request;
use crate::page::homework::own_marks_request;
use faultline_core::code::Code;
use faultline_scene::LAST_STEP;
use serde_json::json;

#[test]
fn it_has_a_page_with_an_editor_and_errors_in_their_places() {
    let mut state = opened("#/bisect");
    state.apply(Move::To(LAST_STEP));
    assert_eq!(state.frame().unwrap().sides[0].sentence.plain(), "21 is at index 4.");
    type_into(&mut state, "keys", 4, 0, "7");
    assert_eq!(problem(&state), "key at index 4: is smaller than the key before it");
    type_into(&mut state, "keys", 4, 0, "70");
    assert_eq!(state.frame().unwrap().sides[0].sentence.plain(), "The search says that 21 is not there.");
}

#[test]
fn it_has_links_and_the_api() {
    let scene = json!({"lab": "bisect", "input": {"keys": [1, 3], "target": 3}, "rules": "bug"}).to_string();
    let link = faultline::link(&scene).unwrap();
    assert_eq!(link, "#/bisect?keys=1,3&target=3&rules=bug&v=2");
    assert_eq!(input(&opened(&link)).to_string(), r#"{"keys":[1,3],"target":3}"#);
    assert_eq!(faultline::solve(&scene).unwrap(), r#"{"index":null}"#);
    assert!(
        faultline::read(b"keys 1 3\ntarget = 3", "{}").unwrap().contains(r#""lab":"bisect","input":{"keys":[1,3]"#)
    );
}

#[test]
fn its_bug_can_be_compared_with_the_correct_code() {
    let mut state = opened("#/bisect?keys=1,3&target=3&rules=bug&vs=correct&v=2");
    state.apply(Move::To(LAST_STEP));
    let frame = state.frame().unwrap();
    let sides: Vec<_> = frame.sides.iter().map(|side| (&*side.label, side.is_broken)).collect();
    assert_eq!((sides, frame.summary.first_difference), (vec![("Correct", false), ("Bug", true)], Some(4)));
}

#[test]
fn the_search_finds_its_smallest_failing_inputs_and_accepts_a_repair() {
    for (source, smallest) in [
        ("low < high", Some(r#"{"keys":[1],"target":1}"#)),
        ("low <= high + 1", Some(r#"{"keys":[],"target":0}"#)),
        ("not high < low", None),
    ] {
        let mut state = opened("#/bisect");
        state.apply(Change::Condition("more", source.into()));
        settle_with(&mut state, true);
        let request = search_request(state.scene().unwrap(), &Code::correct()).unwrap();
        let found = state.jobs.answers.search(&request).unwrap().unwrap();
        assert_eq!(found.breaks.as_ref().map(ToString::to_string).as_deref(), smallest, "{source}");
    }
}

#[test]
fn its_exercise_can_be_done_and_is_marked() {
    for (repair, score) in [("low <= high", 1.0), ("low != high", 0.0)] {
        let mut state = opened("#/bisect?task=repair&seed=1&name=A&v=2");
        settle(&mut state);
        assert!(state.frame().unwrap().summary.outcome.fails());
        state.apply(Change::Condition("more", repair.into()));
        state.apply(HomeworkAction::HandIn);
        settle(&mut state);
        let marks = state.jobs.answers.marks(&own_marks_request(state.scene().unwrap()).unwrap()).unwrap().unwrap();
        assert_eq!(marks.rows[0].score, Some(score), "{repair}");
    }
}
