//! Workloads, against a real JVM and against a model that shares no code with the lab.

use super::LAB;
use crate::{Allocation, Input, Output, Settings, TenuringAlgorithm, Timing};
use faultline_base::ErrorCode;
use faultline_core::algorithm::solve_input;
use faultline_core::code::Code;
use faultline_testing::workloads::RandomWorkload;
use faultline_testing::workloads::{random_workload, small_workload};
use faultline_testing::{Maker, all_hold, list, rows};
use serde_json::{Value, json};
use std::collections::BTreeSet;

fn scene(input: &Value, code: &str) -> Value {
    json!({"input": input, "rules": code})
}

fn number(value: &Value) -> u64 {
    value.as_u64().unwrap()
}

#[test]
fn every_collection_is_as_on_the_real_jvm() {
    let mut compared = 0;
    for row in rows("gc-workloads/workloads.jsonl") {
        let scene = scene(&row["input"], "correct");
        assert!(all_hold(&LAB.trace(&scene)));
        for (own, jvm) in list(&LAB.solve(&scene).unwrap()["collections"]).iter().zip(list(&row["jvm"])) {
            let promoted = number(&own["promoted_by_age"]) + number(&own["promoted_by_overflow"]);
            assert_eq!(own["threshold"], jvm["threshold"]);
            assert!(number(&own["copied"]).abs_diff(number(&jvm["copied"])) <= 32_000, "{own} {jvm}");
            assert!(promoted.abs_diff(number(&jvm["promoted"])) <= 32_000, "{own} {jvm}");
            compared += 1;
        }
    }
    assert_eq!(compared, 168);
}

/// A naive collector. It returns each collection's threshold, and its bytes copied, promoted and overflowed.
fn naive_collections(objects: &[[u64; 3]], [capacity, ratio, maximum, collections]: [u64; 4]) -> Vec<[u64; 4]> {
    let (mut threshold, mut young) = (maximum, Vec::<(u64, usize)>::new());
    let collect = |now| {
        young.extend((0..objects.len()).filter(|&id| objects[id][1] == now).map(|id| (0, id)));
        young.retain(|&(_, id)| objects[id][2] > now);
        young.sort();
        let mut bytes = [0; 3];
        young.retain_mut(|(age, id)| {
            let size = objects[*id][0];
            let fate = if *age >= threshold { 1 } else { 2 * usize::from(bytes[0] + size > capacity) };
            (bytes[fate], *age) = (bytes[fate] + size, *age + 1);
            fate == 0
        });
        let total = |age| young.iter().filter(|copy| copy.0 <= age).map(|copy| objects[copy.1][0]).sum::<u64>();
        threshold = (1..=maximum).find(|&age| total(age) > capacity * ratio / 100).unwrap_or(maximum);
        [threshold, bytes[0], bytes[1], bytes[2]]
    };
    (1..=collections).map(collect).collect()
}

#[test]
fn random_workloads_agree_with_a_naive_model() {
    let mut maker = Maker::new(16);
    for round in 0..300 {
        let RandomWorkload { objects, settings, input } = random_workload(&mut maker, round);
        let figures = |one: &Value| {
            ["threshold", "copied", "promoted_by_age", "promoted_by_overflow"].map(|key| number(&one[key]))
        };
        let own: Vec<_> =
            list(&LAB.solve(&scene(&input, "correct")).unwrap()["collections"]).iter().map(figures).collect();
        assert_eq!(own, naive_collections(&objects, settings), "{input}");
        assert!(all_hold(&LAB.trace(&scene(&input, "correct"))), "{input}");
    }
}

#[test]
fn a_threshold_is_used_one_collection_later_than_with_the_simplified_timing() {
    let promotions = |input: &Input| {
        let Output::Workload(output) = solve_input::<TenuringAlgorithm>(input, &Code::correct()).unwrap() else {
            unreachable!()
        };
        output.collections.iter().map(|one| (one.threshold, one.promoted_by_age)).collect::<Vec<_>>()
    };
    let objects = [Allocation::new("a", 30, 1, None), Allocation::new("b", 25, 2, None)];
    let input = Input::workload(objects, Settings::new(100, 50, 15), 3);
    assert_eq!(promotions(&input), [(15, 0), (2, 0), (15, 30)]);
    assert_eq!(promotions(&input.clone().with_timing(Timing::Hotspot)), promotions(&input));
    assert_eq!(promotions(&input.with_timing(Timing::Simplified)), [(15, 0), (2, 30), (15, 0)]);
}

#[test]
fn the_bug_loses_an_object_and_the_failed_fix_has_one_twice() {
    for (code, detail) in [("bug", "a is lost (collection 3)"), ("failed-fix", "b was copied twice (collection 3)")] {
        assert_eq!(LAB.trace(&scene(&small_workload(), code))["checks"][0]["detail"], detail);
    }
}

#[test]
fn an_error_names_the_timing_or_the_object() {
    let one_collection = json!({"survivors": [], "capacity": 1, "ratio": 1, "max_threshold": 1});
    for (mut input, key, value, words) in [
        (small_workload(), "timing", json!("g1"), ["timing: ", "g1", "write “hotspot”"]),
        (small_workload(), "timing", json!(1), ["timing: ", "1", "not known"]),
        (one_collection, "timing", json!("hotspot"), ["timing: ", "objects", "one collection"]),
        (
            small_workload(),
            "objects",
            json!([["a", 1, 1], ["cache", 1, 3, 2]]),
            ["object 2", "cache cannot die", "birth at 3"],
        ),
    ] {
        input[key] = value;
        let error = LAB.solve(&scene(&input, "correct")).unwrap_err();
        assert!(
            error.code() == ErrorCode::Invalid && words.iter().all(|word| error.to_string().contains(word)),
            "{error}"
        );
    }
}

#[test]
fn bytes_are_conserved_over_a_workload() {
    let mut maker = Maker::new(3);
    let mut seen = BTreeSet::new();
    for _ in 0..200 {
        let lives: Vec<[usize; 3]> =
            (0..maker.below(30)).map(|_| [maker.below(30), 1 + maker.below(9), maker.below(12)]).collect();
        let objects: Vec<Value> =
            lives.iter().enumerate().map(|(id, [size, birth, life])| json!([id, size, birth, birth + life])).collect();
        let input = json!({"objects": objects, "capacity": maker.below(120), "ratio": maker.below(120), "max_threshold": maker.below(6), "collections": 10});
        let scene = json!({"input": input});
        let output = LAB.solve(&scene).unwrap();
        let (mut young, mut old) = (0, 0);
        for (number, collection) in (1..).zip(list(&output["collections"])) {
            let bytes = |field: &str| collection[field].as_u64().unwrap() as usize;
            let promoted = bytes("promoted_by_age") + bytes("promoted_by_overflow");
            assert_eq!(young + bytes("born"), bytes("died_young") + bytes("copied") + promoted, "{scene}");
            (young, old) = (bytes("copied"), old + promoted - bytes("died_after_promotion"));
            let alive = lives.iter().filter(|[_, birth, life]| (*birth..birth + life).contains(&number));
            assert_eq!(young + old, alive.map(|life| life[0]).sum::<usize>(), "{scene}");
            seen.extend(
                ["promoted_by_age", "promoted_by_overflow", "died_after_promotion"]
                    .into_iter()
                    .filter(|field| bytes(field) > 0),
            );
        }
        assert!(all_hold(&LAB.trace(&scene)));
    }
    assert_eq!(seen.len(), 3);
}

#[test]
fn every_window_has_the_checks_of_the_whole_run() {
    LAB.assert_windows_agree_on_random_inputs();
    let objects: Vec<Value> = (0..20).map(|id| json!([id, 10, 1 + id % 5, 2 + id % 5 + id % 7])).collect();
    let input = json!({"objects": objects, "capacity": 90, "ratio": 50, "max_threshold": 4, "collections": 8});
    for code in ["correct", "bug", "failed-fix"] {
        LAB.assert_windows_agree(&scene(&input, code));
    }
}
