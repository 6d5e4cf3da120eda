//! A program that allocates, on the page: its picture, the edits in it, and the ways to the lab's other inputs.

use super::pictures::{clashes, labels};
use super::support::{VIEWPORTS, change, frames, input, lab, open_file, opened, problem, stage_of, type_into};
use crate::page::action::{Change, DisplayAction, Editing, FileAction};
use crate::page::kinds::switch_to;
use crate::page::session::EditorMode;
use crate::page::session::cells::cell_text;
use crate::page::state::State;
use faultline_base::{Edit, Place, Rng, Value};
use faultline_core::code::Code;
use faultline_core::picture::{Drawing, Gesture, Shape, Style, Vec2, Viewport};
use faultline_scene::examples::{example_scenes, opening_scene};
use faultline_scene::stage::FrameOptions;
use faultline_scene::{LAST_STEP, Scene};
use std::rc::Rc;

fn scene_of(script: &str, collector: &str) -> Scene {
    let mut scene = opening_scene(lab("tenuring"));
    scene.input.set("script", script.into());
    scene.input.set("collector", collector.into());
    scene.input.set("max_threshold", 2.0.into());
    scene
}

fn typed(script: &str, step: usize) -> State {
    let mut state = opened("#/tenuring");
    change(&mut state, Change::Text(script.into()));
    state.apply(Editing::Seek(step));
    state
}

fn drawing(state: &State) -> Rc<Drawing> {
    state.frame().unwrap().own_side().drawing.clone()
}

fn script(state: &State) -> &str {
    state.document().unwrap().work.script().unwrap()
}

/// Gives the corners of each arrow's shaft.
fn shafts(drawing: &Drawing) -> Vec<Vec<Vec2>> {
    let arrows = drawing.marks.iter().filter(|mark| mark.shapes.len() == 3 && mark.item.is_empty());
    let shaft = arrows.filter_map(|mark| match &mark.shapes[0] {
        Shape::Path { data, style } if style.contains(Style::WIRE) => {
            let numbers: Vec<f64> = data.split([' ', 'M', 'L', 'Q']).filter_map(|number| number.parse().ok()).collect();
            Some(numbers.chunks(2).map(|pair| (mark.x + pair[0], mark.y + pair[1])).collect())
        }
        _ => None,
    });
    shaft.collect()
}

/// Names what an arrow runs through, once it has left the box of its dot.
fn crossings(drawing: &Drawing) -> Vec<String> {
    let mut obstacles: Vec<(String, [f64; 4])> =
        labels(drawing).into_iter().map(|(text, area)| (text.into(), area)).collect();
    for mark in &drawing.marks {
        if let Some(&Shape::Rect { x, y, width, height, style: Style::BOX }) = mark.shapes.first() {
            obstacles.push((mark.key.clone(), [mark.x + x, mark.x + x + width, mark.y + y, mark.y + y + height]));
        }
    }
    let mut crossed = Vec::new();
    for pair in shafts(drawing).iter().flat_map(|shaft| shaft[1..].windows(2)) {
        let ((x, y), (next_x, next_y)) = (pair[0], pair[1]);
        let is_hit = |(_, [left, right, top, bottom]): &&(String, [f64; 4])| {
            x.min(next_x) < *right && x.max(next_x) > *left && y.min(next_y) < *bottom && y.max(next_y) > *top
        };
        // The first corner is rounded, and that may start within the dot's own box.
        let is_straight = (x - next_x).abs() + (y - next_y).abs() > 8.5;
        crossed.extend(obstacles.iter().filter(is_hit).filter(|_| is_straight).map(|(name, _)| name.clone()));
    }
    crossed
}

/// Makes a program with 24 objects and a few more pointers than that.
fn tangle(rng: &mut Rng) -> String {
    let mut lines = vec!["a = new Node(4)".to_string(), "b = new Tree(4)".into()];
    let mut paths = vec!["a".to_string(), "b".into()];
    while paths.len() < 24 {
        let path = format!("{}.{}", paths[rng.below(paths.len())], rng.pick(&["left", "right", "next"]));
        if !paths.contains(&path) {
            lines.push(format!("{path} = new Node(4)"));
            paths.push(path);
            lines.extend(rng.one_in(8).then(|| "gc".into()));
        }
    }
    lines.extend((0..6).map(|_| format!("{}.up = {}", paths[rng.below(24)], paths[rng.below(24)])));
    lines.join("\n") + "\nb = null\ngc\nfull gc"
}

#[test]
fn up_to_24_objects_are_all_drawn_with_arrows_that_cross_no_box_or_label() {
    let mut rng = Rng::new(5);
    let tangles = ["generational", "generational", "copying", "mark-sweep", "counting"]
        .map(|collector| scene_of(&tangle(&mut rng), collector));
    let examples = example_scenes(lab("tenuring")).to_vec().into_iter().filter(|scene| scene.input.has("script"));
    let wrong = examples.flat_map(|scene| {
        ["correct", "bug", "failed-fix", "no-barrier", "no-forwarding"]
            .map(|code| Scene { code: Code::preset(code), ..scene.clone() })
    });
    let mut arrows = 0;
    for scene in tangles.into_iter().chain(wrong) {
        for frame in VIEWPORTS.into_iter().flat_map(|viewport| frames(&scene, viewport)) {
            let drawing = &frame.own_side().drawing;
            let place = format!("step {} at width {} of {}", frame.step, drawing.width, scene.input);
            assert!(!drawing.is_partial, "{place}");
            assert_eq!((crossings(drawing), clashes(drawing)), (Vec::new(), Vec::new()), "{place}");
            arrows += shafts(drawing).len();
        }
    }
    assert!(arrows > 10_000, "{arrows}");
}

#[test]
fn a_large_memory_shows_the_neighbourhood_of_the_object_in_hand_or_of_one_that_is_sought() {
    let mut scene = scene_of(
        "head = new Node\ntail = head\nrepeat 999 { tail.next = new Node; tail = tail.next }\ngc",
        "mark-sweep",
    );
    let stage = stage_of(&scene).unwrap();
    let drawn = |scene: &Scene| {
        stage.frame_without_feedback(scene, FrameOptions::of(Viewport::USUAL)).own_side().drawing.clone()
    };
    scene.step = 2_501;
    let marking = drawn(&scene);
    assert!(marking.is_partial && marking.marks.len() < 50 && clashes(&marking).is_empty());
    assert!(marking.description.contains("Node 499 (next points at Node 500), Node 500"), "{}", marking.description);
    scene.view.set("find", 77.0.into());
    assert!(drawn(&scene).description.contains("Node 77 (next points at Node 78)"));
}

#[test]
fn the_first_screen_is_a_short_program_whose_chart_of_ages_appears_only_for_the_threshold() {
    let all = frames(&opening_scene(lab("tenuring")), Viewport::USUAL);
    assert!(all.len() <= 31);
    assert!(all.iter().any(|frame| frame.own_side().sentence.plain().starts_with("The tenuring threshold is 2.")));
    for frame in all {
        let side = frame.own_side();
        let has_chart = labels(&side.drawing).iter().any(|(text, _)| text.contains("by age"));
        let is_spoken_of = ["desired", "max_threshold", "threshold = age"].iter().any(|word| side.code.contains(word));
        assert_eq!(has_chart, is_spoken_of, "{}", side.sentence.plain());
    }
}

#[test]
fn a_list_and_a_workload_show_their_chart_while_the_threshold_is_found_and_at_the_end() {
    for scene in example_scenes(lab("tenuring")).iter().filter(|scene| !scene.input.has("script")) {
        for frame in frames(scene, Viewport::USUAL) {
            let side = frame.own_side();
            let has_chart = labels(&side.drawing).iter().any(|(text, _)| text.contains("by age"));
            let is_spoken_of =
                ["desired", "max_threshold:", "threshold = age"].iter().any(|word| side.code.contains(word));
            assert_eq!(has_chart, is_spoken_of || frame.is_at_end(), "{}", side.sentence.plain());
        }
    }
}

fn gesture(state: &State, label: &str) -> Gesture {
    let drawing = drawing(state);
    let mut controls = drawing.marks.iter().filter_map(|mark| mark.control.as_ref());
    controls
        .find(|control| control.label.split(':').next() == Some(label))
        .unwrap_or_else(|| panic!("no control “{label}”"))
        .action
        .clone()
}

fn press(state: &mut State, label: &str) {
    let Gesture::Press(edit) = gesture(state, label) else { panic!("“{label}” is no button") };
    state.apply(edit);
}

#[test]
fn an_edit_in_the_picture_adds_a_line_after_the_one_that_has_run_and_shows_it() {
    let mut state = typed("a = new Node\n  a.next = new Node # two\n  gc", 2);
    state.apply(DisplayAction::ToggleEditing);
    let first = gesture(&state, "Node 1").receiver().unwrap().to_string();
    state.apply(gesture(&state, "Point a.next.next at an object").connected(&first).unwrap());
    press(&mut state, "Cut a.next");
    assert_eq!(script(&state), "a = new Node\n  a.next = new Node # two\n  a.next.next = a\n  a.next = null\n  gc");
    // The collection that follows asks for the garbage, so this step does not name it.
    assert!(state.frame().unwrap().own_side().sentence.plain().ends_with("next is now null."));

    state.apply(Editing::Seek(LAST_STEP));
    press(&mut state, "+ New object");
    assert!(script(&state).ends_with("  gc\nb = new Node"));
    state.apply(Editing::Undo);
    assert!(script(&state).ends_with("  gc"));
}

#[test]
fn the_picture_cannot_be_edited_in_the_middle_of_a_loop_or_a_collection() {
    for (step, can_edit) in [(1, false), (2, true), (3, false)] {
        let mut state = typed("repeat 2 { a = new Node }\ngc", step);
        state.apply(DisplayAction::ToggleEditing);
        assert_eq!(drawing(&state).marks.iter().any(|mark| mark.control.is_some()), can_edit, "{step}");
    }
}

#[test]
fn what_a_collection_copied_opens_as_a_survivor_list_with_the_same_threshold_and_the_program_is_kept() {
    for (program, threshold) in
        [("a = new(20); gc; b = new(20); gc", "2"), ("a = new; repeat 59 { b = new(1); b.c = a; a = b }; gc", "1")]
    {
        let mut state = typed(program, LAST_STEP);
        let (button, _) = drawing(&state).switches[0].clone();
        state.apply(button.edit);
        assert_eq!(state.document().unwrap().editor_mode(), EditorMode::Table);
        assert_eq!(state.frame().unwrap().summary.outcome.rows[0].text, threshold);
        let document = state.document().unwrap();
        state.apply(switch_to(document, &document.editor().kinds()[0]).unwrap());
        assert_eq!(script(&state), program);
    }
}

#[test]
fn two_collectors_side_by_side_keep_to_the_same_statement() {
    let mut scene = scene_of("a = new Node\na.next = a\na = null\ngc\nb = new Node", "counting");
    scene.view.set("beside", "copying".into());
    let states: Vec<String> = frames(&scene, Viewport::USUAL)
        .iter()
        .map(|frame| {
            labels(&frame.own_side().drawing)
                .iter()
                .map(|label| label.0)
                .filter(|text| text.contains(": "))
                .collect::<Vec<_>>()
                .join(" | ")
        })
        .collect();
    assert_eq!(states[4], "Reference counting: 1 object, which is garbage | Copying: 1 object, which is garbage");
    assert_eq!(states[5], "Reference counting: 1 object, which is garbage | Copying: 0 objects, no garbage");
    assert_eq!(states[6], "Reference counting: 2 objects, 1 of them garbage | Copying: 1 object, no garbage");
}

#[test]
fn a_full_collection_names_the_dead_old_object_that_kept_a_young_one_alive() {
    let scene = scene_of("a = new Old; full gc; a.b = new Young; a = null; gc; full gc", "generational");
    let told: Vec<String> =
        frames(&scene, Viewport::USUAL).iter().map(|frame| frame.own_side().sentence.plain().into()).collect();
    assert!(told.iter().any(|text| text.starts_with("The dead but remembered Old 1 points at Young 2.")), "{told:#?}");
    assert!(told.iter().any(|text| text.contains("The dead old Old 1 had kept Young 2 alive")), "{told:#?}");
}

#[test]
fn a_mistake_keeps_the_text_and_the_last_picture_and_a_graph_becomes_a_program() {
    let mut state = typed("a = new Node", 1);
    change(&mut state, Change::Text("a = new Node\nb.next = a".into()));
    assert!(problem(&state).starts_with("line 2: the variable “b”"));
    assert!(script(&state).ends_with("b.next = a") && drawing(&state).description.contains("Node 1"));

    change(&mut state, Change::Text("roots: A\nA -> B".into()));
    let remedy: Edit = state.document().unwrap().input_problem().unwrap().remedy().unwrap().edit.clone();
    state.apply(remedy);
    assert_eq!(script(&state), "A = new A\nB = new B\nA.toB = B\nB = null\ngc");
}

#[test]
fn a_program_or_a_graph_can_be_opened_as_a_file_and_gets_sizes_that_suit_it() {
    for (file, eden) in [
        ("byte[] a = new byte[2 MB];\r\nSystem.gc();\r\n", 4e6),
        ("a = new Node\nb = new Node(20)", 100.0),
        ("let a = new Node();\nlet b = a;\na = null;", 100.0),
        ("Roots: A\nA -> B, C\nD -> E, F\n", 120.0),
    ] {
        let mut state = opened("#/heap");
        open_file(&mut state, file.as_bytes());
        assert_eq!((problem(&state).as_str(), input(&state).get("eden")), ("", &Value::Number(eden)), "{file}");
        state.apply(FileAction::Close);
    }
}

#[test]
fn a_size_is_typed_and_shown_with_its_unit() {
    let mut state = typed("a = new Node(1.5 MB)", 0);
    assert!(problem(&state).contains("all of Eden has only 100 bytes"));
    type_into(&mut state, "eden", 0, 0, "2 mb");
    assert_eq!((problem(&state).as_str(), input(&state).get("eden").number()), ("", Some(2e6)));
    let scene = state.scene().unwrap();
    let shown = |index: usize| {
        let field = scene.schema()[index];
        cell_text(scene, field, &Place::field(field.key))
    };
    assert_eq!([shown(1), shown(2), shown(3)], ["2 MB", "60 B", "50"]);
}

#[test]
fn a_student_who_predicts_is_asked_for_the_garbage_and_is_not_shown_it() {
    let mut scene = scene_of("a = new Node\nb = new Node\na = null\ngc", "mark-sweep");
    (scene.predictions.is_on, scene.step) = (true, LAST_STEP);
    let frame = stage_of(&scene).unwrap().frame_without_feedback(&scene, FrameOptions::of(Viewport::USUAL));
    let quiz = frame.quiz.as_ref().unwrap();
    assert_eq!((&*quiz.prompt, quiz.in_words(quiz.answer)), ("Which objects are garbage?", "Node 1".into()));
    assert!(frame.own_side().drawing.legend_in_use().all(|entry| entry.word != "garbage"));
    assert!(!frame.own_side().drawing.description.contains("garbage"));
}
