use crate::reading::{assert_refused, input_of, read_with, text, warns};
use crate::support::{LABS, list, read, rows};
use serde_json::json;

#[test]
fn one_heap_in_many_spellings() {
    for text in [
        r#"{"version": 1, "lab": "heap", "input": {"slots": [["a", 1], ["b(", 2]], "index": 1}}"#,
        "// a heap\n{slots: [['a', 1], ['b(', 2],], /* last */ index: 1,}",
        "```json\n{\"slots\": [[\"a\", 1], [\"b(\", 2]], \"index\": 1}\n```",
        "# it's a heap\ncase = {'slots': [('a', 1), ('b(', 2)], 'index': 1}  # done",
        "([('a', 1), ('b(', 2)], 1)",
        "[('a', 1), ('b(', 2)], 1",
        "erase([['a', 1], ['b(', 2]], 1)",
        "erase(slots=[('a', 1), ('b(', 2)], index=1)",
        "slots:\na 1\nb( 2\nindex = 1",
        "See https://example.org/lab/#/heap?slots=a:1,b%28:2&erase=1&v=2, and step through it.",
        "Dear all,\n\n[this](https://example.org/#/heap?slots=a:1,b%28:2&er\nase=1&v=2) is due.",
    ] {
        assert_eq!(input_of(text), json!({"slots": [["a", 1], ["b(", 2]], "index": 1}), "{text}");
    }
}

#[test]
fn a_calls_arguments_are_in_the_contracts_order() {
    assert_eq!(
        input_of("([(1, 2, 3_000)], 90, 40, 7)"),
        json!({"survivors": [[1, 2, 3000]], "capacity": 90, "ratio": 40, "max_threshold": 7})
    );
    assert_eq!(
        input_of(r#"({"'a", 'b'}, [("'a", 'b')], (), {'b': {1, 2}}, None, {'b': set(), "'a": frozenset([2])})"#),
        json!({"regions": ["'a", "b"], "edges": [["'a", "b"]], "equalities": [], "demands": {"b": [1, 2]}, "forbidden": {"b": [], "'a": [2]}})
    );
}

#[test]
fn a_list_of_keys_is_a_heap() {
    for text in
        ["1 4 2.5", "[1, 4, 2.5]", "1,4,2.5", "1, 4, 2.5", "1; 4; 2.5", "1\n4\n2.5\n", "1\n4 2.5", "(1, 4, 2.5)"]
    {
        assert_eq!(input_of(text), json!({"slots": [[1, 1], [2, 4], [3, 2.5]], "index": 0}), "{text}");
        assert!(warns(&read(text).unwrap(), "the root is deleted"));
    }
    assert_refused("1,5 2,5 3", "one key or several");
    assert_refused("2 1 4", "not a heap");
    assert_eq!(
        read_with("1 4 2", &json!({"lab": "tenuring"})).unwrap()["scenes"][0]["input"]["survivors"],
        json!([[1, 4, 2]])
    );
}

#[test]
fn the_notation_tells_its_lab() {
    assert_eq!(
        input_of("'a: 'b + 'c\n'b demands 1\n'c demands 3\n'b demands 2"),
        json!({"regions": ["'a", "'b", "'c"], "edges": [["'a", "'b"], ["'a", "'c"]], "demands": {"'b": [1, 2], "'c": [3]}})
    );
    assert_eq!(input_of("'a = 'b")["equalities"], json!([["'a", "'b"]]));
    assert_eq!(input_of("capacity = 9\nsurvivors:  # id, age, size\na, 1, 2")["capacity"], 9);
    assert!(warns(&read("'a: 'B\n'b: 'c").unwrap(), "look alike"));
    assert_refused("capacity = 9", "survivors: is missing");
    assert_refused("'a: 'b\n'b demnds 1", "line 2");
}

#[test]
fn rows_of_cases_open_alone_and_together() {
    for lab in LABS {
        let path = format!("cases/{lab}.jsonl");
        let (all, reading) = (rows(&path), read(text(&path)).unwrap());
        let cases: Vec<_> = all.iter().filter(|case| case["correct"]["error"].is_null()).collect();
        assert_eq!(list(&reading["scenes"]).len(), cases.len());
        assert_eq!(warns(&reading, "Skipped"), cases.len() < all.len());
        for (index, case) in cases.iter().enumerate() {
            assert_eq!(
                (&reading["scenes"][index]["input"], &reading["labels"][index]),
                (&case["input"], &case["name"])
            );
            assert_eq!(input_of(case.to_string()), case["input"]);
        }
    }
}

#[test]
fn what_cannot_be_read_says_why() {
    for (text, cause) in [
        (" \n", "empty"),
        ("hello there", "no format"),
        ("{'slots': [('a', 1)],\n 'index' 0}", "line 2"),
        ("{\"slots\": [[\"a\", 1)], \"index\": 0}", "line 1"),
        ("{\"colour\": 1}", "no lab’s input"),
        ("{\"version\": 3, \"lab\": \"heap\"}", "newer version"),
        (&"(".repeat(100), "nesting"),
    ] {
        assert_refused(text, cause);
    }
}
