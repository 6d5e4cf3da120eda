//! Where a file or a paste lands, and that what is shown describes the input that is open.

use super::at_once::handout;
use super::support::{LOG, finished, follow, graph_link, input, lab, open_file, opened, problem, settle, type_into};
use crate::page::action::{Change, Editing, Job};
use crate::page::session::paste::is_part_of_table;
use crate::page::state::State;
use faultline_base::Draft;
use faultline_base::{Edit, Place, list, map};
use faultline_core::code::Code;
use faultline_scene::{LAST_STEP, OwnTest, Scene};
use faultline_service::classroom::handout::HandoutOptions;
use faultline_service::classroom::marking::files::FileInfo;
use faultline_service::formats::options::ReadOptions;

#[test]
fn a_link_or_a_scene_brings_even_the_correct_rules_and_a_bare_input_does_not() {
    for (file, code) in [
        ("#/heap?slots=a:1&erase=0&v=2", "correct"),
        (r#"{"version": 1, "lab": "heap", "input": {"slots": [["a", 1]], "index": 0}}"#, "correct"),
        ("id,key\na,1\n\nresult,item,value\nrules,,correct", "correct"),
        ("id,key\na,1", "bug"),
    ] {
        let mut state = opened("#/heap?slots=x:1&erase=0&rules=bug&v=2");
        open_file(&mut state, file.as_bytes());
        assert_eq!(state.scene().unwrap().code, Code::preset(code), "{file}");
    }
}

#[test]
fn a_log_is_not_shown_beside_another_input() {
    let ways: [fn(&mut State); 3] = [
        |state| type_into(state, "capacity", 0, 0, "7"),
        |state| state.apply(follow("#/tenuring?survivors=&capacity=1&ratio=1&max_threshold=1&v=2".into())),
        |state| state.apply(Editing::Undo),
    ];
    for way in ways {
        let mut state = opened("#/tenuring");
        open_file(&mut state, LOG);
        assert!(state.log_chart().is_some());
        way(&mut state);
        assert!(state.file().is_none() && state.log_chart().is_none() && state.scene().unwrap().recorded.is_null());
    }
}

#[test]
fn rules_that_do_not_run_have_no_score() {
    for changes in [
        vec![Change::Condition("again", "grew and".into())],
        vec![Change::Edit(Edit::Strategy("worklist".into())), Change::Code(Code::preset("bug"))],
    ] {
        let mut state = opened(&graph_link());
        changes.into_iter().for_each(|change| state.apply(change));
        assert!(state.frame().is_some() && state.document().unwrap().current_frame().is_none());
    }
}

#[test]
fn an_examples_program_goes_when_the_constraints_change_but_not_when_they_are_reordered() {
    let mut state = opened(&graph_link());
    state.apply(Edit::Tool("order".into()));
    assert!(state.scene().unwrap().view.has("source"));
    type_into(&mut state, "forbidden", 0, 0, "4");
    assert!(!state.scene().unwrap().view.has("source"));
    state.apply(Editing::Undo);
    assert!(state.scene().unwrap().view.has("source"));
}

#[test]
fn bare_columns_do_not_switch_the_lab_unasked() {
    for columns in ["20\n25\n10", "1\t20\n2\t25"] {
        let mut state = opened("#/tenuring");
        open_file(&mut state, columns.as_bytes());
        assert_eq!(state.session.lab(), Some(lab("tenuring")));
        state.apply(state.dialogs.notice.clone().unwrap().offer.unwrap());
        assert_eq!((state.session.lab(), &state.dialogs.notice), (Some(lab("heap")), &None));
    }
}

#[test]
fn a_column_fills_the_table_from_its_cell() {
    let mut state = opened("#/tenuring?survivors=1:1:5,2:2:6&capacity=100&ratio=50&max_threshold=15&v=2");
    let (field, place) = (state.scene().unwrap().schema()[0], Place::cell("survivors", 1, 2));
    assert!(is_part_of_table(field, &place, "size\r\n30\r\n40\r\n"));
    assert!(!is_part_of_table(field, &Place::cell("survivors", 0, 0), "1\t1\t30\n2\t2\t40"));
    state.apply(Change::Paste(place, "size\r\n30\r\n40\r\n".into()));
    assert_eq!(input(&state).get("survivors").to_string(), "[[1,1,5],[2,2,30],[3,1,40]]");
}

#[test]
fn several_files_are_all_opened_and_a_source_goes_with_its_dump() {
    let files: [(&str, &[u8]); 3] = [
        ("a.mir", include_bytes!("../../../tests/data/mir/dangling.mir")),
        ("main.rs", include_bytes!("../../../tests/data/mir/dangling.rs")),
        ("b.mir", include_bytes!("../../../tests/data/mir/dangling_fixed.mir")),
    ];
    let mut state = opened("#/heap");
    state.apply(Job::OpenFile(
        ReadOptions::default(),
        files.map(|(name, bytes)| FileInfo { name: name.into(), size: bytes.len() }).into(),
    ));
    state.apply(finished(&state, &files.map(|(_, bytes)| bytes).concat()));
    assert_eq!(state.file().unwrap().reading.labels, ["a.mir", "b.mir"]);
    assert!(state.scene().unwrap().view.has("source"));
}

#[test]
fn the_one_text_box_takes_keys_operations_the_notation_and_json() {
    let mut state = opened("#/heap?slots=1:1&erase=0&v=2");
    for (text, meant) in [
        ("1 4 2", r#"{"slots":[[1,1],[2,4],[3,2]],"index":0}"#),
        ("{1, 4}\nerase = 1", r#"{"slots":[[1,1],[2,4]],"index":1}"#),
        ("slots:\na 1\nerase = 0", r#"{"slots":[["a",1]],"index":0}"#),
        (r#"{"slots": [["a", 1]], "index": 0}"#, r#"{"slots":[["a",1]],"index":0}"#),
        ("slots:\n1 1\n2 4\nindex = 1", r#"{"slots":[[1,1],[2,4]],"index":1}"#),
        ("1 4\nextract", r#"{"slots":[[1,1],[4,4]],"ops":[["pop"]]}"#),
        ("insert 4", r#"{"ops":[["push",4,4]]}"#),
        ("# mine\n[1,\n 4]", r#"{"slots":[[1,1],[2,4]],"index":0}"#),
        ("push 4\npop", r#"{"ops":[["push",4,4],["pop"]]}"#),
    ] {
        state.apply(Change::Text(text.into()));
        assert_eq!((&*input(&state).to_string(), &*problem(&state)), (meant, ""), "{text}");
    }
}

#[test]
fn a_verb_sets_aside_the_cells_that_it_does_not_take() {
    let mut state = opened("#/heap?slots=a:1&ops=push:b:2&v=2");
    type_into(&mut state, "ops", 0, 0, "pop");
    assert_eq!((input(&state).get("ops"), &*problem(&state)), (&list![list!["pop"]], ""));
    type_into(&mut state, "ops", 0, 0, "push");
    assert_eq!(input(&state).get("ops"), &list![list!["push", "b", 2.0]]);
}

#[test]
fn a_cell_of_points_takes_ranges_and_says_why_not() {
    let mut state = opened("#/regions?regions=a&v=2");
    type_into(&mut state, "demands", 0, 0, "{1, 3-4}");
    assert_eq!(input(&state).get("demands").to_string(), r#"{"a":[1,3,4]}"#);
    type_into(&mut state, "demands", 0, 0, "3..5");
    assert!(problem(&state).contains("may or may not include 5"));
}

#[test]
fn cases_and_long_names_make_a_scene_large() {
    let table = |rows: usize, name: &str| map! { "slots": vec![list![name, 1.0]; rows], "index": 0.0 };
    assert!(Scene::new(lab("heap"), Draft(table(500, &"x".repeat(1_000)))).is_large());
    assert!(
        Scene {
            tests: vec![OwnTest::new(&Draft(table(100, "x"))); 100],
            ..Scene::new(lab("heap"), Draft(table(1, "x")))
        }
        .is_large()
    );
}

#[test]
fn an_exercise_hides_no_question_behind_a_range_and_prints_no_answer() {
    let mut state = opened("#/heap?task=predict&seed=1&embed=1&to=1&v=2");
    settle(&mut state);
    assert!(state.frame().unwrap().has_questions_left);
    let page = handout(state.scene().unwrap(), HandoutOptions { from: 0, to: LAST_STEP, as_slides: false }).unwrap();
    assert!(
        page.contains("try to sift?") && !page.contains("towards the root") && !page.contains("away from the root")
    );
}
