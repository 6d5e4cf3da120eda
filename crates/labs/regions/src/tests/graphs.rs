//! Constraint graphs: the reference tests, random ones against datafrog, and the largest that are allowed.

use super::LAB;
use faultline_base::ErrorCode;
use faultline_testing::lifetimes::backward_chain;
use faultline_testing::{Maker, all_hold, list};
use serde_json::{Value, json};
use std::collections::BTreeSet;

#[test]
fn every_reference_test_gives_its_correct_and_its_wrong_outputs() {
    LAB.assert_reference_outputs(55, json!({"again": "false"}), json!({"again": "grew and links < 2"}));
}

#[test]
fn the_correct_code_holds_every_check_and_tells_every_step() {
    LAB.assert_correct_on_random_inputs();
}

/// Iterates over the pairs of a lifetime and a point, both as JSON text.
fn cells(groups: &Value) -> impl Iterator<Item = (String, String)> {
    let groups = groups.as_object().unwrap().iter();
    groups.flat_map(|(lifetime, points)| {
        list(points).iter().map(move |point| (json!(lifetime).to_string(), point.to_string()))
    })
}

#[test]
fn every_strategy_agrees_with_datafrog() {
    let mut maker = Maker::new(4);
    for _ in 0..300 {
        let input = maker.input("regions");
        let flow = |pair: &Value, from: usize| (pair[from].to_string(), pair[1 - from].to_string());
        let both_ways = list(&input["equalities"]).iter().flat_map(|pair| [flow(pair, 0), flow(pair, 1)]);
        let flows: datafrog::Relation<_> =
            list(&input["edges"]).iter().map(|pair| flow(pair, 1)).chain(both_ways).collect();
        let mut iteration = datafrog::Iteration::new();
        let holds = iteration.variable("holds");
        holds.extend(cells(&input["demands"]).chain(cells(&input["universal"])));
        while iteration.changed() {
            holds.from_join(&holds, &flows, |_, point: &String, into: &String| (into.clone(), point.clone()));
        }
        let expected: BTreeSet<_> = holds.complete().iter().cloned().collect();

        // An `again` that is spelt differently keeps `solve` from taking the cheapest strategy.
        for code in [json!("correct"), json!({"again": "grew or false"})] {
            let output = LAB.solve(&json!({"input": input, "rules": code})).unwrap();
            assert_eq!(cells(&output["points"]).collect::<BTreeSet<_>>(), expected);
        }
        // The checks compare each strategy's own points with that solution.
        for strategy in ["passes", "worklist", "components"] {
            assert!(all_hold(&LAB.trace(&json!({"input": input, "strategy": strategy}))), "{strategy}: {input}");
        }
    }
}

#[test]
fn a_run_that_halts_keeps_its_steps_and_says_why() {
    LAB.assert_halts(&json!({"regions": ["a"]}), json!("never-stop"), "endless", 104, "101 passes");
}

#[test]
fn every_window_has_the_checks_of_the_whole_run() {
    LAB.assert_windows_agree_on_random_inputs();
}

#[test]
fn the_listing_says_what_runs() {
    let run = LAB.trace(&json!({"input": {"regions": []}, "strategy": "worklist"}));
    assert!(run["code"].to_string().contains("is not queued"));
}

#[test]
fn a_backward_chain_of_100_000_lifetimes_is_solved_though_its_trace_is_cut_short() {
    let mut scene = backward_chain(100_000, 1);
    assert_eq!(LAB.solve(&scene).unwrap()["points"]["r0"], json!([0]));
    let last_step = |scene: &Value| LAB.window(scene, 19_999_999, 1);
    let cut = last_step(&scene);
    assert_eq!((&cut["end"], &cut["length"]), (&json!("too-large"), &json!(20_000_000)));
    assert!(cut["steps"][0]["text"].as_str().unwrap().contains("components strategy"));
    scene["strategy"] = json!("components");
    assert_eq!(last_step(&scene)["end"], "finished");
}

#[test]
fn twenty_million_points_may_be_held_and_no_more() {
    let end = |scene: &mut Value| {
        scene["strategy"] = json!("components");
        LAB.window(scene, 0, 0)["end"].clone()
    };
    let mut scene = backward_chain(2_000, 10_000);
    assert_eq!(end(&mut scene), "finished");
    scene["input"]["demands"]["r0"] = json!(["one more"]);
    let error = LAB.solve(&scene).unwrap_err();
    assert!(error.code() == ErrorCode::TooLarge && error.to_string().contains("20,000,000 points"), "{error}");
}
