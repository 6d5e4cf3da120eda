//! The reference tests, and other single collections.

use super::LAB;
use serde_json::json;

#[test]
fn every_reference_test_gives_its_correct_and_its_wrong_outputs() {
    LAB.assert_reference_outputs(35, json!({"promote": "age > threshold"}), json!({"promote": "age >= threshold - 1"}));
}

#[test]
fn the_correct_code_holds_every_check_and_tells_every_step() {
    LAB.assert_correct_on_random_inputs();
}

#[test]
fn the_formulas_that_books_misprint_give_their_known_thresholds() {
    let input = json!({"survivors": [[1, 1, 30], [2, 2, 25], [3, 3, 10], [4, 4, 5]], "capacity": 100, "ratio": 50, "max_threshold": 15});
    for (code, threshold) in [("correct", 2), ("one-age", 15), ("older-ages", 1)] {
        assert_eq!(LAB.solve(&json!({"input": input, "rules": code})).unwrap()["threshold"], threshold);
    }
}

#[test]
fn a_run_that_halts_keeps_its_steps_and_says_why() {
    let one = json!({"survivors": [[1, 0, 1]], "capacity": 1, "ratio": 1, "max_threshold": 1});
    LAB.assert_halts(&one, json!({"fits": "size // used > 0"}), "fault", 7, "divides by zero");
}

#[test]
fn the_listing_says_what_runs() {
    let input = json!({"survivors": [], "capacity": 1, "ratio": 1, "max_threshold": 1});
    let listing = LAB.trace(&json!({"input": input}))["code"].to_string();
    assert!(listing.contains("total = 0") && listing.contains("threshold = age"));
}
