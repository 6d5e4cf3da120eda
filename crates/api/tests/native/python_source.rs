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
fn a_heap_is_taken_as_python_however_it_is_written_and_pasted() {
    let names =
        ["class-dummy-slot", "class-heap", "class-taken-for-operations", "doctest-traceback", "other-function-names"];
    for source in names.map(|name| file(&format!("{name}.py"))) {
        let fenced = format!("```python\n{source}```");
        for text in [source.replace('\n', "\r\n"), source.replace(' ', "\u{a0}"), fenced, source] {
            assert!(told(&text).starts_with("Read Python for the lab “Binary heaps”"), "{text}: {}", told(&text));
        }
    }
}

#[test]
fn every_heap_that_a_student_might_write_is_taken() {
    for line in file("heaps.jsonl").lines() {
        let program: Value = serde_json::from_str(line).unwrap();
        let source = program["source"].as_str().unwrap();
        let reading: Value = serde_json::from_str(&faultline::read(source.as_bytes(), "{}").expect(source)).unwrap();
        assert_eq!(reading["scenes"][0]["lab"], "heap", "{source}");
        assert_eq!(reading["scenes"][0]["python"].as_str().unwrap().trim(), source.trim());
    }
}

#[test]
fn code_with_no_heap_in_it_is_told_what_was_looked_for() {
    for source in
        ["def area(width, height):\n    return width * height\n", "def middle(a):\n    return a[len(a) // 2]\n"]
    {
        let told = told(source);
        assert!(told.starts_with("this is Python source, but it has no heap, such as"), "{told}");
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
