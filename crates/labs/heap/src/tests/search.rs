//! The search for counterexamples.

use super::LAB;
use faultline_testing::list;
use serde_json::{Value, json};

const CONDITIONS: &[(&str, &str)] = &[
    ("parent", "( i - 1 ) // 2"),
    ("up", "i > 0 and key < parent_key"),
    ("rise", "key < parent_key"),
    ("right", "right_key < left_key"),
    ("sink", "child_key < key"),
];

#[test]
fn the_search_finds_the_known_smallest_inputs() {
    for (code, differs, breaks) in [
        (json!("bug"), Some(6), Some(6)),
        (json!("failed-fix"), Some(2), Some(3)),
        (json!("swap-once"), Some(12), Some(12)),
        (json!({"rise": "swaps < 2 and key < parent_key"}), Some(24), Some(24)),
        (json!({"sink": "child_key < key and key != 4321"}), Some(3), Some(3)),
        (json!("no-root-guard"), Some(2), Some(2)),
        (json!("sink-on-ties"), Some(3), None),
        (json!({"up": "key < removed_key"}), Some(3), None),
        (json!({"parent": "(i + 1) // 2 - 1", "sink": "key > child_key"}), None, None),
    ] {
        LAB.assert_smallest("slots", code, differs, breaks);
    }
}

#[test]
fn no_fixed_bound_gets_past_the_search_while_an_input_within_the_limits_breaks_it() {
    for (code, table, most) in [
        (json!({"rise": "swaps < 10 and key < parent_key"}), "slots", 6_144),
        (json!({"rise": "swaps < 16 and key < parent_key"}), "slots", 131_071),
        (json!({"rise": "swaps < 17 and key < parent_key"}), "ops", 62_144),
        (json!({"sink": "swaps != 12 and child_key < key"}), "slots", 8_193),
        (json!({"up": "i != 5000 and i > 0 and key < parent_key"}), "slots", 10_000),
        (json!({"up": "i > 2 and key < parent_key"}), "ops", 1),
    ] {
        LAB.assert_broken_within(code, table, most);
    }
}

#[test]
fn every_mutant_is_caught_or_known_to_be_equivalent() {
    // This mutant is equivalent, since an index is never negative.
    assert_eq!(LAB.surviving_mutants(CONDITIONS), ["i != 0 and key < parent_key"]);
}

#[test]
fn the_mutated_conditions_are_the_ones_that_run() {
    LAB.assert_listed(json!({"slots": [[1, 1]], "index": 0}), CONDITIONS);
}

#[test]
fn a_users_input_is_shrunk() {
    let keys = [1, 50, 2, 60, 70, 3, 4, 61, 62, 71, 72, 5, 6, 7];
    let input = json!({"slots": keys.map(|key| [key, key]), "index": 8});
    let shrunk = LAB.shrink(&json!({"input": input, "rules": "bug"}));
    assert_eq!(list(&shrunk["slots"]).len(), 6);
    assert!(LAB.solve(&json!({"input": shrunk})).is_ok_and(|output| output["direction"] == "up"));
    assert_eq!(LAB.shrink(&json!({"input": input})), Value::Null);
}
