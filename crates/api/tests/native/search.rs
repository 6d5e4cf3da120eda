use crate::support::{all_hold, counterexample, list, solve, trace};
use serde_json::{Value, json};

fn items(input: &Value) -> Option<usize> {
    ["survivors", "slots", "regions"].into_iter().find_map(|field| input[field].as_array()).map(Vec::len)
}

#[test]
fn the_search_finds_the_known_smallest_inputs() {
    for (lab, rules, differs, breaks) in [
        ("tenuring", json!("bug"), Some(1), Some(1)),
        ("tenuring", json!("failed-fix"), Some(1), Some(1)),
        ("tenuring", json!("one-age"), Some(2), Some(2)),
        ("tenuring", json!({"promote": "age >= threshold and size != 7777"}), Some(1), Some(1)),
        ("tenuring", json!({"crossed": "total > desired and age != 12"}), Some(1), Some(1)),
        ("heap", json!("bug"), Some(6), Some(6)),
        ("heap", json!("failed-fix"), Some(2), Some(3)),
        ("heap", json!("swap-once"), Some(12), Some(12)),
        ("heap", json!({"rise": "swaps < 2 and key < parent_key"}), Some(24), Some(24)),
        ("heap", json!({"sink": "child_key < key and key != 4321"}), Some(3), Some(3)),
        ("heap", json!("no-root-guard"), Some(2), Some(2)),
        ("heap", json!("sink-on-ties"), Some(3), None),
        ("heap", json!({"up": "key < removed_key"}), Some(3), None),
        ("regions", json!("bug"), Some(3), Some(3)),
        ("regions", json!({"again": "grew and pass < 5"}), Some(7), Some(7)),
        ("regions", json!({"again": "grew and pass < 60"}), Some(62), Some(62)),
        ("regions", json!({"again": "grew and links < 30"}), Some(3), Some(3)),
        ("regions", json!({"violates": "hits > 0 and held < 50"}), Some(1), Some(1)),
        ("tenuring", json!({"promote": "not age < threshold", "desired": "ratio * capacity / 100"}), None, None),
        ("heap", json!({"parent": "(i + 1) // 2 - 1", "sink": "key > child_key"}), None, None),
        ("regions", json!({"violates": "hits >= 1", "again": "grew or pass < 2"}), None, None),
    ] {
        let found = counterexample(lab, &rules);
        assert_eq!((items(&found["differs"]), items(&found["breaks"])), (differs, breaks), "{rules}: {found}");
        assert!(found["searched"].as_str().unwrap().contains("not a proof"));
        if breaks.is_some() {
            assert!(!all_hold(&trace(&json!({"lab": lab, "input": found["breaks"], "rules": rules}))), "{rules}");
        }
    }
}

#[test]
fn the_smallest_input_is_still_worth_showing() {
    let found = counterexample("tenuring", &json!("bug"));
    assert_eq!(found["breaks"], json!({"survivors": [[1, 1, 1]], "capacity": 1, "ratio": 100, "max_threshold": 1}));
}

#[test]
fn a_users_input_is_shrunk() {
    let shrink = |scene: Value| serde_json::from_str::<Value>(&faultline::shrink(&scene.to_string()).unwrap()).unwrap();
    let keys = [1, 50, 2, 60, 70, 3, 4, 61, 62, 71, 72, 5, 6, 7];
    let input = json!({"slots": keys.map(|key| [key, key]), "index": 8});
    let shrunk = shrink(json!({"lab": "heap", "input": input, "rules": "bug"}));
    assert_eq!(items(&shrunk), Some(6));
    assert!(solve(&json!({"lab": "heap", "input": shrunk})).is_ok_and(|output| output["direction"] == "up"));
    assert_eq!(shrink(json!({"lab": "heap", "input": input})), Value::Null);
}

const CONDITIONS: [(&str, &str, &str); 12] = [
    ("tenuring", "desired", "capacity * ratio // 100"),
    ("tenuring", "crossed", "total > desired"),
    ("tenuring", "promote", "age >= threshold"),
    ("tenuring", "stay", "age < threshold"),
    ("tenuring", "fits", "used + size <= capacity"),
    ("heap", "parent", "( i - 1 ) // 2"),
    ("heap", "up", "i > 0 and key < parent_key"),
    ("heap", "rise", "key < parent_key"),
    ("heap", "right", "right_key < left_key"),
    ("heap", "sink", "child_key < key"),
    ("regions", "again", "grew"),
    ("regions", "violates", "hits > 0"),
];

const EQUIVALENT: [(&str, &str); 2] =
    [("i != 0 and key < parent_key", "a slot is never negative"), ("hits != 0", "a count is never negative")];

fn mutations(token: &str) -> Vec<String> {
    let families: [&[&str]; 4] = [
        &["+", "-", "*", "//", "%"],
        &["<", "<=", ">", ">=", "==", "!="],
        &["and", "or"],
        &["grew", "not grew", "true", "false"],
    ];
    match token.parse::<i64>() {
        Ok(constant) => vec![(constant - 1).to_string(), (constant + 1).to_string()],
        Err(_) => families
            .into_iter()
            .filter(|family| family.contains(&token))
            .flatten()
            .filter(|other| **other != token)
            .map(ToString::to_string)
            .collect(),
    }
}

#[test]
fn every_mutant_is_caught_or_known_to_be_equivalent() {
    let mut survivors = Vec::new();
    for (lab, condition, correct) in CONDITIONS {
        let tokens: Vec<&str> = correct.split(' ').collect();
        for (at, token) in tokens.iter().enumerate() {
            for mutation in mutations(token) {
                let mutant = [&tokens[..at], &[&mutation], &tokens[at + 1..]].concat().join(" ");
                if counterexample(lab, &json!({condition: mutant}))["differs"].is_null() {
                    survivors.push(mutant);
                }
            }
        }
    }
    assert_eq!(survivors, EQUIVALENT.map(|(mutant, _reason)| mutant));
}

#[test]
fn the_mutated_conditions_are_the_ones_that_run() {
    let inputs = json!({
        "tenuring": {"survivors": [], "capacity": 0, "ratio": 0, "max_threshold": 0},
        "heap": {"slots": [[1, 1]], "index": 0},
        "regions": {"regions": []},
    });
    for (lab, _, correct) in CONDITIONS {
        let code = trace(&json!({"lab": lab, "input": inputs[lab]}));
        assert!(
            list(&code["code"]).iter().any(|line| line
                .as_str()
                .unwrap()
                .replace(' ', "")
                .contains(&correct.replace(' ', "")))
        );
    }
}
