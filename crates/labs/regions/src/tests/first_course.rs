//! The borrow checker on closures, traits, modules and threads, and on programs as they are pasted.

use super::LAB;
use faultline_base::{Error, ErrorCode};
use faultline_testing::lifetimes::{one, places, source, verdict};
use faultline_testing::{all_hold, list, rows};
use serde_json::{Value, json};

fn scene(program: &str) -> Value {
    json!({"input": {"program": program}})
}

fn check(program: &str) -> Result<Vec<(u64, String)>, Error> {
    verdict(LAB.solve(&scene(program)))
}

fn programs() -> impl Iterator<Item = Value> {
    ["first-course", "questions"].into_iter().flat_map(|name| rows(&format!("programs/{name}.jsonl")))
}

#[test]
fn each_program_gets_rustcs_codes_and_lines_in_each_edition() {
    for row in programs() {
        assert_eq!(check(source(&row)), Ok(places(&row["errors"])), "{}", row["name"]);
        if let Some(errors) = row.get("errors_2021") {
            let found = verdict(LAB.solve(&json!({"input": {"program": source(&row), "edition": 2021}})));
            assert_eq!(found, Ok(places(errors)), "{} in 2021", row["name"]);
        }
    }
}

#[test]
fn errors_are_cautious_just_where_polonius_accepts_the_program() {
    let mut cautious_programs = 0;
    for row in programs() {
        let output = LAB.solve(&scene(source(&row))).unwrap();
        let errors = list(&output["errors"]);
        let is_cautious = |error: &Value| error["cautious"] == true;
        let is_safe = !errors.is_empty() && errors.iter().all(is_cautious);
        assert_eq!(is_safe, row["cautious"] == true, "{}", row["name"]);
        for error in errors {
            assert_eq!(error["message"].as_str().unwrap().contains("code is safe"), is_cautious(error), "{error}");
        }
        cautious_programs += usize::from(is_safe);
    }
    assert!(cautious_programs > 3, "{cautious_programs}");
}

#[test]
fn the_steps_reach_every_error_and_end_by_saying_if_the_code_is_safe() {
    for row in programs() {
        let run = LAB.trace(&scene(source(&row)));
        assert!(all_hold(&run), "{}: {}", row["name"], run["checks"]);
        if row["cautious"] == true {
            let last = list(&run["steps"]).last().unwrap();
            assert!(last["text"].as_str().unwrap().contains("code is safe"), "{last}");
        }
    }
}

#[test]
fn a_pasted_program_keeps_its_lines_and_its_errors() {
    let lines = ["fn main() {", "    let s = String::new();", "    drop(s);", "    drop(s);", "}"];
    let plain = lines.join("\n");
    let numbered = |rule: &str| (1..).zip(lines).map(|(number, line)| format!("{number}{rule}{line}\n")).collect();
    let output =
        "error[E0382]: use of moved value: `s`\n --> src/main.rs:4:10\n  |\n4 |     drop(s);\n  |          ^ here";
    for pasted in [
        plain.replace("fn main", "# fn main").replace('}', "# }"),
        numbered(" "),
        numbered(" | "),
        numbered(": "),
        format!("{plain}\n\n{output}"),
        format!("{plain}\n$ cargo run\n   Compiling demo v0.1.0\n{output}"),
    ] {
        assert_eq!(check(&pasted), one(4, "E0382"), "{pasted}");
        assert!(crate::files::source::recognises(&pasted), "{pasted}");
        assert!(!crate::files::source::is_compiler_error(&pasted), "{pasted}");
    }
    assert!(crate::files::source::is_compiler_error(output));
    assert_eq!(check("let s = \"\n# not hidden\nerror: nor output\";"), Ok(Vec::new()));
}

#[test]
fn the_bodies_of_tests_are_checked() {
    let program = "#[cfg(test)]\nmod tests {\n    #[test]\n    fn twice() {\n        let s = String::new();\n        \
                   drop(s);\n        drop(s);\n    }\n}";
    assert_eq!(check(program), one(7, "E0382"));
}

#[test]
fn a_missing_semicolon_is_reported_on_its_own_line_and_a_long_chain_of_branches_is_taken() {
    assert_eq!(check("let a = 1\nlet b = 2;").unwrap_err().to_string(), "line 1: syntax error: a ; is missing here");
    assert_eq!(check(&format!("let a = 1;\nlet b = {}{{ 0 }};", "if a == 1 { 1 } else ".repeat(90))), Ok(Vec::new()));
}

#[test]
fn what_cannot_be_compared_gets_no_verdict() {
    assert_eq!(check("assert_eq!(todo!(), 10);").unwrap_err().code(), ErrorCode::Invalid);
}

#[test]
fn a_long_chain_of_adaptors_is_within_the_limits_and_endless_impls_are_not() {
    let adaptors = ".filter(|x| *x > 1).map(|x| x + 1).peekable()".repeat(5);
    assert_eq!(check(&format!("let v = vec![1];\nlet sum: i32 = v.iter().cloned(){adaptors}.sum();")), Ok(Vec::new()));
    for bounds in ["T: Deep", "Vec<T>: Deep", "Vec<T>: Deep, Option<T>: Deep"] {
        let program = format!(
            "trait Deep {{}}\nimpl<T> Deep for T where {bounds} {{}}\nfn f<T: Deep>() {{}}\nf::<Vec<Vec<u8>>>();"
        );
        assert_eq!(check(&program).map_err(|error| error.code()), Err(ErrorCode::TooLarge), "{bounds}");
    }
}

#[test]
fn the_steps_of_a_chain_of_reborrows_grow_no_faster_than_the_chain() {
    let trace = |length: usize| {
        let links: String = (0..length).map(|index| format!("let r{} = &mut *r{index};\n", index + 1)).collect();
        LAB.trace(&scene(&format!("let mut n = 0;\nlet r0 = &mut n;\n{links}n = 1;\n*r{length} = 2;")))
    };
    let (short, long) = (trace(20), trace(200));
    assert!(all_hold(&long));
    assert!(long["length"].as_u64().unwrap() < 10 * short["length"].as_u64().unwrap());
    assert_eq!(list(&short["warnings"]).len(), 0);
    assert_eq!(list(&long["warnings"]).len(), 1);
}
