//! Workloads with HotSpot's timing.

use crate::support::{Maker, all_hold, list, read, rows, solve, trace};
use faultline::labs::tenuring::{self, Allocation, Input, Output, Settings, Timing};
use faultline::{ErrorCode, Rules};
use serde_json::{Value, json};

fn scene(input: &Value, rules: &str) -> Value {
    json!({"lab": "tenuring", "input": input, "rules": rules})
}

fn number(value: &Value) -> u64 {
    value.as_u64().unwrap()
}

fn small() -> Value {
    let objects = json!([["a", 30, 1], ["b", 25, 2, 4], ["c", 5, 3]]);
    json!({"objects": objects, "capacity": 100, "ratio": 50, "max_threshold": 15, "collections": 3, "timing": "hotspot"})
}

#[test]
fn every_collection_is_as_on_the_real_jvm() {
    let mut compared = 0;
    for row in rows("gc-workloads/workloads.jsonl") {
        let scene = scene(&row["input"], "correct");
        assert!(all_hold(&trace(&scene)));
        for (own, jvm) in list(&solve(&scene).unwrap()["collections"]).iter().zip(list(&row["jvm"])) {
            let promoted = number(&own["promoted_by_age"]) + number(&own["promoted_by_overflow"]);
            assert_eq!(own["threshold"], jvm["threshold"]);
            assert!(number(&own["copied"]).abs_diff(number(&jvm["copied"])) <= 32_000, "{own} {jvm}");
            assert!(promoted.abs_diff(number(&jvm["promoted"])) <= 32_000, "{own} {jvm}");
            compared += 1;
        }
    }
    assert_eq!(compared, 168);
}

/// The contract, written apart from the lab: each collection's threshold, and its bytes copied, promoted and overflowed.
fn by_the_contract(objects: &[[u64; 3]], [capacity, ratio, maximum, collections]: [u64; 4]) -> Vec<[u64; 4]> {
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
fn random_workloads_follow_the_contract_and_every_step_can_be_drawn() {
    let mut maker = Maker::new(16);
    for round in 0..300 {
        let mut below = |bound| maker.below(bound) as u64;
        let count = below(if round % 10 == 0 { 400 } else { 20 });
        let objects: Vec<_> = (0..count)
            .map(|_| [below(40), 1 + below(6), below(9)])
            .map(|[size, birth, life]| [size, birth, birth + life])
            .collect();
        let settings @ [capacity, ratio, max_threshold, collections] = [below(150), below(130), below(6), 1 + below(9)];
        let named: Vec<_> =
            objects.iter().enumerate().map(|(id, [size, birth, death])| json!([id, size, birth, death])).collect();
        let input = json!({"objects": named, "capacity": capacity, "ratio": ratio, "max_threshold": max_threshold,
            "collections": collections, "timing": "hotspot"});
        let figures = |one: &Value| {
            ["threshold", "copied", "promoted_by_age", "promoted_by_overflow"].map(|key| number(&one[key]))
        };
        let own: Vec<_> = list(&solve(&scene(&input, "correct")).unwrap()["collections"]).iter().map(figures).collect();
        assert_eq!(own, by_the_contract(&objects, settings), "{input}");
        assert!(all_hold(&trace(&scene(&input, "correct"))), "{input}");

        let crashing = [json!({"fits": "1 // (3 - size) > 0"}), json!({"crossed": "1 // (2 - age) > 1"})];
        for rules in [json!("correct"), json!("bug"), json!("failed-fix"), json!({"fits": "true", "stay": "true"})]
            .iter()
            .chain(&crashing)
        {
            let scene =
                json!({"lab": "tenuring", "input": input, "rules": rules, "step": below(12 * count as usize + 20)});
            let picture = faultline::export(&scene.to_string(), "svg").unwrap();
            assert!(picture.contains("Eden") && !picture.contains("NaN"), "{scene}");
        }
    }
}

#[test]
fn a_threshold_is_used_one_collection_later_than_with_the_simplified_timing() {
    let promotions = |input: &Input| {
        let Output::Workload(output) = tenuring::solve(input, &Rules::correct()).unwrap() else { unreachable!() };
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
    for (rules, detail) in [("bug", "a is lost (collection 3)"), ("failed-fix", "b was copied twice (collection 3)")] {
        assert_eq!(trace(&scene(&small(), rules))["checks"][0]["detail"], detail);
    }
}

#[test]
fn the_timing_comes_back_from_a_link_and_from_every_saved_form() {
    let text = scene(&small(), "correct").to_string();
    let typed = "capacity = 100\nratio = 50\nmax_threshold = 15\ncollections = 3\ntiming = hotspot\nobjects:\na 30 1\nb 25 2 4\nc 5 3";
    for saved in [faultline::link(&text).unwrap(), faultline::export(&text, "input-csv").unwrap(), typed.into()] {
        assert_eq!(read(&saved).unwrap()["scenes"][0]["input"], small(), "{saved}");
    }
}

#[test]
fn an_error_names_the_timing_or_the_object() {
    let one_collection = json!({"survivors": [], "capacity": 1, "ratio": 1, "max_threshold": 1});
    for (mut input, key, value, words) in [
        (small(), "timing", json!("g1"), ["timing: ", "g1", "write “hotspot”"]),
        (small(), "timing", json!(1), ["timing: ", "1", "not known"]),
        (one_collection, "timing", json!("hotspot"), ["timing: ", "objects", "one collection"]),
        (small(), "objects", json!([["a", 1, 1], ["cache", 1, 3, 2]]), ["object 2", "cache cannot die", "birth at 3"]),
    ] {
        input[key] = value;
        let error = solve(&scene(&input, "correct")).unwrap_err();
        assert!(
            error.code() == ErrorCode::Invalid && words.iter().all(|word| error.to_string().contains(word)),
            "{error}"
        );
    }
}
