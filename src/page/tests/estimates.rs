//! “Try other flags on this log” says only what the log tells.

use super::at_once::{pose, question_from, vet};
use super::sheets::sheet_of;
use super::support::{LOG, VIEWPORTS, open_file, opened};
use super::support::{run, stage_of};
use crate::page::action::FileAction;
use faultline_base::Value;
use faultline_core::picture::{Shape, Viewport};
use faultline_scene::link;
use faultline_scene::stage::{Frame, FrameOptions};
use faultline_scene::{LAST_STEP, Scene, Task};
use faultline_service::classroom::sheet::sheet_file;
use faultline_service::classroom::sheet::vetting::Flaw;
use std::ops::RangeInclusive;

const SETTINGS: [&str; 3] = ["capacity", "ratio", "max_threshold"];

fn data(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/data/gc-flags/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn runs() -> Vec<Value> {
    String::from_utf8(data("runs.jsonl")).unwrap().lines().map(Value::from_json).collect()
}

/// The scene has been through its link. None for a log in which nothing survives.
fn estimate(log: &[u8], true_ratio: Option<f64>) -> Option<Scene> {
    let mut state = opened("#/tenuring");
    open_file(&mut state, log);
    if let Some(ratio) = true_ratio {
        state.apply(FileAction::LogSetting(ratio.to_string()));
    }
    state.apply(FileAction::Estimate);
    Some(link::read(&link::write(state.scene()?)).unwrap()).filter(Scene::is_estimate)
}

fn last_frame(scene: &Scene, viewport: Viewport) -> Frame {
    let scene = Scene { step: LAST_STEP, ..scene.clone() };
    stage_of(&scene).unwrap().frame_without_feedback(&scene, FrameOptions::of(viewport))
}

/// What the page's result says of the bytes that are copied and promoted under the settings of a run.
fn said(estimate: &Scene, settings: &Value) -> [String; 2] {
    let mut scene = estimate.clone();
    SETTINGS.into_iter().for_each(|key| scene.input.set(key, settings.get(key).clone()));
    let rows = run(&scene, &scene.code).unwrap().result();
    ["bytes copied", "bytes promoted"].map(|label| rows.iter().find(|row| row.label == label).unwrap().text.clone())
}

fn range(words: &str) -> RangeInclusive<f64> {
    let bytes = |figure: &str, unit: &str| {
        figure.parse::<f64>().unwrap()
            * 1_000_f64.powi(["B", "kB", "MB", "GB"].iter().position(|one| *one == unit).unwrap() as i32)
    };
    match words.split(' ').collect::<Vec<_>>()[..] {
        ["unknown"] => 0.0..=f64::INFINITY,
        ["0", "B"] => 0.0..=0.0,
        ["at", "most", most, unit] => 0.0..=bytes(most, unit),
        ["at", "least", least, unit] => bytes(least, unit)..=f64::INFINITY,
        [least, lower_unit, "to", most, unit] => bytes(least, lower_unit)..=bytes(most, unit),
        _ => panic!("{words} is no range"),
    }
}

#[test]
fn what_the_jvm_copied_and_promoted_lies_within_what_the_page_says_from_any_other_log_of_the_program() {
    let (runs, mut compared, mut misses) = (runs(), 0, Vec::new());
    for from in &runs {
        let (name, ratio) = (from.get("log").text().unwrap(), from.get("ratio").number());
        // A user may well not give the true ratio.
        let ratios = if ratio == Some(50.0) { vec![None] } else { vec![None, ratio] };
        for estimate in ratios.into_iter().filter_map(|ratio| estimate(&data(name), ratio)) {
            for to in runs.iter().filter(|to| to.get("program") == from.get("program")) {
                let said = said(&estimate, to);
                for (words, cost) in said.iter().zip(["copied", "promoted"]) {
                    if !range(words).contains(&to.get(cost).number().unwrap()) {
                        misses.push(format!("from {name}, {words} {cost}, but the JVM had {to}"));
                    }
                }
                compared += 1;
            }
        }
    }
    assert!(misses.is_empty() && compared > 400, "{compared} {misses:#?}");
}

#[test]
fn the_ranges_from_the_lessons_log_tell_its_settings_apart() {
    let (runs, estimate) = (runs(), estimate(&data("cache-default.log.gz"), None).unwrap());
    let promoted = |name: &str| {
        let run = runs.iter().find(|run| run.get("log").text() == Some(&format!("cache-{name}.log.gz"))).unwrap();
        range(&said(&estimate, run)[1])
    };
    let [own, tighter, roomier] = ["default", "ratio0", "space8"].map(promoted);
    assert!(own.end() / own.start() < 1.5, "{own:?}");
    assert!(*tighter.start() > 15e6 && *tighter.end() < 35e6, "{tighter:?}");
    assert!(*roomier.start() == 0.0 && roomier.end() <= own.end(), "{roomier:?}");
}

#[test]
fn no_view_of_an_estimate_recommends_a_value_or_counts_what_was_promoted_too_early() {
    let stored = "#/tenuring?objects=a:30:1:4,x:20:1:1,b:25:2,c:60:3:5,d:45:3&capacity=100&ratio=50&max_threshold=15\
                  &collections=5&timing=hotspot&recorded=%7B%22thresholds%22%3A%5B15%2C2%2C1%2C15%2C15%5D%7D&v=1";
    let new = [LOG, &data("cache-default.log.gz")].map(|log| estimate(log, None).unwrap());
    for mut scene in new.into_iter().chain([link::read(stored).unwrap()]) {
        let run = run(&scene, &scene.code).unwrap();
        let mut words: Vec<String> =
            (0..=run.outline().last).map(|step| run.narrate(step).sentence.into_plain()).collect();
        assert!(words[0].contains("only one possible run"));
        assert!(words.pop().unwrap().ends_with("A log does not show how much of that is too early."));
        assert!(run.result().iter().any(|row| (&*row.label, &*row.text) == ("promoted too early", "unknown")));
        for (chart, viewport) in ["collection", "time", "capacity", "ratio", "maximum"]
            .into_iter()
            .flat_map(|chart| VIEWPORTS.map(|viewport| (chart, viewport)))
        {
            scene.view.set("show", chart.into());
            let drawing = last_frame(&scene, viewport).sides[0].drawing.clone();
            words.push(drawing.description.replace("How much of that is too early is unknown.", ""));
            for mark in &drawing.marks {
                words.push(mark.tip.clone());
                words.extend(mark.shapes.iter().filter_map(|shape| match shape {
                    Shape::Text { text, .. } => Some(text.clone()),
                    _ => None,
                }));
            }
        }
        for claim in ["best", "too early", "of it dead", "are dead", "in use:"] {
            assert_eq!(words.iter().find(|words| words.contains(claim)), None);
        }
    }
}

#[test]
fn an_estimate_is_not_set_for_tuning_but_a_stored_sheet_that_has_one_still_opens() {
    let scene = estimate(&data("cache-default.log.gz"), None).unwrap();
    let question = question_from(&scene).unwrap();
    assert!(question.task != Task::Tune && question.limits.is_empty());

    let sheet = sheet_of(&[("tune", &link::write(&scene), "- Limit (copied): 30 MB\n")]);
    let flaw = vet(&sheet_file::read(&sheet).unwrap().questions[0]);
    assert!(matches!(flaw, Some(Flaw::Problem(cause)) if cause.contains("an estimate from a log")));
    let start = &pose(&sheet, None).unwrap().questions[0].start;
    assert!(start.input == scene.input && !start.is_estimate());
}
