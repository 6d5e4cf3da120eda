use crate::support::{read, solve};
use serde_json::{Value, json};

pub fn tenuring(change: Value) -> Value {
    let mut input = json!({"survivors": [[1, 1, 20]], "capacity": 100, "ratio": 50, "max_threshold": 15});
    input.as_object_mut().unwrap().extend(change.as_object().unwrap().clone());
    json!({"lab": "tenuring", "input": input})
}

pub fn heap(input: Value) -> Value {
    json!({"lab": "heap", "input": input})
}

pub fn regions(input: Value) -> Value {
    json!({"lab": "regions", "input": input})
}

pub fn assert_refused(scene: &Value, code: &str, message: &str) {
    let error = solve(scene).expect_err(message);
    assert!(error.code().as_str() == code && error.to_string().contains(message), "{:?}: {error}", error.code());
}

#[test]
fn errors_name_the_place_and_the_cause() {
    for (scene, message) in [
        (tenuring(json!({"survivors": [[1, 1, 1], [1, 2, 2]]})), "survivor 2, id: 1 is a duplicate: survivor 1"),
        (tenuring(json!({"survivors": [[1, 1.5, 1]]})), "survivor 1, age: 1.5 is a fraction"),
        (tenuring(json!({"survivors": [["", 1, 1]]})), "survivor 1, id: is empty"),
        (tenuring(json!({"survivors": [[1, 1]]})), "survivor 1: must be [id, age, size]"),
        (tenuring(json!({"capacity": -1})), "capacity: -1 is negative"),
        (tenuring(json!({"capacity": "100"})), "capacity: must be a finite number, not \"100\""),
        (tenuring(json!({"ratio": null})), "ratio: is missing"),
        (tenuring(json!({"max_treshold": 1})), "did you mean “max_threshold”"),
        (
            heap(json!({"slots": [["a", 2], ["b", 1]], "index": 0})),
            "element at index 1, key: 1 is smaller than its parent 2 at index 0",
        ),
        (heap(json!({"slots": [["a", 2]], "index": 1})), "index: 1 is out of range"),
        (heap(json!({"slots": [], "index": 0})), "the heap is empty"),
        (heap(json!({"slots": [], "ops": [["pop"]]})), "operation 1: cannot extract the root: the heap is empty"),
        (heap(json!({"slots": [["a", 1]], "ops": [["push", "a", 2]]})), "already holds"),
        (
            heap(json!({"slots": [["a", 1]], "ops": [["pop"], ["update", "a", 2]]})),
            "operation 2: cannot change the key of a",
        ),
        (heap(json!({"slots": [], "ops": [["psuh", "a", 2]]})), "did you mean “push”"),
        (regions(json!({"regions": [1]})), "lifetime 1: a lifetime’s name is text"),
        (regions(json!({"regions": ["a"], "demands": {"a": [0.5]}})), "demands of a: a name is a whole number"),
        (json!({"lab": "regions", "input": {"regions": []}, "rules": "bug", "strategy": "worklist"}), "never asks"),
        (json!({"lab": "heap", "input": {}, "rules": {"up": "i = 0"}}), "condition up, position 3"),
        (json!({"lab": "heap", "input": {}, "rules": {"upp": "true"}}), "did you mean “up”"),
        (json!({"lab": "heap"}), "the input must be an object"),
        (json!([]), "the scene must be an object"),
    ] {
        assert_refused(&scene, "invalid", message);
    }
    let undeclared = regions(json!({"regions": ["a"], "edges": [["a", "z"]]}));
    assert_refused(&undeclared, "unknown", "constraint 1, right: the lifetime z is not declared");
}

#[test]
fn repeated_and_undeclared_regions_get_warnings() {
    let reading = read(r#"{"regions": ["a", "a"], "demands": {"z": [1]}}"#).unwrap();
    let warnings = [
        "a lifetime that is declared twice counts once (a)",
        "the “live at” points of an undeclared lifetime are ignored (z)",
    ];
    assert_eq!(reading["warnings"], json!(warnings));
}
