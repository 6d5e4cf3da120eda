//! Python source is known for what it is, whatever its comments and docstrings look like.

use serde_json::Value;
use std::fs;

fn file(name: &str) -> String {
    fs::read_to_string(format!("{}/../../tests/data/python/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The summary if the text is taken, and else the message.
fn told(text: &str) -> String {
    match faultline::read(text.as_bytes(), "{}") {
        Ok(reading) => serde_json::from_str::<Value>(&reading).unwrap()["summary"].as_str().unwrap().into(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn python_without_a_labs_function_is_refused_as_python() {
    let names =
        ["class-dummy-slot", "class-heap", "class-taken-for-operations", "doctest-traceback", "other-function-names"];
    for source in names.map(|name| file(&format!("{name}.py"))) {
        let fenced = format!("```python\n{source}```");
        for text in [source.replace('\n', "\r\n"), source.replace(' ', "\u{a0}"), fenced, source] {
            assert!(told(&text).starts_with("this is Python source, but"), "{text}: {}", told(&text));
        }
    }
}

#[test]
fn every_heap_that_a_student_might_write_is_known_as_python() {
    for line in file("heaps.jsonl").lines() {
        let program: Value = serde_json::from_str(line).unwrap();
        let told = told(program["source"].as_str().unwrap());
        assert!(told.starts_with("Read Python") || told.starts_with("this is Python source"), "{line}: {told}");
    }
}

#[test]
fn a_function_is_found_however_it_gets_its_name() {
    for source in [
        &file("function-by-assignment.py"),
        &file("nbsp-indent.py").replace(' ', "\u{a0}"),
        "from heapq import heappush as insert\n",
        "import heapq\ninsert = heapq.heappush  # as in the book\n",
        "insert = lambda a, key: a.append(key)\n",
        "def insert[T](a: list[T], key: T) -> None:\n    a.append(key)\n",
    ] {
        assert!(told(source).starts_with("Read Python") && told(source).ends_with(": insert."), "{}", told(source));
    }
}

#[test]
fn what_only_looks_like_python_is_not_taken_for_it() {
    let traceback =
        "Traceback (most recent call last):\n  File \"a.py\", line 1\n    def f(a b):\nSyntaxError: invalid syntax\n";
    assert!(told(traceback).starts_with("this is a stack trace"), "{}", told(traceback));
    assert!(!told("insert = build\nsort = extract\n").contains("Python"));
    assert!(told("def main():\n    pass\nsort = sorted([2, 1])\n").starts_with("this is Python source, but"));
}
