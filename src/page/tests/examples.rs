use super::support::{VIEWPORTS, examples, first_labs, frames, lab};
use super::support::{run, tests_of};
use faultline_base::{Draft, Value};
use faultline_core::code::Code;
use faultline_core::lab::ExampleKind;
use faultline_core::run::Status;
use faultline_core::text::{json, notation};
use faultline_scene::LabId;
use faultline_scene::Scene;
use faultline_scene::examples::menu_of_examples;
use faultline_scene::link;
use faultline_scene::saved_activity::ACTIVITY_KEYS;
use faultline_scene::stage::test_table::{TestGroup, Verdict, score};
use std::collections::HashSet;

#[test]
fn the_examples_reach_every_branch() {
    for lab in LabId::all() {
        let scenes = examples().filter(|scene| scene.about().id == lab.about().id);
        let mut answers = HashSet::new();
        for run in scenes.filter_map(|scene| run(&scene, &scene.code).ok()) {
            let questions = (0..=run.outline().last).filter_map(|step| run.narrate(step).call);
            answers.extend(questions.map(|call| (call.condition, run.code().holds(call).unwrap())));
        }
        assert_eq!(
            answers.len(),
            2 * lab.about().code_template.conditions.len() - usize::from(lab.about().id == "tenuring"),
            "{answers:?}"
        );
    }
}

#[test]
fn under_correct_rules_no_check_looks_broken_at_any_step() {
    for frame in examples().flat_map(|scene| frames(&scene, VIEWPORTS[0])) {
        assert!(frame.checks.iter().all(|check| check.status != Status::Broken), "{}", frame.sides[0].sentence.plain());
    }
}

/// The names in the reference data that the page words differently.
const REWORDED: [(&str, &str); 18] = [
    ("Total crosses the target", "The total passes the desired size"),
    ("Total exactly at the target", "The total equals the desired size"),
    ("Capacity of 150, to test rounding", "A space of 150 bytes, to test rounding"),
    ("Target never reached", "The desired size is never reached"),
    ("Tail from another subtree, right leaf", "The last element must sift up"),
    ("Tail from another subtree, left leaf", "The same, from a left child"),
    ("The only record", "Delete the only element"),
    ("The root", "Delete the root"),
    ("The last slot", "Delete the last element"),
    ("Equal keys, slot by set", "Equal keys, once more"),
    ("Nothing at all", "No lifetimes"),
    ("One region on its own", "One lifetime on its own"),
    ("Edge to an undeclared region", "Constraint on an undeclared lifetime"),
    ("Equality with an undeclared region", "Equality with an undeclared lifetime"),
    ("Demanded and universal points", "Live points, and one from the caller"),
    ("Equal regions share", "Equal lifetimes share their points"),
    ("One point of two is forbidden", "Live where it must have ended"),
    ("Forbidden, but not held", "A lifetime that ends in time"),
];

#[test]
fn a_menu_has_at_most_eight_examples_and_every_example_is_in_a_menu_or_among_the_tests() {
    for lab in first_labs() {
        let has_kinds = !lab.whole().lab.editor().kinds().is_empty();
        for (index, scene) in faultline_scene::examples::example_scenes(lab).iter().enumerate() {
            let (example, menu) = (&lab.about().examples[index], menu_of_examples(scene, has_kinds));
            let is_a_test = matches!(example.kind, ExampleKind::Reference | ExampleKind::Further);
            assert!((1..=8).contains(&menu.len()) && (is_a_test || menu.contains(&index)), "{}", example.name);
        }
    }
}

#[test]
fn the_reference_examples_are_set_1() {
    for lab in first_labs() {
        let file = std::fs::read_to_string(format!(
            "{}/tests/data/cases/{}.jsonl",
            env!("CARGO_MANIFEST_DIR"),
            lab.about().id
        ))
        .unwrap();
        let rows: Vec<Value> = file
            .lines()
            .map(|line| json::parse(line).unwrap())
            .filter(|row| row.get("set").number() == Some(1.0))
            .collect();
        let references: Vec<_> =
            lab.about().examples.iter().filter(|example| example.kind == ExampleKind::Reference).collect();
        assert_eq!(references.len(), rows.len());
        for row in rows {
            let name = row.get("name").text().unwrap();
            let name = REWORDED.iter().find(|names| names.0 == name).map_or(name, |names| names.1);
            let example = references.iter().find(|example| example.name == name).unwrap();
            let written = |input: &Draft| notation::write(lab.about().schema(input), input);
            assert_eq!(
                written(&link::read_query(lab, example.query).unwrap().input),
                written(&Draft(row.get("input").clone()))
            );
        }
    }
}

#[test]
fn every_wrong_preset_misses_a_further_case_and_the_known_share_of_the_reference_ones() {
    for (lab, known) in first_labs().into_iter().zip([[(4, 7), (3, 7)], [(5, 7), (4, 7)], [(10, 11), (10, 11)]]) {
        let judge = |code| tests_of(&Scene { code, ..Scene::new(lab, Draft::default()) });
        assert!(judge(Code::correct()).iter().all(|test| test.verdict == Verdict::Passes));
        for (index, preset) in lab.about().code_template.wrong_presets.iter().enumerate() {
            let tests = judge(preset.code());
            assert!(score(&tests, TestGroup::Further).0 < score(&tests, TestGroup::Further).1, "{}", preset.name);
            assert!(
                known.get(index).is_none_or(|known| *known == score(&tests, TestGroup::Reference)),
                "{}",
                preset.name
            );
        }
    }
}

#[test]
fn a_verdict_looks_past_the_contracts_output() {
    let verdicts = |source: &str| -> HashSet<String> {
        let scene = Scene { code: Code::custom([("sink", source)]), ..Scene::new(lab("heap"), Draft::default()) };
        tests_of(&scene).iter().map(|test| format!("{:?}", test.verdict)).collect()
    };
    assert!(verdicts("false").contains("Fails"));
    assert_eq!(verdicts("child_key <= key"), ["Passes".into(), "Differs".into()].into());
}

#[test]
fn the_released_entries_cover_every_field_preset_condition_and_strategy() {
    let released = concat!(
        include_str!("../../../tests/released/v1.jsonl"),
        include_str!("../../../tests/released/v1-textbook-heaps.jsonl"),
        include_str!("../../../tests/released/v1-hotspot.jsonl"),
        include_str!("../../../tests/released/v1-programs.jsonl"),
        include_str!("../../../tests/released/v2-programs.jsonl"),
        include_str!("../../../tests/released/v2-scripts.jsonl"),
        include_str!("../../../tests/released/v2-heaps.jsonl"),
        include_str!("../../../tests/released/v2-homework.jsonl"),
        include_str!("../../../tests/released/v2-lessons.jsonl"),
        include_str!("../../../tests/released/v1-homework.jsonl")
    );
    for about in first_labs().map(|lab| lab.about()) {
        let own: String = released.lines().filter(|line| line.contains(&format!(r#""lab":"{}""#, about.id))).collect();
        let keys = about.inputs.fields.iter().chain(about.inputs.view_options).map(|field| field.key);
        let keys =
            keys.chain(about.code_template.conditions.iter().map(|slot| slot.name)).map(|key| format!(r#""{key}":"#));
        let presets = about.code_template.presets().map(|preset| format!(r#""rules":"{}""#, preset.name));
        let strategies = about.strategies.iter().map(|name| format!(r#""strategy":"{name}""#));
        assert_eq!(keys.chain(presets).chain(strategies).find(|part| !own.contains(part)), None, "{}", about.id);
    }
    let shared = ACTIVITY_KEYS.iter().map(|field| field.key).chain(["compare", "cases", "recorded"]);
    assert_eq!(shared.into_iter().find(|key| !released.contains(&format!(r#""{key}":"#))), None);
}
