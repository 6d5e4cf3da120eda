//! A trace's checks and its end do not depend on which steps are asked for.

use super::LAB;
use crate::{Element, HeapAlgorithm, Input, Operation};
use faultline_core::algorithm::trace_input;
use faultline_core::code::Code;
use faultline_core::run::Status;
use faultline_testing::all_hold;
use serde_json::{Value, json};

fn shuffled(size: usize, ops: Value) -> Value {
    let array: Vec<Value> = (0..size).map(|id| json!([id, id * 7919 % 10_007])).collect();
    json!({"slots": array, "ops": ops})
}

#[test]
fn every_window_has_the_checks_of_the_whole_run() {
    LAB.assert_windows_agree_on_random_inputs();
    for code in ["correct", "build-swaps-once", "sort-stops-early", "no-root-guard", "half-parent"] {
        for ops in [json!([["build"]]), json!([["build"], ["sort"]]), json!([["build"], ["pop"], ["push", "a", -1]])] {
            LAB.assert_windows_agree(&json!({"input": shuffled(20, ops), "rules": code}));
        }
    }
}

#[test]
fn the_checks_of_a_correct_sort_hold_at_any_size() {
    for size in [100, 5_000] {
        let scene = json!({"input": shuffled(size, json!([["build"], ["sort"]]))});
        assert!(all_hold(&LAB.window(&scene, 0, 1_000)), "{size}");
    }
    let elements = (0..100).map(|id| Element::new(id, (id * 37 % 101) as f64));
    let input = Input::script(elements, [Operation::Build, Operation::Sort]);
    let trace = trace_input::<HeapAlgorithm>(&input, &Code::correct(), "", 0..1).unwrap();
    assert!(trace.checks.iter().all(|check| check.status == Status::Holds));
}

#[test]
fn the_first_steps_are_the_same_when_only_they_are_recorded() {
    let ops: Vec<Value> = (0..40).map(|id| json!(["push", id, 40 - id])).chain([json!(["pop"])]).collect();
    let scene = json!({"input": {"ops": ops}, "rules": "left-child"});
    let whole = LAB.trace(&scene);
    for from in [0, 7, 100, 300] {
        let mut part = LAB.window(&scene, from, 10);
        assert_eq!(part["steps"].as_array().unwrap(), &whole["steps"].as_array().unwrap()[from..from + 10]);
        part["steps"] = whole["steps"].clone();
        assert_eq!(part, whole);
    }
}
