//! Programs that allocate: the recorded cases, the spellings, the limits and the wrong code.

use super::LAB;
use faultline_testing::{all_hold, list, rows};
use serde_json::{Value, json};

pub fn input(script: &str) -> Value {
    json!({"script": script, "eden": 100, "capacity": 60, "ratio": 50, "max_threshold": 1})
}

fn under(collector: &str, script: &str) -> Value {
    LAB.solve(&json!({"input": {"script": script, "collector": collector}})).unwrap()
}

/// Gives the code and the message of the error.
fn refusal(script: &str) -> String {
    let error = LAB.solve(&json!({"input": input(script)})).unwrap_err();
    format!("{}: {error}", error.code().as_str())
}

/// Gives how the run ends, the details of its broken checks, and its last sentence.
fn harm(script: &str, rules: &str) -> (String, Vec<String>, String) {
    let run = LAB.trace(&json!({"input": input(script), "rules": rules}));
    let broken = list(&run["checks"]).iter().filter(|check| check["status"] == "broken");
    let text = |value: &Value| value.as_str().unwrap().to_string();
    (
        text(&run["end"]),
        broken.map(|check| text(&check["detail"])).collect(),
        text(&list(&run["steps"]).last().unwrap()["text"]),
    )
}

#[test]
fn every_recorded_program_gives_its_output_or_its_error() {
    let cases = rows("gc-scripts/cases.jsonl");
    assert_eq!(cases.len(), 60);
    for case in cases {
        let scene = json!({"input": case["input"]});
        match LAB.solve(&scene) {
            Ok(output) => {
                assert_eq!(output, case["output"], "{}", case["name"]);
                assert!(all_hold(&LAB.trace(&scene)), "{}", case["name"]);
                LAB.assert_windows_agree(&scene);
            }
            Err(error) => {
                let found = json!({"code": error.code().as_str(), "line": error.place().unwrap().row});
                assert_eq!(found, case["error"], "{}", case["name"]);
                assert!(error.to_string().starts_with(&format!("line {}: ", found["line"])), "{error}");
            }
        }
    }
}

#[test]
fn a_size_can_be_written_in_many_ways() {
    for (spelling, bytes) in [
        ("new", "10 bytes"),
        ("new(20)", "20 bytes"),
        ("new Node(0)", "0 bytes"),
        ("new Node(2 kB)", "2,000 bytes"),
        ("new Node(1.5MB)", "1.5 MB"),
        ("new Node(2 KiB)", "2,048 bytes"),
        ("new Node(1_000)", "1,000 bytes"),
        ("new byte[20]", "20 bytes"),
        ("new byte[2 * 1024]", "2,048 bytes"),
        ("new int[5]", "20 bytes"),
        ("new long[5]", "40 bytes"),
        ("new Node[3]", "12 bytes"),
        ("new ArrayList<>()", "10 bytes"),
        ("new java.util.HashMap<String, List<int[]>>(30)", "30 bytes"),
        ("new String(\"a; b # c\")", "10 bytes"),
    ] {
        let run = LAB.trace(&json!({"input": {"script": format!("a = {spelling}"), "collector": "copying"}}));
        assert!(run["steps"][1]["text"].as_str().unwrap().contains(&format!("takes {bytes} in")), "{spelling}: {run}");
    }
}

#[test]
fn java_gives_the_result_of_the_plain_spelling_and_keeps_its_own_lines() {
    let java = "\u{feff}import java.util.*;\r\nclass Node { Node next; }\r\npublic class Main {\r\n\
                public static void main(String[] args)\r\n{ /* two\r\nlines */ final List<Node> list = new ArrayList<>();\r\n\
                for (int i = 1; i <= 2; i++) { list.add(new Node()); }\r\nNode[] pair = new Node[2]; pair[1] = list[0];\r\n\
                list[0] = null; list[1] = None;\r\nSystem.gc(); // at last\r\n}}";
    let plain = "\n\n\n\n\nlist = new\nlist.a = new; list.b = new\npair = new; pair.b = list.a\nlist.a = null; list.b = null\nfull gc";
    assert_eq!(under("mark-sweep", java), under("mark-sweep", plain));
    assert_eq!(
        under("mark-sweep", java)["collections"],
        json!([{"kind": "full", "line": 10, "reached": [1, 4, 2], "freed": [3]}])
    );
}

#[test]
fn a_variable_that_is_declared_in_a_for_ends_with_its_round() {
    let java = "Node kept = null;\nfor (int i = 0; i < 2; i++) { Node t = new Node(); kept = new Node(); }\n\
                for (int i = 0; i < 1; i++) { Node t = new Node(); System.out.println(\"t = \" + t); }\nSystem.gc();";
    assert_eq!(under("copying", java)["spaces"], json!({"heap": [4]}));
}

#[test]
fn a_keyword_can_be_the_name_of_a_variable() {
    let script = "gc = new; repeat = gc; None = new; new = None; let = new.x; full gc = null; a = None; None = null; new = null; gc";
    assert_eq!(under("copying", script)["spaces"], json!({"heap": [1, 2]}));
}

#[test]
fn a_mistake_names_its_line_and_its_cause() {
    for (script, expected) in [
        (
            "list = new\nlsit.next = new",
            "invalid: line 2: the variable “lsit” has not been assigned yet; did you mean “list”?",
        ),
        ("a = new\na.b.c.d = a", "invalid: line 2: a.b is null here, so it has no fields"),
        ("a = new(101)", "invalid: line 1: the object takes 101 bytes, but all of Eden has only 100 bytes"),
        ("a = new\na.n = 5", "invalid: line 2: “5” is no pointer; write"),
        ("\n\na = new Node(b)", "invalid: line 3: “(b)” is no size"),
        ("a = new Node(-1)", "invalid: line 1: “(-1)” is no size"),
        ("a = new Node(1.5)", "invalid: line 1: “(1.5)” is no size"),
        ("a =", "invalid: line 1: “a =” needs something on both sides"),
        ("a + b = new", "invalid: line 1: “a + b” is no variable or field"),
        ("collect garbage", "invalid: line 1: “collect garbage” is no statement"),
        ("repeat 2 {\nrepeat 3 {\ngc", "invalid: line 2: this { is never closed"),
        ("gc\n}", "invalid: line 2: this } has no { before it"),
        ("repeat 3\ngc", "invalid: line 1: a { must follow"),
        ("while (true) { gc }", "invalid: line 1: the only block is a loop"),
        ("for (int i = 0; i < 2; i++) a = new", "invalid: line 1: “for (int i = 0; i < 2; i++) a = new” is no loop"),
        ("a = new\na[i] = a", "invalid: line 2: “[i]” needs a number in its brackets"),
        ("/* gc", "invalid: line 1: this comment is never closed"),
        ("b = c\n???", "invalid: line 2: “???” is no statement"),
        (
            "gc\nrepeat 1000 {\nrepeat 501 { a = new } }",
            "too-large: line 2: the program would make more than the limit of 500,000 objects",
        ),
        (
            "repeat 99999999999999999999999 { gc }",
            "too-large: line 1: the program would run more than the limit of 2,000,000",
        ),
        (&"repeat 2 {\n".repeat(101), "too-large: line 101: the loops are nested past the limit of 100 levels"),
    ] {
        assert!(refusal(script).starts_with(expected), "{}", refusal(script));
    }
}

#[test]
fn a_loop_that_does_nothing_takes_no_time_and_one_of_no_rounds_makes_no_mistake() {
    let script = "repeat 99999999999 { repeat 99999999999 { repeat 0 { a = b.c } } }";
    assert_eq!(under("counting", script), json!({"collections": [], "spaces": {"heap": []}}));
}

#[test]
fn a_textbooks_graph_is_offered_as_a_program() {
    let error = LAB.solve(&json!({"input": input("A -> B, C\nC → A; 4 -> E -> 4\nF\nRoots = {C}")})).unwrap_err();
    let faultline_base::Edit::Set(_, program) = &error.remedy().unwrap().edit else { panic!("{error}") };
    let expected = json!([{"kind": "full", "line": 17, "reached": [1, 2, 3], "freed": [4, 5, 6]}]);
    assert_eq!(under("mark-sweep", program.text().unwrap())["collections"], expected);
    assert!(refusal("roots: A\nA, B -> C").starts_with("invalid: line 2: one object must stand before each arrow"));
}

#[test]
fn a_long_list_is_collected_and_freed_without_recursion() {
    let script = "head = new; tail = head; repeat 49999 { tail.next = new; tail = tail.next }; gc; full gc; tail = null; head = null; full gc";
    for collector in ["generational", "copying", "mark-sweep", "counting"] {
        let mut input = input(script);
        input["collector"] = collector.into();
        let output = LAB.solve(&json!({"input": input})).unwrap();
        assert!(output["spaces"].as_object().unwrap().values().all(|space| list(space).is_empty()), "{collector}");
    }
}

#[test]
fn under_the_bug_a_pointer_dangles_and_the_program_crashes_only_when_it_follows_that() {
    let details =
        ["Node 1 was freed while the program could reach it", "a points at the emptied memory where Node 1 lay"];
    let (end, broken, _) = harm("a = new Node; gc; gc; b = a; gc; full gc", "bug");
    assert_eq!((&*end, broken), ("finished", details.map(String::from).into()));
    let (end, _, last) = harm("a = new Node; gc; gc\na.next = new Node", "bug");
    assert_eq!(end, "fault");
    assert!(last.contains("line 2 follows a, a dangling pointer"), "{last}");
}

#[test]
fn under_the_failed_fix_a_write_to_one_copy_is_missing_from_the_other() {
    let script = "a = new Node; b = a; gc; a.next = new Node";
    let output = LAB.solve(&json!({"input": input(script), "rules": "failed-fix"})).unwrap();
    assert_eq!(output["spaces"], json!({"eden": [2], "survivor": [1], "old": [1]}));
    assert_eq!(harm(script, "failed-fix").1, ["Node 1 exists twice"]);
    let (end, _, last) = harm(&format!("{script}; b.next.next = a"), "failed-fix");
    assert!(end == "fault" && last.contains("follows b.next, which is null"), "{last}");
}

#[test]
fn without_the_barrier_an_object_that_only_an_old_one_points_at_is_freed() {
    let script = "a = new Node; full gc; a.next = new Node; gc";
    let output = LAB.solve(&json!({"input": input(script), "rules": "no-barrier"})).unwrap();
    assert_eq!(output["collections"][1]["freed"], json!([2]));
    assert_eq!(harm(script, "no-barrier").1[1], "Node 1’s field next points at the emptied memory where Node 2 lay");
}

#[test]
fn without_forwarding_a_shared_object_is_copied_at_each_pointer_and_only_a_cycle_never_ends() {
    let shared = "a = new Node; b = a; c = a; d = a; a.next = new Node(1); gc";
    let output = LAB.solve(&json!({"input": input(shared), "rules": "no-forwarding"})).unwrap();
    assert_eq!(output["spaces"]["survivor"], json!([1, 1, 1, 1, 2, 2, 2, 2]));
    let both_ways = "a = new(1); b = a; repeat 40 { b.next = new(1); b.next.back = b; b = b.next }; gc";
    for cycle in ["a = new Node; a.next = a; gc", both_ways] {
        assert_eq!(harm(cycle, "no-forwarding").0, "endless");
    }
    let error = LAB.solve(&json!({"input": input("a = new; gc"), "rules": {"forwarded": "true"}})).unwrap_err();
    assert!(error.to_string().contains("has no forwarding pointer"), "{error}");
}

#[test]
fn harm_in_a_large_heap_is_found_too() {
    let script =
        "a = new; b = a; repeat 3000 { b.next = new; b = b.next }; full gc; a.lost = new Lost; gc; a.other = null";
    let run = LAB.window(&json!({"input": input(script), "rules": {"barrier": "false"}}), 0, 0);
    assert!(run["checks"][1]["detail"].as_str().unwrap().contains("emptied memory"), "{run}");
}

#[test]
fn the_search_finds_the_smallest_failing_program() {
    for (rules, script) in [
        ("bug", "a = new Node\ngc"),
        ("failed-fix", "a = new Node\ngc"),
        ("no-barrier", "a = new Node\nfull gc\na.next = new Node\ngc"),
        ("no-forwarding", "a = new Node\nb = a\ngc"),
    ] {
        let found = LAB.counterexample(&json!({"input": input(""), "rules": rules}));
        assert_eq!(found["breaks"]["script"], script, "{rules}");
        assert!(!all_hold(&LAB.trace(&json!({"input": found["breaks"], "rules": rules}))), "{rules}");
    }
}

#[test]
fn the_search_goes_on_to_the_kind_of_input_that_can_show_the_mistake() {
    assert!(LAB.counterexample(&json!({"rules": "no-barrier"}))["breaks"]["script"].is_string());
    assert!(LAB.counterexample(&json!({"input": input(""), "rules": "one-age"}))["breaks"]["survivors"].is_array());
    let harmless = LAB.counterexample(&json!({"input": input(""), "rules": {"barrier": "true"}}));
    assert_eq!((&harmless["breaks"], &harmless["differs"]), (&Value::Null, &Value::Null));
}

#[test]
fn a_failing_program_is_shrunk_to_the_statements_that_matter() {
    let script = "repeat 3 { junk = new Junk(30) }\nold = new Old(20)\nfull gc\nx = new X\nold.young = new Young\nx.y = x\ngc\ngc";
    let smallest = LAB.shrink(&json!({"input": input(script), "rules": "no-barrier"}));
    assert_eq!(smallest["script"], "old = new Old\nfull gc\nold.young = new Young\ngc");
}
