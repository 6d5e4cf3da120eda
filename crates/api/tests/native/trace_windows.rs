//! A trace's checks and its end do not depend on which steps are asked for.

use crate::support::{Maker, all_hold, trace};
use faultline::labs::heap::{Element, Input, Operation};
use serde_json::{Value, json};

fn window(scene: &Value, from: usize, count: usize) -> Value {
    serde_json::from_str(&faultline::trace(&scene.to_string(), from, count).unwrap()).unwrap()
}

fn shuffled(size: usize, ops: Value) -> Value {
    let slots: Vec<Value> = (0..size).map(|id| json!([id, id * 7919 % 10_007])).collect();
    json!({"slots": slots, "ops": ops})
}

#[test]
fn every_window_has_the_checks_of_the_whole_run() {
    let mut maker = Maker::new(24);
    let mut scenes = Vec::new();
    for rules in ["correct", "bug", "failed-fix"] {
        for lab in ["tenuring", "heap", "regions"] {
            scenes.extend((0..15).map(|_| json!({"lab": lab, "input": maker.input(lab), "rules": rules})));
        }
        let objects: Vec<Value> = (0..20).map(|id| json!([id, 10, 1 + id % 5, 2 + id % 5 + id % 7])).collect();
        let input = json!({"objects": objects, "capacity": 90, "ratio": 50, "max_threshold": 4, "collections": 8});
        scenes.push(json!({"lab": "tenuring", "input": input, "rules": rules}));
    }
    for rules in ["correct", "build-swaps-once", "sort-stops-early", "no-root-guard", "half-parent"] {
        for ops in [json!([["build"]]), json!([["build"], ["sort"]]), json!([["build"], ["pop"], ["push", "a", -1]])] {
            scenes.push(json!({"lab": "heap", "input": shuffled(20, ops), "rules": rules}));
        }
    }
    for scene in scenes {
        let whole = trace(&scene);
        let length = whole["length"].as_u64().unwrap() as usize;
        for (from, count) in [(0, 0), (0, 1), (length / 2, 1), (0, length.saturating_sub(2)), (length, 5)] {
            let part = window(&scene, from, count);
            assert_eq!((&part["checks"], &part["end"]), (&whole["checks"], &whole["end"]), "{from}+{count} {scene}");
        }
    }
}

#[test]
fn the_checks_of_a_correct_sort_hold_at_any_size() {
    for size in [100, 5_000] {
        let scene = json!({"lab": "heap", "input": shuffled(size, json!([["build"], ["sort"]]))});
        assert!(all_hold(&window(&scene, 0, 1_000)), "{size}");
    }
    let elements = (0..100).map(|id| Element::new(id, (id * 37 % 101) as f64));
    let input = Input::script(elements, [Operation::Build, Operation::Sort]);
    let trace = faultline::labs::heap::trace(&input, &faultline::Rules::correct(), 0..1).unwrap();
    assert!(trace.checks.iter().all(|check| check.status == faultline::Status::Holds));
}
