//! The search for counterexamples.

use super::LAB;
use serde_json::json;

const CONDITIONS: &[(&str, &str)] = &[("again", "grew"), ("violates", "hits > 0")];

#[test]
fn the_search_finds_the_known_smallest_inputs() {
    for (code, differs, breaks) in [
        (json!("bug"), Some(3), Some(3)),
        (json!({"again": "grew and pass < 5"}), Some(7), Some(7)),
        (json!({"again": "grew and pass < 60"}), Some(62), Some(62)),
        (json!({"again": "grew and links < 30"}), Some(3), Some(3)),
        (json!({"violates": "hits > 0 and held < 50"}), Some(1), Some(1)),
        (json!({"violates": "hits >= 1", "again": "grew or pass < 2"}), None, None),
    ] {
        LAB.assert_smallest("regions", code, differs, breaks);
    }
}

#[test]
fn no_fixed_bound_gets_past_the_search_while_an_input_within_the_limits_breaks_it() {
    for (code, table, most) in [
        (json!({"again": "grew and pass < 400"}), "regions", 402),
        (json!({"again": "grew and pass < 2000"}), "regions", 2_002),
        (json!({"again": "grew and pass * pass < 1000 * 1000"}), "regions", 1_002),
        (json!({"again": "grew and pass != 1500"}), "regions", 1_502),
        (json!({"again": "grew and links < 30000"}), "edges", 30_000),
        (json!({"violates": "hits > 0 and held < 5000"}), "regions", 1),
    ] {
        LAB.assert_broken_within(code, table, most);
    }
}

#[test]
fn every_mutant_is_caught_or_known_to_be_equivalent() {
    // This mutant is equivalent, since a count is never negative.
    assert_eq!(LAB.surviving_mutants(CONDITIONS), ["hits != 0"]);
}

#[test]
fn the_mutated_conditions_are_the_ones_that_run() {
    LAB.assert_listed(json!({"regions": []}), CONDITIONS);
}
