//! The sentences of the steps.

use super::{last_step, report};

/// Lists the line and the sentence of each step after the first.
fn told(program: &str) -> Vec<String> {
    let reports = (1..=last_step(program)).map(|step| report(program, step));
    reports.map(|report| format!("{}: {}", report.line, report.sentence.plain())).collect()
}

#[test]
fn a_move_a_clone_a_copy_and_a_drop_are_told_apart() {
    let program =
        "fn main() {\nlet a = String::from(\"hi\");\nlet b = a;\nlet c = b.clone();\nlet n = 5;\nlet m = n;\n}";
    let expected = [
        "2: a gets a new String, which owns memory on the heap.",
        "3: The value of a moves to b, so a no longer owns it.",
        "4: c gets a clone of b, which is a second value with its own memory on the heap.",
        "5: n is set to 5.",
        "6: m gets a copy of n, which is 5.",
        "7: c and b go out of scope and are dropped, which frees 2 blocks on the heap. Then the program ends.",
    ];
    assert_eq!(told(program), expected);
}

#[test]
fn a_match_names_the_variant_and_the_outcome_of_a_guard() {
    let program = "let found = Some(3);\nmatch &found {\nNone => {}\nSome(n) if *n > 5 => {}\nSome(_) => {}\n}";
    let expected = [
        "2: &found is Some(…), which decides the branch that runs.",
        "4: The value fits the pattern, and *n > 5 is false.",
    ];
    assert_eq!(told(program)[1..3], expected);
}

#[test]
fn a_cycle_is_called_a_leak_at_the_end_and_a_chain_is_not() {
    let program = "use std::{cell::RefCell, rc::Rc};
        struct Node(RefCell<Option<Rc<Node>>>);
        fn main() {
            let a = Rc::new(Node(RefCell::new(None)));
            let b = Rc::new(Node(RefCell::new(Some(a.clone()))));
            *a.0.borrow_mut() = Some(b.clone());
        }";
    let end = |program: &str| told(program).pop().unwrap();
    assert!(end(program).ends_with("2 blocks on the heap that nothing has freed, which is a leak."));
    assert!(
        end(&program.replace("Some(b.clone())", "None"))
            .ends_with("frees 2 blocks on the heap. Then the program ends.")
    );
}

#[test]
fn a_sentence_claims_no_change_and_no_second_value_where_there_is_none() {
    for (program, sentence) in [
        ("let mut v = vec![1];\nlet a = &mut v;\na.len();", "3: Line 3 calls len."),
        ("let (mut a, mut b) = (1, 2);\nstd::mem::swap(&mut a, &mut b);", "2: swap changes a and b."),
        (
            "let a = Some(std::rc::Rc::new(1));\nlet b = a.clone();",
            "2: b shares the block of a. Nothing is copied, and the strong count goes up by one.",
        ),
        (
            "let a = \"hi\";\nlet b = a.clone();",
            "2: b gets a copy of the reference a. What that points at is not cloned.",
        ),
        ("let v = vec![String::new()];\nlet s = v[0];", "2: s takes the value of v[0], whose owner keeps it too."),
        ("let (a, b) = (1, 2);\nlet c = std::cmp::max(&a, &b);", "2: c gets the result of max, which holds a borrow."),
        ("let s = String::new();", "1: s is an empty String, which has no memory on the heap yet."),
    ] {
        assert!(told(program).contains(&sentence.into()), "{:?}", told(program));
    }
}
