//! The search for counterexamples.

use super::LAB;
use serde_json::json;

const CONDITIONS: &[(&str, &str)] = &[
    ("desired", "capacity * ratio // 100"),
    ("crossed", "total > desired"),
    ("promote", "age >= threshold"),
    ("stay", "age < threshold"),
    ("fits", "used + size <= capacity"),
];

#[test]
fn the_search_finds_the_known_smallest_inputs() {
    for (code, differs, breaks) in [
        (json!("bug"), Some(1), Some(1)),
        (json!("failed-fix"), Some(1), Some(1)),
        (json!("one-age"), Some(2), Some(2)),
        (json!({"promote": "age >= threshold and size != 7777"}), Some(1), Some(1)),
        (json!({"crossed": "total > desired and age != 12"}), Some(1), Some(1)),
        (json!({"promote": "not age < threshold", "desired": "ratio * capacity / 100"}), None, None),
    ] {
        LAB.assert_smallest("survivors", code, differs, breaks);
    }
}

#[test]
fn no_fixed_bound_gets_past_the_search_while_an_input_within_the_limits_breaks_it() {
    LAB.assert_broken_within(json!({"fits": "used + size <= capacity and size < 1000 * 1000 * 1000"}), "survivors", 1);
}

#[test]
fn every_mutant_is_caught_or_known_to_be_equivalent() {
    assert_eq!(LAB.surviving_mutants(CONDITIONS), Vec::<String>::new());
}

#[test]
fn the_mutated_conditions_are_the_ones_that_run() {
    LAB.assert_listed(json!({"survivors": [], "capacity": 0, "ratio": 0, "max_threshold": 0}), CONDITIONS);
}

#[test]
fn the_smallest_input_is_still_worth_showing() {
    let found = LAB.counterexample(&json!({"rules": "bug"}));
    assert_eq!(found["breaks"], json!({"survivors": [[1, 1, 1]], "capacity": 1, "ratio": 100, "max_threshold": 1}));
}
