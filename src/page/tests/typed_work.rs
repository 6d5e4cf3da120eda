//! Each way in which typed work was once lost inside a tab, and its relatives.

use super::browser::Browser;
use super::sheets::{PROGRAM, SIX_KEYS, WORKLOAD, program_link, sheet_of};
use super::support::{follow, graph_link, input, problem};
use crate::page::action::{Action, Change, Editing, FileAction, HomeworkAction, LessonAction, Navigation, StoreAction};
use crate::page::program::source::to_plain_form;
use crate::page::python::{start_from, to_pseudocode, to_python};
use crate::page::session::{Document, EditorMode, UndoOrRedo};
use crate::store::{Storage, Student};
use faultline_base::{Edit, Place, list};
use faultline_core::code::Code;
use faultline_core::python::Starter;
use faultline_scene::{Scene, link};
use faultline_service::classroom::sheet::links::for_a_class;

const PYTHON: &str = "def delete(a, i):\n    a.pop(i)  # mine\n";

fn document(tab: &Browser) -> &Document {
    tab.state.document().unwrap()
}

fn text(tab: &Browser) -> String {
    document(tab).text().unwrap()
}

fn code(tab: &Browser) -> &Code {
    &document(tab).scene().code
}

fn press(tab: &mut Browser, button: fn(&Document) -> Action) {
    tab.does(button(document(tab)));
}

fn type_text(tab: &mut Browser, text: &str) {
    tab.does(Change::Text(text.into()));
}

fn reload(tab: &mut Browser) {
    tab.reload();
    tab.wait();
}

fn with_my_program() -> Browser {
    let mut tab = Browser::at(&graph_link());
    tab.does(Change::ToProgram);
    type_text(&mut tab, PROGRAM);
    tab
}

fn with_my_python() -> Browser {
    let mut tab = Browser::at("#/heap");
    press(&mut tab, to_python);
    tab.does(Change::Python(PYTHON.into()));
    tab
}

#[test]
fn a_program_comes_back_from_python_and_from_its_graph_with_or_without_a_reload() {
    for (away, reloads) in [to_python, to_plain_form].into_iter().flat_map(|away| [(away, false), (away, true)]) {
        let mut tab = with_my_program();
        press(&mut tab, away);
        assert_eq!(input(&tab.state).get("regions").at(0).text(), Some("&names"), "it is the program’s own graph");
        if reloads {
            reload(&mut tab);
        }
        tab.does(Change::ToProgram);
        assert_eq!((&*text(&tab), &*problem(&tab.state)), (PROGRAM, ""));
    }
}

#[test]
fn a_typed_graph_comes_back_from_a_program_and_is_kept_when_the_program_changes() {
    let (mut tab, graph) = (Browser::at(&graph_link()), "# mine\n'a: 'b\n'b 'c");
    type_text(&mut tab, graph);
    tab.does(Change::ToProgram);
    reload(&mut tab);
    press(&mut tab, to_plain_form);
    assert_eq!(text(&tab), graph);

    tab.does(Change::ToProgram);
    type_text(&mut tab, PROGRAM);
    press(&mut tab, to_plain_form);
    assert_eq!(input(&tab.state).get("regions").at(0).text(), Some("&names"));
    tab.does(Change::EarlierInput(document(&tab).earlier.latest_input(false).unwrap()));
    assert_eq!(text(&tab), graph);
}

#[test]
fn the_way_to_the_graph_is_open_under_python_under_a_broken_condition_and_for_a_broken_program() {
    for chosen in [Code::Python("pass".into()), Code::custom([("again", "grew and")])] {
        let scene = Scene { code: chosen.clone(), ..link::read(&program_link(PROGRAM)).unwrap() };
        let mut tab = Browser::at("#/").new_tab(&link::write(&scene));
        press(&mut tab, to_plain_form);
        assert_eq!((input(&tab.state).get("regions").at(0).text(), code(&tab)), (Some("&names"), &chosen));
    }
    let mut tab = with_my_program();
    type_text(&mut tab, "fn main() {");
    press(&mut tab, to_plain_form);
    assert!(input(&tab.state).has("regions"));
    tab.does(Change::ToProgram);
    assert_eq!(text(&tab), "fn main() {");
}

#[test]
fn the_users_python_comes_back_after_a_preset_a_condition_and_another_starter() {
    let ways: [fn(&mut Browser); 4] = [
        |tab| tab.does(Change::Code(Code::preset("bug"))),
        |tab| {
            press(tab, to_pseudocode);
            tab.does(Change::Condition("up", "i > 5".into()));
        },
        |tab| {
            press(tab, |document| start_from(document, Starter::Blank));
            press(tab, to_pseudocode);
        },
        |tab| tab.does(follow(SIX_KEYS.into())),
    ];
    for (away, reloads) in ways.into_iter().flat_map(|away| [(away, false), (away, true)]) {
        let mut tab = with_my_python();
        away(&mut tab);
        if reloads {
            reload(&mut tab);
        }
        press(&mut tab, to_python);
        assert_eq!(code(&tab), &Code::Python(PYTHON.into()));
    }
}

#[test]
fn python_that_was_never_edited_follows_the_chosen_preset_and_conditions_outlast_python() {
    let mut tab = Browser::at("#/heap");
    tab.does(Change::Condition("up", "i > 5".into()));
    press(&mut tab, to_python);
    let correct = code(&tab).clone();
    tab.does(Change::Code(Code::preset("bug")));
    press(&mut tab, to_python);
    assert!(code(&tab).python().is_some() && *code(&tab) != correct);
    press(&mut tab, to_pseudocode);
    assert_eq!(code(&tab), &Code::custom([("up", "i > 5")]));
}

#[test]
fn a_fix_to_one_program_of_a_file_is_there_again_after_choosing_the_other() {
    let scene =
        |python: &str| link::write(&Scene { code: Code::Python(python.into()), ..link::read(SIX_KEYS).unwrap() });
    let mut tab = Browser::at("#/heap");
    tab.open_files(&[("bug.txt", &scene("# bug")), ("fix.txt", &scene("# failed fix"))]);
    tab.does(Change::Python(PYTHON.into()));
    tab.does(FileAction::ShowPart(1));
    assert_eq!(code(&tab), &Code::Python("# failed fix".into()));
    tab.does(FileAction::ShowPart(0));
    assert_eq!(code(&tab), &Code::Python(PYTHON.into()));
}

#[test]
fn the_text_of_an_operations_field_outlasts_undo_back_another_lab_and_a_reload() {
    let ways: [fn(&mut Browser); 4] = [
        |tab| tab.does(Editing::Undo),
        |tab| _ = tab.go(-1),
        |tab| {
            tab.does(follow("#/regions".into()));
            tab.reload();
            tab.does(follow("#/heap".into()));
        },
        reload,
    ];
    for away in ways {
        let mut tab = Browser::at("#/heap");
        tab.does(Change::Example(1));
        tab.does(Editing::Field("Key to insert".into(), "42".into()));
        away(&mut tab);
        assert_eq!(document(&tab).field("Key to insert"), "42");
    }
}

#[test]
fn comments_outlast_the_table_and_are_kept_when_an_edit_there_outdates_them() {
    let (mut tab, typed) = (Browser::at("#/heap"), "# from the book\nslots:\na 1  # the root\nb 2\nindex = 0");
    type_text(&mut tab, typed);
    tab.does(Editing::SwitchEditor(EditorMode::Table));
    reload(&mut tab);
    assert_eq!(document(&tab).editor_mode(), EditorMode::Table);
    tab.does(Editing::SwitchEditor(EditorMode::Text));
    assert_eq!(text(&tab), typed);

    tab.does(Change::Cell(Place::cell("slots", 1, 1), "3".into()));
    assert_eq!(text(&tab), "1 3");
    tab.does(Change::EarlierInput(0));
    assert_eq!(text(&tab), typed);
}

#[test]
fn typed_keys_keep_their_spelling_when_a_button_adds_an_operation() {
    let mut tab = Browser::at("#/heap?slots=a:1&ops=&v=2");
    type_text(&mut tab, "[1, 4, 2]  # mine");
    tab.does(Edit::Tool("drain".into()));
    assert_eq!((&*text(&tab), input(&tab.state).get("ops").items().len()), ("[1, 4, 2]  # mine", 3));
}

#[test]
fn undo_after_back_takes_back_what_was_done_in_that_entry() {
    let mut tab = Browser::at("#/heap");
    let first = text(&tab);
    type_text(&mut tab, "1 2 3");
    tab.does(Change::Example(1));
    let example = input(&tab.state).clone();
    tab.go(-1);
    assert_eq!(text(&tab), "1 2 3");
    tab.does(Editing::Undo);
    assert_eq!((text(&tab), document(&tab).can_undo()), (first, false));
    tab.does(Editing::Redo);
    tab.go(1);
    assert_eq!(input(&tab.state), &example);
}

#[test]
fn work_in_an_entry_that_the_browser_has_dropped_is_still_offered() {
    let mut tab = Browser::at("#/heap");
    tab.does(Change::Example(1));
    type_text(&mut tab, "1 2 3");
    tab.go(-1);
    tab.does(Change::Example(2));
    reload(&mut tab);
    tab.does(Change::EarlierInput(0));
    assert_eq!(text(&tab), "1 2 3");
}

#[test]
fn a_program_that_is_pasted_over_is_kept() {
    let mut tab = with_my_program();
    type_text(&mut tab, "let other = 1;");
    reload(&mut tab);
    tab.does(Change::EarlierInput(0));
    assert_eq!(text(&tab), PROGRAM);
}

#[test]
fn two_drags_are_undone_one_by_one() {
    let slide = |ratio: u32| Change::Cell(Place::field("ratio"), ratio.to_string());
    let drag = |ratio: u32| Change::Drag(Edit::Set(Place::field("ratio"), ratio.into()));
    for change in [slide, drag] {
        let mut tab = Browser::at("#/tenuring");
        for ratios in [[51, 60], [61, 70]] {
            tab.does(change(ratios[0]));
            tab.does(change(ratios[1]));
            tab.does(Editing::EndUndoStep);
        }
        for expected in [60.0, 50.0] {
            tab.does(Editing::Undo);
            assert_eq!(input(&tab.state).get("ratio").number(), Some(expected));
        }
    }
}

#[test]
fn a_program_that_does_not_check_can_be_sent_as_a_link_and_opens_over_other_work() {
    for program in ["fn main() {", "let f = || 1;", "let a: i32 = \"\";"] {
        let scene = serde_json::json!({"lab": "regions", "input": {"program": program}});
        let mut tab = Browser::at(&graph_link());
        tab.does(follow(faultline::link(&scene.to_string()).unwrap()));
        assert_eq!((&*text(&tab), &tab.state.dialogs.notice), (program, &None));
    }
    let other_edition = r#"{"lab": "regions", "input": {"program": "", "edition": 1999}}"#;
    assert!(faultline::link(other_edition).is_err());
}

#[test]
fn cells_that_no_link_can_hold_come_through_a_reload() {
    let mut tab = Browser::at("#/regions?regions=a,b&v=2");
    tab.does(Change::Cell(Place::cell("demands", 0, 0), "3..5".into()));
    tab.does(Change::Cell(Place::cell("demands", 1, 0), "7".into()));
    let typed = input(&tab.state).clone();
    reload(&mut tab);
    assert!(*input(&tab.state) == typed && problem(&tab.state).contains("may or may not include 5"));
}

fn homework_sheet() -> String {
    sheet_of(&[
        ("break", "#/heap?slots=a:1,b:2,c:3&erase=0&v=2", ""),
        ("tune", WORKLOAD, "- Limit (promoted too early): 0\n"),
    ])
}

fn at_homework() -> Browser {
    let mut tab = Browser::at("#/").new_tab(&link::write(&for_a_class(&homework_sheet())));
    tab.does(HomeworkAction::Name("Student 1".into()));
    tab
}

#[test]
fn a_question_keeps_its_unfinished_text_and_its_undo_while_another_is_open() {
    let (mut tab, unfinished) = (at_homework(), "1 4 2\n{oops");
    type_text(&mut tab, "1 4 2");
    type_text(&mut tab, unfinished);
    tab.does(HomeworkAction::Turn(Some(2)));
    assert!(!document(&tab).can_undo());
    tab.does(Change::Cell(Place::field("ratio"), "70".into()));
    tab.does(HomeworkAction::Turn(Some(1)));
    assert_eq!(text(&tab), unfinished);
    tab.does(Editing::Undo);
    assert_eq!(text(&tab), "1 4 2");
    assert!(document(&tab).homework().unwrap().answer_to(2).unwrap().contains("ratio=70"));

    tab.does(Editing::Redo);
    tab.does(follow("#/heap".into()));
    reload(&mut tab);
    assert!(document(&tab).scene().homework().is_none());
    tab.does(follow(tab.state.session.left_homework().unwrap().to_string()));
    assert_eq!(text(&tab), unfinished);
}

#[test]
fn what_a_student_was_typing_is_kept_when_another_tab_changes_the_answer() {
    let mut tab = at_homework();
    type_text(&mut tab, "1 4 2\n{oops");
    let mut other = tab.new_tab(&link::write(&for_a_class(&homework_sheet())));
    other.does(HomeworkAction::Name("Student 1".into()));
    type_text(&mut other, "1 7 8");
    tab.catch_up();
    assert_eq!(text(&tab), "1 7 8");
    tab.does(Change::EarlierInput(0));
    assert_eq!(text(&tab), "1 4 2\n{oops");
}

#[test]
fn an_exercise_keeps_its_text_when_the_name_is_given_and_removing_the_work_empties_the_tab() {
    let exercise = "#/heap?task=break&seed=1&v=2";
    let mut tab = Browser::at("#/").new_tab(exercise);
    type_text(&mut tab, "1 4 2 70707  # mine");
    tab.does(Change::Random(Edit::Tool("random".into())));
    tab.does(Change::EarlierInput(0));
    tab.does(HomeworkAction::Name("Student 1".into()));
    tab.does(HomeworkAction::Turn(Some(1)));
    assert_eq!(text(&tab), "1 4 2 70707  # mine");

    let student = Student::of(&document(&tab).homework().unwrap()).unwrap();
    tab.does(HomeworkAction::HandIn);
    tab.does(StoreAction::RemoveWork(student));
    tab.does(follow(exercise.into()));
    assert!(document(&tab).earlier.inputs.is_empty() && !text(&tab).contains("70707"));
    assert_eq!(tab.own_storage.names(), Some(Vec::new()));
    assert_eq!(tab.state.session.left_homework(), None);
}

#[test]
fn a_lesson_leaves_the_labs_work_alone_and_its_pages_come_through_a_reload() {
    let (mut tab, page) = (Browser::at("#/heap"), "#/heap?lesson=heap&stop=4&v=2");
    type_text(&mut tab, "1 2 3");
    tab.does(follow(page.into()));
    type_text(&mut tab, "4 5 6");
    tab.does(follow("#/heap".into()));
    assert_eq!(text(&tab), "1 2 3");
    reload(&mut tab);
    tab.does(follow(page.into()));
    assert_eq!(text(&tab), "4 5 6");
}

#[test]
fn a_lesson_that_is_being_written_and_the_scene_beside_it_are_undone_separately() {
    let mut tab = Browser::at(&graph_link());
    type_text(&mut tab, "'a 'b");
    tab.does(Navigation::Visit(tab.state.session.scene_with_input().for_writing("one".into()).into()));
    assert_eq!(text(&tab), "'a 'b");
    tab.does(LessonAction::Type("two".into()));
    type_text(&mut tab, "'a: 'b\n'b: 'c");
    tab.does(LessonAction::Travel(UndoOrRedo::Undo));
    assert_eq!((&**tab.state.session.writing().unwrap(), &*text(&tab)), ("one", "'a: 'b\n'b: 'c"));
    tab.does(LessonAction::Travel(UndoOrRedo::Redo));
    tab.does(Editing::Undo);
    assert_eq!((&**tab.state.session.writing().unwrap(), &*text(&tab)), ("two", "'a 'b"));
}

/// Opens a tab at an entry as an earlier release stored it.
fn from_a_release(link: &str, editor: &str, text: Option<&str>, own_rules: serde_json::Value) -> Browser {
    let stored =
        serde_json::json!({"link": link, "editor": editor, "text": text, "cell": null, "own_rules": own_rules});
    let mut tab = Browser::at("#/");
    tab.reload_with(&stored.to_string());
    tab.wait();
    tab
}

#[test]
fn an_entry_of_an_earlier_release_opens_whichever_editor_it_names() {
    let heap = "#/heap?slots=a:1,b:4&erase=1&v=2";
    for (editor, typed, shown) in [
        ("Simple", Some("[1, 4]"), EditorMode::Text),
        ("Notation", Some("# mine\nslots:\na 1\nb 4\nindex = 1"), EditorMode::Text),
        ("Json", Some(r#"{"slots": [["a", 1], ["b", 4]], "index": 1}"#), EditorMode::Text),
        ("Json", Some(r#"{"slots": [["a", 1], "#), EditorMode::Text),
        ("Table", None, EditorMode::Table),
    ] {
        let mut tab = from_a_release(heap, editor, typed, serde_json::json!({"up": "i > 5"}));
        assert_eq!((document(&tab).editor_mode(), document(&tab).work.typed_text()), (shown, typed));
        assert_eq!(input(&tab.state).get("slots"), &list![list!["a", 1.0], list!["b", 4.0]]);
        assert_eq!(input(&tab.state).get("index").number(), Some(1.0));
        reload(&mut tab);
        assert_eq!(document(&tab).own_code(), Code::custom([("up", "i > 5")]));
    }
    let tab = from_a_release(&program_link(PROGRAM), "Source", Some(PROGRAM), serde_json::Value::Null);
    assert_eq!((document(&tab).editor_mode(), &*text(&tab)), (EditorMode::Program, PROGRAM));
    let tab = from_a_release("#/regions?regions=a&v=2", "Simple", None, serde_json::Value::Null);
    assert_eq!(document(&tab).editor_mode(), EditorMode::Table);
}

#[test]
fn a_text_that_was_typed_under_version_1_keeps_the_default_of_that_version() {
    let settings = "capacity = 100\nratio = 50\nmax_threshold = 15\ncollections = 2\nobjects:\na 20 1";
    let link = "#/tenuring?objects=a:20:1&capacity=100&ratio=50&max_threshold=15&collections=2&v=1";
    let mut tab = from_a_release(link, "Notation", Some(settings), serde_json::Value::Null);
    for _ in 0..2 {
        assert_eq!((input(&tab.state).get("timing").text(), &*text(&tab)), (Some("simplified"), settings));
        reload(&mut tab);
    }
}
