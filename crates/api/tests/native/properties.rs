use crate::support::{LABS, Maker, all_hold, list, solve, trace};
use serde_json::{Value, json};
use std::collections::BTreeSet;

#[test]
fn correct_rules_hold_every_check_and_tell_every_step() {
    let mut maker = Maker::new(1);
    for lab in LABS {
        for _ in 0..300 {
            let scene = json!({"lab": lab, "input": maker.input(lab)});
            let run = trace(&scene);
            assert!(all_hold(&run), "{scene}");
            assert_eq!(run["length"], list(&run["steps"]).len());
            for step in list(&run["steps"]) {
                assert!((1..=list(&run["code"]).len() as u64).contains(&step["line"].as_u64().unwrap()));
                let text = step["text"].as_str().unwrap();
                assert!(text.ends_with('.') && !text.contains("But") && !text.contains("NaN"), "{text}");
            }
        }
    }
}

#[test]
fn any_script_keeps_a_valid_heap() {
    let mut maker = Maker::new(2);
    for _ in 0..200 {
        // Keys are distinct, so that the model knows which record a pop takes.
        let (mut held, mut ops, mut popped) = (Vec::<(i64, usize)>::new(), Vec::new(), Vec::new());
        for turn in 0..maker.below(60) {
            let key = (maker.below(40) as i64 - 20) * 100 + turn as i64;
            held.sort_unstable();
            let at = maker.below(held.len().max(1));
            ops.push(match if held.is_empty() { 0 } else { maker.below(5) } {
                0 | 1 => {
                    held.push((key, turn));
                    json!(["push", turn, key])
                }
                2 => {
                    popped.push(held.remove(0).1);
                    json!(["pop"])
                }
                3 => json!(["erase", held.remove(at).1]),
                _ => {
                    held[at].0 = key;
                    json!(["update", held[at].1, key])
                }
            });
        }
        let scene = json!({"lab": "heap", "input": {"slots": [], "ops": ops}});
        let output = solve(&scene).unwrap();
        let mut slots: Vec<(i64, usize)> = list(&output["slots"])
            .iter()
            .map(|row| (row[1].as_i64().unwrap(), row[0].as_u64().unwrap() as usize))
            .collect();
        assert!((1..slots.len()).all(|slot| slots[(slot - 1) / 2].0 <= slots[slot].0), "{scene}");
        slots.sort_unstable();
        held.sort_unstable();
        assert_eq!((slots, &output["popped"]), (held, &json!(popped)));
        assert!(all_hold(&trace(&scene)));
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
        let scene = json!({"lab": "tenuring", "input": input});
        let output = solve(&scene).unwrap();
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
        assert!(all_hold(&trace(&scene)));
    }
    assert_eq!(seen.len(), 3);
}

/// Pairs of a region and a point, both as JSON text.
fn cells(groups: &Value) -> impl Iterator<Item = (String, String)> {
    let groups = groups.as_object().unwrap().iter();
    groups.flat_map(|(region, points)| {
        list(points).iter().map(move |point| (json!(region).to_string(), point.to_string()))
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
        for rules in [json!("correct"), json!({"again": "grew or false"})] {
            let output = solve(&json!({"lab": "regions", "input": input, "rules": rules})).unwrap();
            assert_eq!(cells(&output["points"]).collect::<BTreeSet<_>>(), expected);
        }
        // The checks compare each strategy's own points with that solution.
        for strategy in ["passes", "worklist", "components"] {
            assert!(
                all_hold(&trace(&json!({"lab": "regions", "input": input, "strategy": strategy}))),
                "{strategy}: {input}"
            );
        }
    }
}
