use super::support::{VIEWPORTS, examples, first_labs, frames, lab};
use crate::base::Value;
use crate::engine::ExampleKind;
use crate::formats::link;
use crate::labs::LabId;
use crate::rules::Rules;
use crate::run::Status;
use crate::scene::Scene;
use crate::scene::saved_activity::ACTIVITY_KEYS;
use crate::stage::cases::{CaseGroup, Verdict, judge_cases, score};
use crate::text::{json, notation};
use std::collections::HashSet;

#[test]
fn the_examples_reach_every_branch() {
    for lab in LabId::all() {
        let scenes = examples().filter(|scene| scene.about().id == lab.about().id);
        let mut answers = HashSet::new();
        for run in scenes.filter_map(|scene| scene.run(&scene.rules).ok()) {
            let questions = (0..=run.outline().last).filter_map(|step| run.narrate(step).call);
            answers.extend(questions.map(|call| (call.condition, run.rules().holds(call).unwrap())));
        }
        assert_eq!(
            answers.len(),
            2 * lab.about().rulebook.conditions.len() - usize::from(lab.about().id == "tenuring"),
            "{answers:?}"
        );
    }
}

#[test]
fn under_correct_rules_no_check_looks_broken_at_any_step() {
    for frame in examples().flat_map(|scene| frames(&scene, VIEWPORTS[0])) {
        assert!(frame.checks.iter().all(|check| check.status != Status::Broken), "{}", frame.sides[0].sentence);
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
            let example = references.iter().find(|example| row.get("name").text() == Some(example.name)).unwrap();
            let written = |input: &Value| notation::write(lab.about().form(input), input);
            assert_eq!(written(&link::read_query(lab, example.query).unwrap().input), written(row.get("input")));
        }
    }
}

#[test]
fn every_wrong_preset_misses_a_further_case_and_the_known_share_of_the_reference_ones() {
    for (lab, known) in first_labs().into_iter().zip([[(4, 7), (3, 7)], [(5, 7), (4, 7)], [(10, 11), (10, 11)]]) {
        let judge = |rules| judge_cases(&Scene { rules, ..Scene::new(lab, Value::Null) });
        assert!(judge(Rules::correct()).iter().all(|case| case.verdict == Verdict::Passes));
        for (index, preset) in lab.about().rulebook.wrong_presets.iter().enumerate() {
            let cases = judge(preset.rules());
            assert!(score(&cases, CaseGroup::Further).0 < score(&cases, CaseGroup::Further).1, "{}", preset.name);
            assert!(
                known.get(index).is_none_or(|known| *known == score(&cases, CaseGroup::Reference)),
                "{}",
                preset.name
            );
        }
    }
}

#[test]
fn a_verdict_looks_past_the_contracts_output() {
    let verdicts = |source: &str| -> HashSet<String> {
        let scene = Scene { rules: Rules::custom([("sink", source)]), ..Scene::new(lab("heap"), Value::Null) };
        judge_cases(&scene).iter().map(|case| format!("{:?}", case.verdict)).collect()
    };
    assert!(verdicts("false").contains("Fails"));
    assert_eq!(verdicts("child_key <= key"), ["Passes".into(), "Differs".into()].into());
}

#[test]
fn the_released_entries_cover_every_field_preset_condition_and_strategy() {
    let released = include_str!("../../../tests/released/v1.jsonl");
    for about in first_labs().map(|lab| lab.about()) {
        let own: String = released.lines().filter(|line| line.contains(&format!(r#""lab":"{}""#, about.id))).collect();
        let keys = about.fields.iter().chain(about.view_options).map(|field| field.key);
        let keys = keys.chain(about.rulebook.conditions.iter().map(|slot| slot.name)).map(|key| format!(r#""{key}":"#));
        let presets = about.rulebook.presets().map(|preset| format!(r#""rules":"{}""#, preset.name));
        let strategies = about.strategies.iter().map(|name| format!(r#""strategy":"{name}""#));
        assert_eq!(keys.chain(presets).chain(strategies).find(|part| !own.contains(part)), None, "{}", about.id);
    }
    let shared = ACTIVITY_KEYS.iter().map(|field| field.key).chain(["compare", "cases", "recorded"]);
    assert_eq!(shared.into_iter().find(|key| !released.contains(&format!(r#""{key}":"#))), None);
}
