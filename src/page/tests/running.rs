//! A Rust program that is run in the page.

use super::downloads::{deliver, opened_with_nothing};
use super::sheets::program_link;
use super::support::{draw_in_worker, examples, frames, opened, problem};
use crate::page::action::{Change, JobAction};
use crate::page::downloads::{Download, Fetched};
use crate::page::program::running::{running_of, start_from, wished_download};
use crate::page::program::views::switch;
use crate::page::state::State;
use faultline_base::Edit;
use faultline_core::picture::{Drawing, Hue, Shape, Viewport};
use faultline_core::run::Start;
use faultline_scene::Perspective;
use faultline_scene::{LAST_STEP, Scene};

const PUSH: &str =
    "let mut names = vec![\"Ada\", \"Bo\"];\nlet first = &names[0];\nnames.push(\"Cy\");\nprintln!(\"{first}\");";

pub fn running(program: &str) -> Scene {
    let mut scene = opened(&program_link(program)).scene().unwrap().clone();
    scene.view.set("run", 1.0.into());
    scene
}

fn switch_to(state: &mut State, is_running: bool) {
    let document = state.document().unwrap();
    state.apply(switch(document, if is_running { Perspective::Running } else { Perspective::Solving }));
    draw_in_worker(state);
}

fn sentence(state: &State) -> &str {
    state.frame().unwrap().own_side().sentence.plain()
}

fn words(drawing: &Drawing) -> Vec<String> {
    let shapes = drawing.marks.iter().flat_map(|mark| &mark.shapes);
    shapes
        .filter_map(|shape| if let Shape::Text { text, .. } = shape { Some(text.replace('\u{a0}', " ")) } else { None })
        .collect()
}

#[test]
fn a_rejected_program_opens_at_its_fault_with_the_freed_block_in_view() {
    let mut state = opened(&program_link(PUSH));
    switch_to(&mut state, true);
    assert!(sentence(&state).starts_with("Through first, line 4 reads memory that push freed on line 3."));
    let drawing = &state.frame().unwrap().own_side().drawing;
    let arrows: Vec<Hue> =
        drawing.marks.iter().filter(|mark| mark.key.starts_with("arrow")).map(|mark| mark.tone.hue).collect();
    assert_eq!(arrows, [Hue::Ink, Hue::Broken]);
    assert!(words(drawing).contains(&"freed by push, line 3".into()));
}

#[test]
fn the_verdict_comes_before_the_interpreter_and_is_then_explained_by_a_run() {
    let mut state = opened_with_nothing(&program_link(PUSH));
    assert_eq!(deliver(&mut state).len(), 2);
    state.apply(Change::Edit(Edit::Seek(LAST_STEP)));
    assert!(sentence(&state).contains("E0502") && !sentence(&state).contains("If it ran"));

    let Some(Download::Module(module)) = wished_download(&state) else { panic!("the interpreter is not wished for") };
    let function = faultline::linked::host().find_module(module).unwrap().clone();
    state.apply(JobAction::Fetched(Download::Module(module), Some(Fetched::Module(module, function))));
    assert!(sentence(&state).ends_with("If it ran, line 4 would read memory that push freed on line 3."));
    assert_eq!(wished_download(&state), None);
}

#[test]
fn an_accepted_program_does_not_fetch_the_interpreter_unasked() {
    let mut state = opened_with_nothing(&program_link("let a = 1;"));
    deliver(&mut state);
    assert_eq!(wished_download(&state), None);
}

#[test]
fn a_harmless_run_does_not_call_the_program_safe() {
    let program = "let mut x = 1;\nlet r = &x;\nx = 2;\nprintln!(\"{r}\");";
    let mut state = opened(&program_link(program));
    for is_running in [false, true] {
        switch_to(&mut state, is_running);
        state.apply(faultline_base::Edit::Seek(LAST_STEP));
        assert!(sentence(&state).contains("This run happens to do no harm, but in general the rule keeps"));
    }
}

#[test]
fn under_the_bug_an_example_is_accepted_and_its_run_shows_the_crash() {
    let bug = |scene: &Scene| scene.code_template().presets().nth(1).unwrap().code();
    let programs = examples().filter(|scene| running_of(scene).is_some());
    let ends = programs.map(|mut scene| {
        scene.view.set("run", 1.0.into());
        let last = frames(&Scene { code: bug(&scene), ..scene }, Viewport::USUAL).pop().unwrap();
        last.own_side().sentence.plain().to_string()
    });
    assert!(ends.filter(|end| end.contains("which the wrong checker has let through")).count() > 0);
}

#[test]
fn tests_are_run_one_at_a_time() {
    let program = "#[test]\nfn first() {}\n#[test]\nfn second() {}";
    let mut state = opened(&program_link(program));
    switch_to(&mut state, true);
    assert!(sentence(&state).starts_with("first starts"));
    state.apply(start_from(running_of(state.scene().unwrap()).unwrap(), &Start::Test("second".into())));
    assert!(sentence(&state).starts_with("second starts"));
}

#[test]
fn a_program_that_cannot_be_run_keeps_its_text_and_can_be_checked_again() {
    let mut state = opened(&program_link("let a = 1;"));
    switch_to(&mut state, true);
    let threaded = "let a = 1;\nstd::thread::spawn(move || a);";
    state.apply(Change::Text(threaded.into()));
    assert!(problem(&state).starts_with("line 2: Faultline can check spawn, but cannot run it"));
    switch_to(&mut state, false);
    assert_eq!((problem(&state).as_str(), state.document().unwrap().text().as_deref()), ("", Some(threaded)));
}

#[test]
fn the_picture_shows_moves_counts_and_borrows() {
    let program = "let a = std::rc::Rc::new(std::cell::RefCell::new(1));\nlet b = a.clone();\nlet c = a;\nlet lent = b.borrow_mut();";
    let shown = words(&frames(&running(program), Viewport::USUAL)[4].own_side().drawing);
    for word in ["moved", "strong 2, weak 0", "RefCell: mutable borrow"] {
        assert!(shown.contains(&word.into()), "{word} in {shown:?}");
    }
}

#[test]
fn a_reference_is_drawn_as_out_of_use_after_its_last_use() {
    let program = "let mut n = 1;\nlet r = &n;\nprintln!(\"{r}\");\nlet m = &mut n;\n*m += 1;";
    let frames = frames(&running(program), Viewport::USUAL);
    let are_out_of_use = |step: usize| -> Vec<bool> {
        let marks = frames[step].own_side().drawing.marks.iter();
        marks.filter(|mark| mark.key.starts_with("arrow")).map(|mark| mark.tone.is_void).collect()
    };
    assert_eq!([2, 3, 4].map(are_out_of_use), [vec![false], vec![false], vec![true, false]]);
}

#[test]
fn a_dangling_reference_that_no_variable_holds_is_drawn_too() {
    let program = "fn name() -> &'static str {\nlet text = String::from(\"a\");\n&text\n}\nfn main() {\nprintln!(\"{}\", name());\n}";
    let last = frames(&running(program), Viewport::USUAL).pop().unwrap();
    assert!(
        last.own_side().drawing.marks.iter().any(|mark| mark.key.starts_with("arrow") && mark.tone.hue == Hue::Broken)
    );
}
