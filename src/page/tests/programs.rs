//! A Rust program in the page: its editor, its picture, and the way to its constraint graph.

use super::support::{draw_in_worker, examples, frames, opened, problem};
use crate::page::action::{Action, Change};
use crate::page::program::editor_marks::underlines;
use crate::page::program::source::{notes, to_plain_form};
use crate::page::program::views::switch;
use crate::page::session::EditorMode;
use crate::page::state::State;
use faultline_base::{Edit, Place, Value, list};
use faultline_core::code::Code;
use faultline_core::picture::Viewport;
use faultline_scene::stage::Frame;
use faultline_scene::{Perspective, Scene};

/// Makes a change, and lets the worker draw its frame.
fn edit(state: &mut State, edit: impl Into<Action>) {
    state.apply(edit);
    draw_in_worker(state);
}

fn first_program() -> State {
    let mut state = opened("#/regions");
    let solving = switch(state.document().unwrap(), Perspective::Solving);
    edit(&mut state, solving);
    state
}

fn programs() -> Vec<Scene> {
    examples().filter(|scene| scene.about().inputs.source_in(&scene.input).is_some()).collect()
}

fn last_frame(scene: &Scene) -> Frame {
    frames(scene, Viewport::USUAL).pop().unwrap()
}

#[test]
fn the_examples_are_programs_that_rustc_refuses() {
    let verdicts: Vec<String> =
        programs().iter().map(|scene| last_frame(scene).summary.outcome.rows[0].text.clone()).collect();
    assert_eq!(verdicts, ["refused"; 8]);
}

#[test]
fn the_editor_underlines_an_error_and_a_line_that_does_not_read() {
    let mut state = first_program();
    assert_eq!(state.document().unwrap().editor_mode(), EditorMode::Program);
    let underlined =
        |state: &State| underlines(state.document().unwrap()).at(0).items()[..3].iter().cloned().collect::<Value>();
    assert_eq!(underlined(&state), list![5.0, 4.0, 20.0]);

    edit(&mut state, Change::Text("let a = 1;\nlet f = unsafe { a };".into()));
    assert!(problem(&state).starts_with("line 2: an unsafe block is outside"));
    assert_eq!(underlined(&state), list![2.0, 0.0, Value::Null]);
    assert!(notes(state.document().unwrap()).is_none());
}

#[test]
fn a_program_turns_into_a_graph_with_its_conflicts_and_comes_back_as_typed() {
    let (mut state, text) = (first_program(), "let mut x = 1;\nlet r = &x;\nlet s = r;\nx = 2;\nprintln!(\"{s}\");");
    edit(&mut state, Change::Text(text.into()));
    let switch = to_plain_form(state.document().unwrap());
    edit(&mut state, switch);
    let document = state.document().unwrap();
    assert_eq!(document.editor_mode(), EditorMode::Table);
    assert_eq!(document.scene().input.get("edges"), &list![list!["&x", "r"], list!["r", "s"]]);
    assert_eq!(document.current_frame().unwrap().summary.outcome.rows[0].text, "&x");

    edit(&mut state, Change::ToProgram);
    assert_eq!(state.document().unwrap().text().as_deref(), Some(text));
}

#[test]
fn a_chosen_edition_decides_the_verdict_and_outlasts_typing_and_a_visit_to_the_graph() {
    let mut state = first_program();
    let verdict = |state: &State| {
        let rows = &state.document().unwrap().current_frame().unwrap().summary.outcome.rows;
        format!("{} in {}", rows[0].text, rows[1].text)
    };
    edit(&mut state, Change::Text("let n = { String::new().as_str() }.len();".into()));
    assert_eq!(verdict(&state), "refused in 2024");
    edit(&mut state, Change::Edit(Edit::Set(Place::field("edition"), 2021.0.into())));
    assert_eq!(verdict(&state), "accepted in 2021");
    edit(&mut state, Change::Text("let m = { String::new().as_str() }.len();".into()));
    let switch = to_plain_form(state.document().unwrap());
    edit(&mut state, switch);
    edit(&mut state, Change::ToProgram);
    assert_eq!(verdict(&state), "accepted in 2021");
}

#[test]
fn a_programs_graph_has_a_conflict_under_the_same_rules_as_the_program() {
    for (program, preset) in
        programs().iter().flat_map(|scene| ["correct", "bug", "two-passes"].map(|preset| (scene, preset)))
    {
        let program = Scene { code: Code::preset(preset), ..program.clone() };
        let summary = last_frame(&program).summary;
        let graph = Scene { input: summary.source.as_ref().unwrap().plain_input.clone(), ..program };
        // A use after a move involves no lifetime, and so is not in the graph.
        let has_a_borrow_error = summary.outcome.rows[2..].iter().any(|row| row.label != "E0382");
        assert_eq!(last_frame(&graph).summary.outcome.rows[0].text != "none", has_a_borrow_error, "{}", graph.input);
    }
}

#[test]
fn an_error_shows_its_three_places_and_the_bug_shows_what_it_misses() {
    let scene = &programs()[0];
    let bars = "The program’s lines. &names lasts for lines 3 to 6. first lasts for lines 3 to 6. chosen lasts for lines 4 to 6.";
    let places =
        "Line 5: push needs names mutably here. Line 3: names is borrowed here. Line 6: the borrow is still used here.";
    assert_eq!(last_frame(scene).own_side().drawing.description, format!("{bars} {places}"));

    let buggy = last_frame(&Scene { code: Code::preset("bug"), ..scene.clone() });
    assert!(buggy.own_side().drawing.description.contains("&names lasts for lines 3 and 4."));
    assert!(buggy.own_side().sentence.plain().starts_with("Done. The program is wrongly accepted: line 5"));
}

#[test]
fn a_bar_gives_its_chain_of_reasons_and_a_branch_leaves_a_gap_in_it() {
    let mut state = first_program();
    edit(&mut state, Change::Edit(Edit::View("why".into(), list![list!["&names"]])));
    let reasons = "&names reaches line 5 because it outlives first (line 3), which outlives chosen (line 4), which is live there.";
    assert!(last_frame(state.scene().unwrap()).own_side().sentence.plain().ends_with(reasons));

    let program = "fn main() {\n    let mut name = String::from(\"Ada\");\n    let short = &name[..1];\n    if short == \"B\" {\n        \
                   name.clear();\n    } else {\n        println!(\"{short}\");\n    }\n}";
    let mut branch = Scene::new(programs()[0].lab, programs()[0].source().unwrap().input(program));
    assert!(last_frame(&branch).own_side().drawing.description.contains("&name lasts for lines 3, 4 and 7."));
    branch.view.set("lexical", 1.0.into());
    assert!(last_frame(&branch).own_side().drawing.description.contains("Line 5: before 2018, this was an error."));
}
