//! Arrays, scripts and constraints as people really write them, and texts that are none of these.

use crate::reading::{assert_refused, input_of, read_with, text, warns};
use crate::support::{list, read, solve};
use serde_json::{Value, json};

fn pasted(name: &str) -> String {
    text(&format!("pasted/{name}"))
}

#[track_caller]
fn output_of(text: &str) -> Value {
    solve(&read(text).unwrap_or_else(|error| panic!("{error}\n{text}"))["scenes"][0]).unwrap()
}

#[track_caller]
fn keys_of(text: &str) -> Value {
    list(&input_of(text)["slots"]).iter().map(|slot| slot[1].clone()).collect()
}

#[test]
fn an_array_reads_in_any_brackets_and_declarations() {
    for text in [
        &pasted("heap-angle-brackets.txt"),
        "<1, 6, 2, 8, 7>",
        r"$A = \langle 1,\, 6,\, 2,\, 8,\, 7 \rangle$",
        "A[1..5] = 1 6 2 8 7",
        "A[1:5] = ⟨1; 6; 2; 8; 7⟩.",
        "int a[] = {1, 6, 2, 8, 7};",
        "int[] a = new int[] {\n  1, 6, 2,\n  8, 7,\n}; // a heap",
        "std::vector<int> v{1, 6, 2, 8, 7};",
        "let mut heap: Vec<i32> = vec![1, 6, 2, 8, 7];",
        "const heap = [1, 6, 2, 8, 7];",
        "h := []int{1, 6, 2, 8, 7}",
        "array([1, 6, 2, 8, 7], dtype=int32)",
        "[1 6 2 8 7]",
        "{1L, 6L, 2L, 8L, 7L}",
        "[1, 6, 2, 8, 7, null]",
        "1, 6, 2, 8, and 7",
        "$1 = {1, 6, 2, 8, 7}",
        "[1, 6, 2, 8, 7]\nindex = 2",
        "a[0] = 1\na[1] = 6\na[2] = 2\na[3] = 8\na[4] = 7",
        "[None, 1, 6, 2, 8, 7]",
        "| 1 | 6 | 2 | 8 | 7 |",
        "Heap: 1, 6, 2, 8, 7",
        "    1\n   / \\\n  6   2\n / \\\n8   7",
        r#"{"slots": [1, 6, 2, 8, 7], "index": 0}"#,
        "slots: 1 6 2 8 7",
        "slots:\n1\n6\n2\n8\n7\nerase = 2",
    ] {
        assert_eq!(keys_of(text), json!([1, 6, 2, 8, 7]), "{text}");
    }
    assert_eq!(output_of(&pasted("heap-letter-keys.txt"))["removed"], "B");
}

#[test]
fn a_row_of_indexes_is_not_taken_for_keys() {
    for text in [
        &pasted("heap-index-row.txt"),
        "1\t2\t3\t4\n10\t40\t20\t50",
        "10 40 20 50\n0 1 2 3",
        "0 1 2 3 4 5 6\n10 40 20 50",
        "i     0  1  2  3  4\na[i]  -  10 40 20 50",
        "index,0,1,2,3\nkey,10,40,20,50",
        "| i | 0 | 1 | 2 | 3 |\n|---|---|---|---|---|\n| key | 10 | 40 | 20 | 50 |",
        "[0] [1] [2] [3]\n 10  40  20  50",
    ] {
        assert_eq!(keys_of(text), json!([10, 40, 20, 50]), "{text}");
        assert!(warns(&read(text).unwrap(), "indexes"));
    }
    assert_refused("0 1 2 3\n10 40 20 50\n20 40 50", "one at a time");
    assert!(read("age\t1\t2\t3\t4\nsize\t10\t20\t30\t40").is_err());
    assert_eq!(keys_of("0 1 2\n10 40 20"), json!([10, 40, 20]));
    assert_eq!(input_of("1 2 3\n2 4 20")["survivors"], json!([[1, 2, 3], [2, 4, 20]]));
}

#[test]
fn the_priority_may_come_first() {
    for text in [
        &pasted("heap-heapq-tuples.txt"),
        "[(1, 0, 'wash'), (4, 1, 'dry'), (2, 2, 'fold')]",
        "1\twash\n4\tdry\n2\tfold",
    ] {
        assert_eq!(input_of(text)["slots"], json!([["wash", 1], ["dry", 4], ["fold", 2]]), "{text}");
    }
}

#[test]
fn a_script_may_have_bare_keys_and_the_usual_verbs() {
    for text in [
        &pasted("heap-keys-only-script.txt"),
        "Insert 4, insert 9, insert 2, delete 9, extract-min, extract min",
        "1. insert 4, 9, 2\n2. remove 9\n3. deleteMin\n4. deleteMin",
        "PriorityQueue<Integer> pq = new PriorityQueue<>();\npq.add(4); pq.offer(9);\npq.add(2);\npq.remove(9);\npq.poll();\nint x = pq.remove();",
        "import heapq\nh = []\nheapq.heappush(h, 4)\nheapq.heappush(h, 2)\nprint(heapq.heappop(h))\nx = heapq.heappop(h)",
        "INSERT(A, 4)\nINSERT(A, 2)\nEXTRACT-MIN(A)\nEXTRACT-MIN(A)",
        "[2, 9, 4]\ndelete 9\npop\npop",
        "insert 4 and 2\npeek\ndelete root\npop",
        "Insert: 4, 2\nSystem.out.println(pq.poll());\nq.get()",
        "ops:\npush 4\ninsert 2\npoll\npop",
        "op,key\npush,4\npush,2\npop,\npop,",
    ] {
        assert_eq!(output_of(text), json!({"slots": [], "popped": [2, 4]}), "{text}");
    }
    assert_eq!(output_of("push 4\npush 4\npush 2.5\npop\npop\nerase 4")["slots"], json!([]));
    assert_eq!(output_of("push 4\npush 9\ndecrease 9 to 1\nerase 1")["slots"], json!([[4, 4]]));
    assert_eq!(output_of("heappush(h, (2, 'dry'))\nheappush(h, (1, 'wash'))\nheappop(h)")["popped"], json!(["wash"]));
    assert_eq!(input_of("push pop 3\nerase pop")["ops"], json!([["push", "pop", 3], ["erase", "pop"]]));
    assert_eq!(output_of("heappush(h, (2, 7))\nheappush(h, (1, 9))\nheappop(h)")["popped"], json!([9]));
    assert_refused("insert 1,000", "one key or two");
    assert_refused("insert 4\nerase 5", "line 2");
    assert_eq!(output_of("insert 4\ninsert 7\nextract-max")["popped"], json!([7]));
}

#[test]
fn points_may_be_ranges_and_sets() {
    for (points, meant) in [
        ("3-5", json!([3, 4, 5])),
        ("1, 3–4 7", json!([1, 3, 4, 7])),
        ("3 - 5", json!([3, 4, 5])),
        ("3 to 5", json!([3, 4, 5])),
        ("lines 3 through 4 and 7", json!([3, 4, 7])),
        ("1, 2, ..., 4", json!([1, 2, 3, 4])),
        ("{1} ∪ {3−4}", json!([1, 3, 4])),
        ("L09-L10", json!(["L09", "L10"])),
        ("—", json!([])),
        ("3..=5", json!([3, 4, 5])),
        ("{3, 4}", json!([3, 4])),
        ("[3, 4];", json!([3, 4])),
        ("{}", json!([])),
        ("2.0 3.00", json!([2, 3])),
        ("L1-L3", json!(["L1", "L2", "L3"])),
        ("{bb0[6..=7], bb1[0]}", json!(["bb0[6]", "bb0[7]", "bb1[0]"])),
        ("bb0[9–10]", json!(["bb0[9]", "bb0[10]"])),
        ("\"3-5\" loop-1 2024-01 1.5", json!(["3-5", "loop-1", "2024-01", "1.5"])),
    ] {
        assert_eq!(input_of(format!("'a demands {points}"))["demands"]["'a"], meant, "{points}");
    }
    for (points, cause) in [
        ("3..5", "may or may not include 5"),
        ("[3, 5)", "interval"),
        ("5-3", "backwards"),
        ("L3-5", "one name or a range"),
        ("2, 4, ..., 8", "not clear"),
        ("3-May", "date"),
        ("1-999999", "limit"),
    ] {
        assert_refused(format!("'a demands {points}"), cause);
    }
    assert_eq!(output_of(&pasted("regions-range.txt"))["violations"], json!(["'x"]));
    assert_eq!(
        output_of(&pasted("regions-point-in-braces.txt"))["points"],
        json!({"'r": ["X/1", "Y/0"], "'x": ["X/1", "Y/0"]})
    );
}

#[test]
fn constraints_read_as_rust_and_papers_write_them() {
    for text in [
        "where 'a: 'b, 'b: 'c",
        "1. `'a: 'b`\n2. `'b`: `'c`",
        "'a: 'b and 'b: 'c",
        "|left|right|\n|--|--|\n|`'a`|**'b**|\n|'b|'c|",
        "where\n    'a: 'b,\n    'b: 'c,\n{",
        "'a: 'b; 'b: 'c;",
        "('a: 'b) @ B/1\n('b: 'c) @ C/0",
        "‘a: ’b\n’b： 'c\u{200b}",
        "- 'a outlives 'b.\n- 'b ⊇ 'c // the second",
        "’a\t’b\n'b\t'c",
    ] {
        assert_eq!(
            input_of(text),
            json!({"regions": ["'a", "'b", "'c"], "edges": [["'a", "'b"], ["'b", "'c"]]}),
            "{text}"
        );
    }
    assert_eq!(input_of("'a live at {1, 2}\n'b = {3}")["demands"], json!({"'a": [1, 2], "'b": [3]}));
    assert!(warns(&read("'a: 'b\n'b: X/1").unwrap(), "put it in braces"));
}

#[test]
fn a_table_of_points_reads_as_spreadsheets_print_it() {
    let table = |cell: &str| format!("region;outlives;demands;forbidden\nouter;inner;1;{cell}\ninner;NaN;2;nan");
    for text in [
        pasted("regions-float-column.csv"),
        table("2,00"),
        table("[2.0, 3.0]"),
        table("2-3"),
        table("{2}"),
        table("2").replace(";inner;", ";['inner'];").replace("NaN", "—"),
    ] {
        let output = output_of(&text);
        assert_eq!(
            (&output["violations"], output["points"].as_object().unwrap().len()),
            (&json!(["outer"]), 2),
            "{text}"
        );
    }
    assert_eq!(input_of("region,outlives\n1,2.0\n2,")["regions"], json!(["1", "2"]));
    assert_eq!(
        input_of("   size  birth  death\n0     8      1    NaN\n1     9      1    2.0")["objects"],
        json!([[1, 8, 1], [2, 9, 1, 2]])
    );
    let joined = read(pasted("regions-nfd.csv")).unwrap();
    assert_eq!(list(&joined["scenes"][0]["input"]["regions"]).len(), 4);
    assert!(warns(&joined, "two ways"));
    assert!(warns(
        &read(r#"{"regions": ["a"], "demands": {"a": [3]}, "forbidden": {"a": ["3"]}}"#).unwrap(),
        "is text"
    ));
}

#[test]
fn polonius_facts_give_their_constraints() {
    assert_eq!(input_of(pasted("regions-subset-base.facts"))["edges"], json!([["'?2", "'?3"], ["'?3", "'?4"]]));
    assert_refused("\"'?2\"\t\"bw0\"\t\"Mid(bb0[1])\"", "-Zdump-mir=nll");
}

#[test]
fn what_cannot_be_used_is_named_as_what_it_is() {
    for (text, cause) in [
        (&*pasted("regions-compiler-error.txt"), "rustc’s error message"),
        (
            "error: lifetime may not live long enough\n --> a.rs:2:5\n2 | fn f(a: &u8) {",
            "--edition 2024 -Zdump-mir=nll",
        ),
        ("error[E0502]: cannot borrow", "$env:RUSTC_BOOTSTRAP=1"),
        (r#"{"slots": [["a", 1]], "index": "0"}"#, "stands in quotes"),
        ("'a: 'b\n'b 'c", "line 2: a colon is missing: write “'b: 'c”"),
        ("def solve(a, b):\n    return a, b\n", "Python source"),
        ("class Clock:\n    def tick(self, by):\n        return by\n", "for “Generational GC”, solve("),
        ("#include <stdio.h>\nint main(void) {\n  return 0;\n}", "a program’s source"),
        ("Exception in thread \"main\" java.lang.Error\n\tat java.base/Foo.bar(Foo.java:1)", "a stack trace"),
        ("<!DOCTYPE html>\n<p>1, 2</p>", "HTML"),
        ("Note: this is for next week, I think.\nThanks, and see you then", "no format"),
        ("[12:00:01] INFO started, all is well\n[12:00:02] INFO stopped", "no format"),
    ] {
        assert_refused(text, cause);
    }
}

#[test]
fn a_result_csv_brings_its_rules() {
    for rules in [json!("failed-fix"), json!({"up": "i > 0 and key <= parent_key", "sink": "false"}), json!({})] {
        let scene = json!({"lab": "heap", "input": {"slots": [["a", 1]], "index": 0}, "rules": rules});
        let file = faultline::export(&scene.to_string(), "result-csv").unwrap();
        assert_eq!(read_with(file, &json!({})).unwrap()["scenes"][0]["rules"], rules);
    }
}

#[test]
fn a_lesson_takes_a_bare_address_and_leaves_other_sites_alone() {
    let lesson = "---\ntitle: T\n---\n# Title\n\n## One\n\n[The lab](https://example.org/#/heap). See [this](https://example.org/#/home?x=1).\n\nhttps://example.org/lab/#/regions?regions=_a_,~b~&v=2.\n\n\
                  # Part two\n\n## Two\n\n#/heap?slots=a:1&erase=0&v=2\n";
    let reading = read(lesson).unwrap();
    assert_eq!(reading["labels"], json!(["One", "Two"]));
    assert_eq!(reading["scenes"][0]["input"]["regions"], json!(["_a_", "'b'"]));
    assert_eq!(reading["scenes"][1]["lab"], "heap");
    assert_refused("# Title\n\n## One\n\n[Scene](#/heep?slots=a:1&erase=0&v=2)", "damaged");
}
