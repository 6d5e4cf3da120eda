//! The borrow checker for Rust programs, against rustc's recorded verdicts.

use super::LAB;
use faultline_base::{Error, ErrorCode};
use faultline_testing::lifetimes::{PUSH, one, places, recorded, source, verdict};
use faultline_testing::{all_hold, list, rows};
use serde_json::{Value, json};

fn scene(program: &str, code: &str) -> Value {
    json!({"input": {"program": program}, "rules": code})
}

fn check(program: &str) -> Result<Vec<(u64, String)>, Error> {
    verdict(LAB.solve(&scene(program, "correct")))
}

fn check_in(edition: u32, program: &str) -> Result<Vec<(u64, String)>, Error> {
    verdict(LAB.solve(&json!({"input": {"program": program, "edition": edition}})))
}

#[test]
fn every_recorded_program_gets_rustcs_codes_and_lines() {
    for row in recorded() {
        assert_eq!(check_in(2021, source(&row)), Ok(places(&row["errors"])), "{}", row["name"]);
    }
}

/// Whether the error puts the failure down to Faultline, and not to the program.
fn is_our_gap(error: &Error) -> bool {
    ["Faultline does not know", "outside the Rust that Faultline checks"]
        .iter()
        .any(|words| error.to_string().contains(words))
}

#[test]
fn each_edition_gets_rustcs_errors_for_it() {
    // rustc gives an error of syntax no code, and the data has its message instead.
    let is_of_syntax_or_types =
        |(_, code): &(u64, String)| code.contains(' ') || ["E0277", "E0425"].contains(&code.as_str());
    let mut differing = 0;
    for row in rows("programs/editions.jsonl") {
        let [new, old] = [(2024, "errors"), (2021, "errors_2021")].map(|(edition, key)| {
            let (expected, found) = (places(&row[key]), check_in(edition, source(&row)));
            match &found {
                Err(error) if expected.iter().any(is_of_syntax_or_types) => {
                    let line = error.to_string();
                    assert!(expected.iter().any(|(at, _)| line.starts_with(&format!("line {at}: "))), "{row}: {error}");
                }
                _ => assert_eq!(found, Ok(expected), "{} in {edition}", row["name"]),
            }
            found
        });
        assert_eq!(check(source(&row)), new, "{}", row["name"]);
        differing += usize::from(new != old);
    }
    assert!(differing > 30, "{differing}");
}

#[test]
fn a_gap_in_our_library_is_never_called_the_programs_mistake() {
    for row in rows("programs/gaps.jsonl") {
        let (name, found) = (row["name"].as_str().unwrap(), check(source(&row)));
        match found {
            Ok(errors) => assert_eq!(errors, places(&row["errors"]), "{name}"),
            Err(error) => assert_eq!(is_our_gap(&error), name.starts_with("gap/"), "{name}: {error}"),
        }
    }
}

#[test]
fn an_error_says_what_the_checker_knows_and_claims_no_harm() {
    let messages = |row: &Value| -> Vec<String> {
        let output = LAB.solve(&json!({"input": {"program": source(row), "edition": 2021}}));
        output
            .iter()
            .flat_map(|output| list(&output["errors"]))
            .map(|error| error["message"].as_str().unwrap().into())
            .collect()
    };
    let programs = rows("programs/editions.jsonl");
    for message in recorded().chain(programs.clone()).flat_map(|row| messages(&row)) {
        // What stands between backticks is the program's own word, such as a function called `freeze`.
        let message: String = message.split('`').step_by(2).collect();
        assert!(
            !["free", "dangle", "memory", "half", "a hole", "…"].iter().any(|word| message.contains(word)),
            "{message}"
        );
    }
    for (name, start) in [
        (
            "freed-memory-from-indexing",
            "Line 4 borrows scores mutably, but the shared borrow from line 3 is still needed by best on line 5.",
        ),
        (
            "freed-memory-on-a-path-that-has-returned",
            "Line 6 borrows titles mutably, but the shared borrow from line 3 must outlast the function, because line 4 can return it.",
        ),
        ("option-has-no-field-0", "Line 4 uses nick after a part of it was moved on line 3."),
        ("loop-pattern-place", "Line 3 moves the value for name out from behind a reference."),
        ("static-is-not-behind-a-reference", "Line 3 assigns to LIMIT, but a static is not mutable."),
        (
            "map-index-is-not-shared-with-others",
            "Line 5 assigns to ages[\"kim\"], but indexing this type gives only a shared reference.",
        ),
        (
            "no-parameter-to-borrow-from",
            "Line 1 leaves out a lifetime in the return type. The result is a borrow, but no parameter is a reference",
        ),
        (
            "lifetime-outlives-itself",
            "Line 2 needs one lifetime in the type of pair to last at least as long as another,",
        ),
        ("reborrow-named-as-the-moved-value", "Line 5 uses first after it was moved on line 4."),
        ("line-and-sentence-disagree", "Line 2 declares list without mut,"),
        ("field-name-clipped", "Line 5 borrows self.orders_waiting_for_delivery mutably,"),
    ] {
        let found = messages(programs.iter().find(|row| row["name"] == format!("words/{name}")).unwrap());
        assert!(found[0].replace('`', "").starts_with(start), "{found:?}");
    }
}

#[test]
fn what_is_outside_the_subset_is_declined_by_name_and_line() {
    let declined = [
        ("async/", "line 1: an async function"),
        ("unsafe/", "line 3: a raw pointer"),
        ("user-macro/", "line 1: a macro of your own"),
    ];
    for row in rows("programs/outside.jsonl") {
        match declined.iter().find(|(name, _)| row["name"].as_str().unwrap().starts_with(name)) {
            None => assert_eq!(check_in(2021, source(&row)), Ok(places(&row["errors"])), "{}", row["name"]),
            Some((_, start)) => {
                let error = check(source(&row)).unwrap_err();
                assert_eq!(error.code(), ErrorCode::Invalid);
                assert!(error.to_string().starts_with(start) && error.to_string().contains("dump"), "{error}");
            }
        }
    }
}

#[test]
fn a_rare_corner_gets_rustcs_errors_or_is_declined() {
    let is_wrong = |row: &Value| check_in(2021, source(row)).is_ok_and(|errors| errors != places(&row["errors"]));
    let wrong: Vec<Value> = rows("programs/corners.jsonl").into_iter().filter(is_wrong).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_program_with_a_syntax_or_a_type_error_gets_no_verdict() {
    for row in rows("programs/ill-typed.jsonl") {
        let error = check_in(2021, source(&row)).unwrap_err();
        assert!(
            error.code() == ErrorCode::Invalid && error.to_string().starts_with("line "),
            "{}: {error}",
            row["name"]
        );
    }
    for (program, message) in [
        ("let x = vec![1];\nlet y: bool = x;", "line 2: mismatched types: expected bool, found Vec<{integer}>"),
        ("let x = 1;\nlet y: bool = x;", "line 2: mismatched types: expected bool, found an integer"),
        ("fn main() {\n    let x = (1;\n}", "line 2: syntax error: this ( is never closed"),
        ("let a = 1;\nlet s = “hi”;", "line 2: syntax error: “ is a curly quote, and Rust needs a straight one"),
        ("let m = HashMap::new();", "line 1: HashMap is not known here; add “use std::collections::HashMap;”"),
    ] {
        assert_eq!(check(program).unwrap_err().to_string(), message);
    }
}

#[test]
fn every_strategy_finds_the_same_errors_and_wrong_code_only_misses_some() {
    let mut wrongly_accepted = 0;
    for row in recorded() {
        let (expected, input) = (places(&row["errors"]), json!({"program": source(&row), "edition": 2021}));
        for strategy in ["passes", "worklist", "components"] {
            let run = LAB.trace(&json!({"input": input, "strategy": strategy}));
            assert!(all_hold(&run), "{} by {strategy}: {}", row["name"], run["checks"]);
        }
        let with_the_bug = json!({"input": input, "rules": "bug"});
        let buggy = verdict(LAB.solve(&with_the_bug)).unwrap();
        assert!(buggy.iter().all(|error| expected.contains(error)), "{}", row["name"]);
        assert!(buggy == expected || !all_hold(&LAB.trace(&with_the_bug)), "{}", row["name"]);
        wrongly_accepted += usize::from(buggy.is_empty() && !expected.is_empty());
    }
    assert!(wrongly_accepted > 10, "{wrongly_accepted}");
}

#[test]
fn a_short_program_takes_few_steps_through_five_phases_to_its_error() {
    let run = LAB.trace(&scene(PUSH, "correct"));
    let mut phases: Vec<&str> = list(&run["steps"]).iter().filter_map(|step| step["phase"].as_str()).collect();
    phases.dedup();
    assert_eq!(phases, ["control flow", "liveness", "constraints", "fixed point", "errors"]);
    assert_eq!(run["length"], 19);
    assert_eq!(
        run["steps"][17]["text"],
        "error[E0502]: line 5 borrows v mutably, but the shared borrow from line 3 is still needed by alias on line 6."
    );
    assert_eq!(verdict(LAB.solve(&scene(PUSH, "bug"))), Ok(Vec::new()));
    assert_eq!(verdict(LAB.solve(&scene(PUSH, "two-passes"))), one(5, "E0502"));
    assert_eq!(LAB.solve(&scene(PUSH, "never-stop")).unwrap_err().code(), ErrorCode::Endless);
    assert_eq!(
        verdict(LAB.solve(&json!({"input": {"program": PUSH}, "rules": {"violates": "false"}}))),
        Ok(Vec::new())
    );
}

#[test]
fn statements_without_a_main_keep_their_lines() {
    assert_eq!(check("let mut x = 1;\nlet r = &x;\n\nx = 2;\nprintln!(\"{r}\");"), one(4, "E0506"));
    assert_eq!(
        check("struct S(String);\nfn eat(_: S) {}\nlet s = S(String::new());\neat(s);\neat(s);"),
        one(5, "E0382")
    );
    assert_eq!(check("fn pick(a: &str, b: &str) -> &str {\n    a\n}"), one(1, "E0106"));
    assert_eq!(check(""), Ok(Vec::new()));
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let around = |open: &str, middle: &str, close: &str, times| {
        format!("let x = {}{middle}{};", open.repeat(times), close.repeat(times))
    };
    let doubling: String = (0..40).map(|index| format!("let t{} = (t{index}, t{index});\n", index + 1)).collect();
    let aliases: String = (0..40).map(|index| format!("type T{} = (T{index}, T{index});\n", index + 1)).collect();
    for program in [
        "// a comment\n".repeat(8_000),
        around("(", "1", ")", 65),
        around("(", "1", ")", 40_000),
        around("1 + ", "1", "", 70),
        around(&format!("{}(", "-".repeat(48)), "1", ")", 3),
        around("&", "1", "", 90_000),
        around("!", "true", "", 90_000),
        around("", "s", ".clone()", 70),
        around("", "s", "[0]", 20_000),
        around("", "s", "?", 90_000),
        around("", "1", " as u8", 10_000),
        around("return ", "1", "", 10_000),
        around("if a { 1 } else ", "{ 2 }", "", 5_000),
        around("|a, b| ", "1", "", 10_000),
        format!("let x: {}i32;", "A<B, ".repeat(10_000)),
        format!("let t0 = 0;\n{doubling}"),
        format!("type T0 = i32;\n{aliases}"),
        format!("match (0, 0, 0, 0, 0, 0, 0) {{ ({}) => {{}} _ => {{}} }}", "1 | 2, ".repeat(7)),
    ] {
        assert_eq!(check(&program).map_err(|error| error.code()), Err(ErrorCode::TooLarge), "{:.60}", program);
    }
    for program in
        [around("(", "1", ")", 64), around("1 + ", "1", "", 60), around("if 1 < 2 { ", "1", " } else { 2 }", 60)]
    {
        assert_eq!(check(&program), Ok(Vec::new()), "{:.60}", program);
    }
    assert_eq!(check(&format!("let mut n = 0;\n{}", "if n < 9 { n += 1; }\n".repeat(4_000))), Ok(Vec::new()));
}

#[test]
fn many_items_with_attributes_are_not_taken_for_deep_nesting() {
    let tests: String = (0..100).map(|number| format!("#[test]\nfn case_{number}() {{}}\n")).collect();
    assert_eq!(check(&tests), Ok(Vec::new()));
}

#[test]
fn a_method_is_not_called_through_a_reference_to_an_unknown_type() {
    let program =
        "trait T { fn a(self); }\nimpl T for &Vec<i32> { fn a(self) {} }\nfn f(v: Vec<i32>) { v.as_ref().a(); }";
    assert!(check(program).unwrap_err().to_string().starts_with("line 3: type annotations needed"));
}

#[test]
fn a_field_that_is_moved_into_a_closure_keeps_the_borrows_of_its_variable_alive() {
    let program = "let s = String::new();\nlet t = (&s, s.clone());\nlet f = move || (t.1.len(), s.len());";
    assert_eq!(check(program), Ok(vec![(3, "E0505".into())]));
}
