//! Nothing that was typed is lost.

use super::browser::Browser;
use super::support::{LOG, follow, graph_link, input, lab, open_file, opened, problem, type_into};
use crate::page::action::{Change, Editing, LessonAction, Navigation};
use crate::page::session::EditorMode;
use crate::page::session::lessons::lessons;
use faultline_base::{Edit, list};
use faultline_core::code::Code;
use faultline_scene::Scene;
use faultline_scene::examples::first_example;

const DRAFT: &str = "'a: 'b\n'b: 'c\n'c 'd\n'd: 'e";

fn typed(browser: &Browser) -> Option<&str> {
    browser.state.document().unwrap().work.typed_text()
}

#[test]
fn a_draft_that_does_not_read_comes_back_with_its_entry() {
    let ways: [fn(&mut Browser); 4] = [
        |browser| browser.apply(Change::Example(1)),
        |browser| browser.apply(Change::Random(Edit::Tool("random".into()))),
        |browser| browser.apply(follow("#/heap".into())),
        |browser| browser.apply(follow("#/".into())),
    ];
    for (leave, reloads) in ways.into_iter().flat_map(|way| [(way, false), (way, true)]) {
        let mut browser = Browser::at(&graph_link());
        browser.apply(Editing::SwitchEditor(EditorMode::Text));
        browser.apply(Change::Text(DRAFT.into()));
        leave(&mut browser);
        if reloads {
            browser.reload();
        }
        browser.go(-1).unwrap();
        assert_eq!(typed(&browser), Some(DRAFT));
        assert!(problem(&browser.state).contains("a colon is missing"));
    }
}

#[test]
fn another_labs_work_and_the_lesson_come_through_a_reload() {
    let mut browser = Browser::at("#/heap?slots=mine:1&erase=0&markdown=one&writing=1&v=2");
    browser.apply(LessonAction::Type("two".into()));
    browser.apply(follow("#/tenuring?survivors=&capacity=1&ratio=1&max_threshold=1&v=2".into()));
    browser.reload();
    browser.apply(follow("#/heap".into()));
    assert_eq!(input(&browser.state).get("slots"), &list![list!["mine", 1.0]]);
    let stored: Vec<&str> = lessons(&browser.state.session.store).map(|(_, record)| record.first()).collect();
    assert_eq!((browser.state.session.writing(), stored), (None, vec!["two"]));
}

#[test]
fn the_users_own_rules_wait_behind_a_preset_and_follow_undo() {
    let mut browser = Browser::at("#/heap");
    browser.apply(Change::Condition("up", "i > 5".into()));
    browser.apply(Change::Code(Code::preset("bug")));
    browser.reload();
    assert_eq!(browser.state.document().unwrap().own_code(), Code::custom([("up", "i > 5")]));
    browser.apply(Change::Condition("sink", "false".into()));
    browser.apply(Editing::Undo);
    assert_eq!(browser.state.document().unwrap().own_code(), Code::custom([("up", "i > 5")]));
}

#[test]
fn a_whole_log_comes_back_by_undo_and_by_back() {
    let ways: [fn(&mut Browser); 2] = [|browser| browser.apply(Editing::Undo), |browser| _ = browser.go(-1)];
    for back in ways {
        let mut browser = Browser::at("#/tenuring");
        browser.open_file(LOG);
        browser.apply(Change::Input(first_example(lab("tenuring")).input));
        assert!(browser.state.file().is_none());
        back(&mut browser);
        assert_eq!(browser.state.file().unwrap().reading.scenes.len(), 26);
    }
}

#[test]
fn a_file_keeps_the_users_cases_or_says_that_it_replaced_them() {
    let mut state = opened("#/heap");
    state.apply(Change::AddTest);
    open_file(
        &mut state,
        br#"{"version": 1, "lab": "heap", "rules": "bug", "input": {"slots": [[1, 1]], "index": 0}, "result": {}}"#,
    );
    assert_eq!(state.scene().unwrap().tests.len(), 1);
    open_file(&mut state, b"#/heap?slots=a:1&erase=0&case1.slots=b:2&case1.erase=0&v=2");
    assert_eq!(state.file().unwrap().replaced_tests, 1);
}

#[test]
fn the_input_outlasts_reading_a_lesson_that_has_no_stop_yet() {
    let mut state = opened("#/heap?slots=mine:1&erase=0&markdown=one&writing=1&v=2");
    state.apply(Navigation::Visit(Scene::reading(lab("heap"), "one".into()).into()));
    assert!(state.scene().unwrap().awaits_input());
    assert_eq!(state.session.scene_with_input().input.get("slots"), &list![list!["mine", 1.0]]);
}

#[test]
fn a_region_gets_its_constraints_back_after_being_a_duplicate() {
    for last in ["'r", "'q"] {
        let mut state = opened("#/regions?regions=~r,~s&edges=~r:~s&demands=~r:1&v=2");
        ["'", "'s"].into_iter().for_each(|text| type_into(&mut state, "regions", 0, 0, text));
        assert_eq!(input(&state).get("edges"), &list![list!["'r", "'s"]]);
        type_into(&mut state, "forbidden", 1, 0, "");
        ["'", last].into_iter().for_each(|text| type_into(&mut state, "regions", 0, 0, text));
        assert_eq!(
            (input(&state).get("edges"), input(&state).get("demands").has(last)),
            (&list![list![last, "'s"]], true)
        );
    }
}

#[test]
fn undo_takes_back_one_edit_of_a_text_at_a_time() {
    let mut state = opened(&graph_link());
    state.apply(Editing::SwitchEditor(EditorMode::Text));
    let texts = ["a: b\nc: d", "a: bx\nc: d", "a: bxy\nc: d", "a: bxy\nc: dz", "e: bxy\nc: dz"];
    texts.into_iter().for_each(|text| state.apply(Change::Text(text.into())));
    for earlier in [texts[3], texts[2], texts[0]] {
        state.apply(Editing::Undo);
        assert_eq!(state.document().unwrap().work.typed_text(), Some(earlier));
    }
}

#[test]
fn undo_brings_back_a_long_table_whole() {
    let slots: Vec<String> = (0..2_000).map(|slot| format!("{slot}:{slot}")).collect();
    let mut state = opened(&format!("#/heap?slots={}&erase=0&v=2", slots.join(",")));
    let mut inputs = vec![input(&state).clone()];
    for edit in
        [Edit::RemoveRow("slots".into(), 1_500), Edit::AddRow("slots".into()), Edit::RemoveRow("slots".into(), 3)]
    {
        state.apply(edit);
        inputs.push(input(&state).clone());
    }
    for earlier in inputs.iter().rev().skip(1) {
        state.apply(Editing::Undo);
        assert!(input(&state) == earlier);
    }
}

#[test]
fn back_keeps_what_was_written_since_in_the_same_lesson_and_finds_an_earlier_lesson() {
    let mut browser = Browser::at("#/heap?slots=a:1&erase=0&markdown=one&writing=1&v=2");
    browser.apply(Change::Example(1));
    browser.apply(LessonAction::Type("one, two".into()));
    browser.go(-1);
    assert_eq!(browser.state.session.writing().map(|text| &**text), Some("one, two"));
    browser.apply(Navigation::Visit(browser.state.scene().unwrap().for_writing("another".into()).into()));
    browser.go(-1);
    assert_eq!(browser.state.session.writing().map(|text| &**text), Some("one, two"));
}
