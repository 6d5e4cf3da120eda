//! The collector's memory, its tuning, and the way from a log to a workload.

use super::support::stage_of;
use super::support::{LOG, frames, input, lab, open_file, opened, type_into};
use crate::page::action::Move;
use crate::page::action::{Change, Editing, FileAction};
use crate::page::kinds::switch_to;
use crate::page::state::State;
use faultline_base::Edit;
use faultline_core::code::Code;
use faultline_core::lab::ExampleKind;
use faultline_core::picture::{Drawing, Mark, Shape, Tone, Viewport, text_width};
use faultline_scene::examples::example_scenes;
use faultline_scene::link;
use faultline_scene::stage::FrameOptions;
use faultline_scene::{LAST_STEP, Scene};
use std::path::Path;

const WORKLOAD: &str =
    "#/tenuring?objects=a:30:1:4,x:20:1:1,b:25:2,c:5:3&capacity=100&ratio=50&max_threshold=15&collections=4";

fn texts(mark: &Mark) -> impl Iterator<Item = &str> {
    mark.shapes.iter().filter_map(|shape| if let Shape::Text { text, .. } = shape { Some(text.as_str()) } else { None })
}

/// Where a mark's first rectangle starts and ends, across and down.
fn span(mark: &Mark) -> Option<[std::ops::Range<f64>; 2]> {
    let Some(Shape::Rect { width, height, .. }) = mark.shapes.first() else { return None };
    Some([mark.x..mark.x + width, mark.y..mark.y + height])
}

/// What is seen inside the frame with this title: each block's name and age, and its tone.
fn seen_in(drawing: &Drawing, title: &str) -> Vec<(String, Tone)> {
    let is_it = |mark: &&Mark| texts(mark).next().is_some_and(|text| text.starts_with(title));
    let Some([across, down]) = drawing.marks.iter().find(is_it).and_then(span) else { return Vec::new() };
    let is_inside = |mark: &&Mark| mark.x > across.start && across.contains(&mark.x) && down.contains(&mark.y);
    let blocks = drawing.marks.iter().filter(is_inside).filter(|mark| !mark.tone.is_hidden && !mark.tip.is_empty());
    // A tall block has its size under its name.
    let words = |mark| texts(mark).filter(|text| !text.ends_with('B')).collect::<Vec<_>>().join(" ");
    blocks.map(|mark| (words(mark), mark.tone)).collect()
}

fn at_the_end(scene: &Scene, phase: &str) -> Drawing {
    let frames = frames(scene, Viewport::USUAL);
    Drawing::clone(&frames.iter().rfind(|frame| frame.timeline.phase == phase).unwrap().sides[0].drawing)
}

#[test]
fn objects_go_from_eden_through_both_survivor_spaces_and_stay_in_the_old_generation() {
    let scene = link::read(&format!("{WORKLOAD}&timing=hotspot&v=2")).unwrap();
    let (held, dead) = (|label: &str| (label.to_string(), Tone::HELD), |label: &str| (label.to_string(), Tone::GONE));
    assert_eq!(seen_in(&at_the_end(&scene, "start"), "Eden"), [held("a"), held("x")]);
    let [first, second, third, fourth] = ["GC 1", "GC 2", "GC 3", "GC 4"].map(|phase| at_the_end(&scene, phase));
    assert_eq!((seen_in(&first, "Eden"), seen_in(&first, "Survivor 1 (to)")), (vec![dead("x")], vec![held("a 1")]));
    assert_eq!(seen_in(&second, "Survivor 0 (to)"), [held("b 1"), held("a 2")]);
    assert_eq!(seen_in(&third, "Old generation"), [("a".into(), Tone::PROMOTED)]);
    assert_eq!(seen_in(&fourth, "Old generation"), [dead("a")]);
    let width = |item: &str| {
        second.marks.iter().find(|mark| mark.key.starts_with("copy2") && mark.tip.starts_with(item)).and_then(span)
    };
    let [a, b] = ["a", "b"].map(|item| width(item).map(|[across, _]| across.end - across.start).unwrap());
    assert!((a / b - 30.0 / 25.0).abs() < 0.02);

    let simplified = link::read(&format!("{WORKLOAD}&timing=simplified&v=2")).unwrap();
    assert_eq!(seen_in(&at_the_end(&simplified, "GC 4"), "Old generation"), [dead("a")]);
}

#[test]
fn in_every_story_over_time_the_bug_visibly_loses_an_object_and_the_failed_fix_shows_one_in_two_places() {
    let stories = lab("tenuring").about().examples.iter().zip(example_scenes(lab("tenuring")).to_vec());
    for (example, scene) in
        stories.filter(|(example, scene)| example.kind == ExampleKind::Story && scene.input.has("objects"))
    {
        let shows = |code, is_shown: &dyn Fn(&Drawing) -> bool| {
            frames(&Scene { code: Code::preset(code), ..scene.clone() }, Viewport::USUAL)
                .iter()
                .any(|frame| is_shown(&frame.sides[0].drawing))
        };
        let red = |drawing: &Drawing, title| -> Vec<String> {
            let blocks = seen_in(drawing, title).into_iter().filter(|(_, tone)| *tone == Tone::BROKEN);
            blocks.filter_map(|(label, _)| label.split(' ').next().map(String::from)).collect()
        };
        let has_lost = |drawing: &Drawing| !red(drawing, "Lost").is_empty();
        let has_twice = |drawing: &Drawing| {
            let young = [red(drawing, "Survivor 0"), red(drawing, "Survivor 1")].concat();
            red(drawing, "Old generation").iter().any(|id| young.contains(id))
        };
        assert!(shows("bug", &has_lost) && shows("failed-fix", &has_twice), "{}", example.name);
        assert!(!shows("correct", &has_lost) && !shows("correct", &has_twice), "{}", example.name);
    }
}

#[test]
fn many_objects_are_drawn_as_bands_by_age() {
    let objects: Vec<String> =
        (0..300).map(|id| format!("{id}:10:{}{}", 1 + id % 3, if id < 150 { "" } else { ":3" })).collect();
    let link = format!(
        "#/tenuring?objects={}&capacity=2000&ratio=100&max_threshold=2&collections=3&timing=hotspot&v=2",
        objects.join(",")
    );
    let scene = Scene { step: LAST_STEP, ..link::read(&link).unwrap() };
    let frame = stage_of(&scene).unwrap().frame_without_feedback(&scene, FrameOptions::of(Viewport::USUAL));
    let drawing = &frame.sides[0].drawing;
    assert_eq!(seen_in(drawing, "Survivor 1 (to)"), [("age 1".into(), Tone::HELD), ("age 2".into(), Tone::HELD)]);
    assert_eq!(seen_in(drawing, "Old generation"), [("in use".into(), Tone::PROMOTED)]);
    assert!(drawing.marks.len() < 60);
}

#[test]
fn a_table_keeps_the_settings_that_the_user_chose_but_not_those_of_a_story() {
    for (ratio, capacity) in [("50", 100.0), ("60", 1e7)] {
        let mut state = tuning();
        type_into(&mut state, "ratio", 0, 0, ratio);
        open_file(&mut state, b"id,age,size\na,1,30\n");
        assert_eq!(input(&state).get("capacity").number(), Some(capacity));
    }
}

/// Opens the first workload.
pub fn tuning() -> State {
    let mut state = opened("#/tenuring");
    let document = state.document().unwrap();
    state.apply(switch_to(document, &document.editor().kinds()[2]).unwrap());
    state
}

fn description(state: &State) -> String {
    state.frame().unwrap().sides[0].drawing.description.clone()
}

#[test]
fn the_chart_of_costs_follows_the_setting_that_moves_and_marks_a_best_value_between_its_ends() {
    let mut state = tuning();
    assert!(description(&state).contains("So far, the run has copied 0 bytes"), "{}", description(&state));
    state.apply(Move::To(usize::MAX));
    assert!(description(&state).contains("In all, the run has copied 38.2 MB, and has promoted 5.4 MB too early"));
    state.apply(Change::Edit(Edit::View("show".into(), "maximum".into())));
    type_into(&mut state, "ratio", 0, 0, "40");
    let best =
        description(&state).split(", ").find(|trial| trial.contains("the best value")).map(String::from).unwrap();
    assert!(
        best.starts_with("Target survivor ratio (%) 60: ") && best.contains("0 bytes promoted too early"),
        "{best}"
    );
}

/// In how many collections the open workload has the log's threshold, and of how many.
fn agreement(state: &State) -> Option<[usize; 2]> {
    let stage = stage_of(state.scene()?).unwrap();
    let frame = stage.frame_without_feedback(state.scene()?, FrameOptions::of(Viewport::USUAL));
    let (same, all) = frame.side_tables.first()?.rows[0].cells[1].split_once(" of ")?;
    Some([same, all].map(|count| count.replace(',', "").parse().unwrap()))
}

fn estimated(log: &[u8]) -> State {
    let mut state = opened("#/tenuring");
    open_file(&mut state, log);
    state.apply(FileAction::Estimate);
    state
}

#[test]
fn a_logs_headline_speaks_of_the_program_and_says_where_objects_were_promoted_early() {
    let mut state = opened("#/tenuring");
    open_file(&mut state, include_bytes!("../../../crates/labs/tenuring/src/lessons/cache.log"));
    let early = "Objects were promoted early by the lowered threshold of GC(0), GC(11) to GC(35) and 3 more.";
    assert_eq!(state.headline(), ["Your program’s objects are promoted early", early]);
}

#[test]
fn an_estimate_stays_one_while_it_is_tuned_and_shared_but_not_once_its_objects_change() {
    let mut state = estimated(LOG);
    let is_estimate = Scene::is_estimate;
    let [with_own_flags, _] = agreement(&state).unwrap();
    type_into(&mut state, "ratio", 0, 0, "10");
    assert!(agreement(&state).unwrap()[0] < with_own_flags);
    assert!(is_estimate(&link::read(&link::write(state.scene().unwrap())).unwrap()));
    type_into(&mut state, "objects", 0, 1, "7");
    assert!(!is_estimate(state.scene().unwrap()));
    (0..3).for_each(|_| state.apply(Editing::Undo));
    assert!(input(&state).has("survivors"));
}

/// To measure it on other logs: `GC_LOGS=FOLDER cargo test --lib estimate -- --nocapture`.
#[test]
fn with_a_logs_own_flags_its_estimate_has_most_of_its_thresholds() {
    let folder = std::env::var("GC_LOGS").unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/gc-logs").into());
    let (mut same, mut all) = (0, 0);
    for path in Path::new(&folder).read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let (name, mut state) = (path.file_name().unwrap().to_string_lossy(), opened("#/tenuring"));
        let Some(name) = name.strip_suffix(".log") else { continue };
        open_file(&mut state, &std::fs::read(&path).unwrap());
        if let Some((_, ratio)) = name.split_once("-ratio") {
            state.apply(FileAction::LogSetting(ratio.into()));
        }
        state.apply(FileAction::Estimate);
        if let Some([agreeing, collections]) = agreement(&state) {
            println!("{name}: {agreeing} of {collections}");
            (same, all) = (same + agreeing, all + collections);
            assert!(agreeing == collections || !["jdk11-serial-age", "jdk17-serial-ratio33"].contains(&name), "{name}");
        }
    }
    println!("In all: {same} of {all}");
    assert!(all > 100 && same * 10 >= all * 8);
}

#[test]
fn the_threshold_line_runs_through_no_running_total() {
    let mut compared = 0;
    for scene in example_scenes(lab("tenuring")).iter() {
        for frame in [Viewport::USUAL, Viewport::PHONE].into_iter().flat_map(|viewport| frames(scene, viewport)) {
            let shown = || frame.sides[0].drawing.marks.iter().filter(|mark| !mark.tone.is_hidden);
            let Some(line) = shown().find(|mark| mark.key.starts_with("threshold")) else { continue };
            for total in shown().filter(|mark| mark.key.starts_with("total")) {
                let label = texts(total).next().unwrap();
                assert!(
                    (total.x - line.x).abs() >= text_width(label, 15.0) / 2.0,
                    "{label} at {}: {}",
                    total.x,
                    line.x
                );
                compared += 1;
            }
        }
    }
    assert!(compared > 100);
}
