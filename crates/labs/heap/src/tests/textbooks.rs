//! The heap in all four conventions, against the books' worked examples.

use super::LAB;
use faultline_base::ErrorCode;
use faultline_testing::heaps::{CONVENTIONS, keys};
use faultline_testing::{all_hold, list};
use serde_json::{Value, json};

fn heap(input: Value) -> Value {
    json!({"input": input})
}

fn elements(keys: &str) -> Value {
    let key = |word: &str| word.parse::<i64>().map_or(json!(word), Value::from);
    keys.split(' ').enumerate().map(|(id, word)| json!([id, key(word)])).collect()
}

fn broken(trace: &Value) -> Vec<&str> {
    let checks = list(&trace["checks"]).iter().filter(|check| check["status"] == "broken");
    checks.map(|check| check["name"].as_str().unwrap()).collect()
}

#[test]
fn the_worked_builds_and_sorts_come_out_as_in_the_books() {
    for (array, built, sorted) in [
        ("4 1 3 2 16 9 10 14 8 7", "16 14 10 8 7 9 3 2 4 1", "1 2 3 4 7 8 9 10 14 16"),
        ("S O R T E X A M P L E", "X T S P L R A M O E E", "A E E L M O P R S T X"),
    ] {
        for (ops, expected) in [(json!([["build"]]), built), (json!([["build"], ["sort"]]), sorted)] {
            let scene = heap(json!({"slots": elements(array), "ops": ops, "order": "max", "base": 1}));
            assert_eq!(keys(&LAB.solve(&scene).unwrap()["slots"]), expected);
            assert!(all_hold(&LAB.trace(&scene)));
        }
    }
}

#[test]
fn indexes_count_from_the_base_in_the_input_the_output_the_conditions_and_the_sentences() {
    let mut scene =
        heap(json!({"slots": elements("20 9 18 7 8 16 14 2 4 1 5 15"), "index": 5, "order": "max", "base": 1}));
    let output = LAB.solve(&scene).unwrap();
    assert_eq!(
        [&output["removed"], &output["direction"], &output["replacement_location"]],
        [&json!(4), &json!("up"), &json!([11, 5])]
    );
    let run = LAB.trace(&scene);
    assert_eq!(run["steps"][1]["text"], "We delete 8, which leaves a hole at index 5.");
    assert_eq!(run["steps"][3]["values"], "5 > 1 and 15 > 9 is true");
    assert!(list(&run["code"]).contains(&json!("    swap with the parent, at i // 2")));

    scene["input"]["index"] = json!(1);
    scene["rules"] = json!({"sink": "child_key > key and i != 3"});
    assert_eq!(broken(&LAB.trace(&scene)), ["No parent above a larger child"]);
}

#[test]
fn words_are_shown_in_place_of_their_ranks_and_equal_ones_are_told_apart() {
    let run = LAB.trace(&heap(json!({"slots": elements("E A E"), "ops": [["build"]]})));
    assert_eq!(run["steps"][3]["values"], "E < A is false");
    assert!(
        run["steps"][3]["text"]
            .as_str()
            .unwrap()
            .starts_with("The right child E (2nd) is larger than the left child A")
    );
}

#[test]
fn a_word_that_looks_like_a_number_gets_a_warning() {
    let warnings = |key: &str| LAB.trace(&heap(json!({"slots": [["a", key]], "index": 0})))["warnings"].to_string();
    for key in ["5kg", "0x10", "9", "$5", "-1,5"] {
        assert!(warnings(key).contains("is a word, not a number"), "{key}");
    }
    for key in ["fig", "B2", "+"] {
        assert_eq!(warnings(key), "[]", "{key}");
    }
}

#[test]
fn an_error_says_what_is_wrong_with_the_input() {
    for (input, place, cause) in [
        (json!({"slots": elements("1 B"), "index": 0}), "element at index 1, key", "all numbers or all words"),
        (
            json!({"slots": elements("A"), "ops": [["push", 7, 1]], "base": 1}),
            "operation 1, key",
            "all numbers or all words",
        ),
        (json!({"slots": elements("1 2"), "ops": [["sort"], ["pop"]]}), "operation 1", "must be the last"),
        (json!({"slots": elements("1 2"), "index": 0, "base": 1}), "index", "the indexes 1 to 2"),
        (json!({"slots": elements("1 2"), "index": 3, "base": 1}), "index", "the indexes 1 to 2"),
        (json!({"slots": elements("1 2"), "index": 0, "base": 2}), "base", "must be 0 or 1"),
        (json!({"slots": elements("1 2"), "index": 0, "order": "mx"}), "order", "did you mean “max”"),
        (
            json!({"slots": elements("1 2"), "index": 1, "order": "max", "base": 1}),
            "element at index 2",
            "not a max-heap, but a min-heap",
        ),
        (json!({"slots": elements("2 1 3"), "ops": [["sort"]]}), "element at index 1", "not a heap"),
    ] {
        let error = LAB.solve(&heap(input)).unwrap_err();
        assert!(
            error.code() == ErrorCode::Invalid
                && error.to_string().contains(place)
                && error.to_string().contains(cause),
            "{error}"
        );
    }
}

#[test]
fn the_search_breaks_each_wrong_preset_with_as_few_keys_in_every_convention() {
    for (order, base) in CONVENTIONS {
        for (code, size, check) in [
            (json!("bug"), 6, "No parent above"),
            (json!("left-child"), 4, "No parent above"),
            (json!("build-swaps-once"), 4, "A build ends"),
            (json!("build-skips-a-parent"), 2, "A build ends"),
            (json!("sort-stops-early"), 2, "A sort ends"),
        ] {
            let mut scene = json!({"input": {"ops": [], "order": order, "base": base}, "rules": code});
            scene["input"] = LAB.counterexample(&scene)["breaks"].take();
            let input = &scene["input"];
            let stated = (input["order"].as_str().unwrap_or("min"), input["base"].as_u64().unwrap_or(0) as usize);
            assert_eq!((stated, list(&input["slots"]).len()), ((order, base), size), "{scene}");
            assert!(broken(&LAB.trace(&scene)).iter().any(|name| name.starts_with(check)), "{scene}");
        }
    }
}

#[test]
fn the_search_sees_through_bounds_in_a_build_or_a_sort_and_accepts_other_right_code() {
    let search = |code: &Value| {
        let scene = json!({"input": {"ops": [], "order": "max", "base": 1}, "rules": code});
        LAB.counterexample(&scene)["breaks"].take()
    };
    for code in [
        json!("half-parent"),
        json!({"up": "i > 0 and key > parent_key"}),
        json!({"deeper": "2 * i <= size and swaps < 7"}),
        json!({"deeper": "2 * i <= size and i != 150"}),
        json!({"first": "min(size // 2, 300)"}),
        json!({"more": "size > 1 and size != 90"}),
        json!({"sink": "child_key > key and i != 333"}),
    ] {
        let input = search(&code);
        assert!(!all_hold(&LAB.trace(&json!({"input": input, "rules": code}))), "{code}");
    }
    assert_eq!(search(&json!({"first": "size", "deeper": "true", "more": "size > 0"})), Value::Null);
}

#[test]
fn a_failing_sort_of_words_is_shrunk_in_its_convention() {
    let input =
        json!({"slots": elements("S O R T E X A M P L E"), "ops": [["build"], ["sort"]], "order": "max", "base": 1});
    let small = LAB.shrink(&json!({"input": input, "rules": "sort-stops-early"}));
    assert_eq!((list(&small["slots"]).len(), &small["order"], &small["ops"]), (2, &input["order"], &input["ops"]));
}
