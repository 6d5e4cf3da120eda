use crate::fixes;
use faultline_rust::check::check;
use faultline_rust::edition::Edition;
use faultline_testing::{list, rows};

fn programs_for(program: &str) -> Vec<String> {
    fixes(program, Edition::Rust2024).unwrap().into_iter().map(|fix| fix.program).collect()
}

#[test]
fn the_fix_that_a_teacher_would_give_is_offered() {
    for (program, old, new) in [
        ("let n = 1; n += 1;", "let n", "let mut n"),
        ("let v = vec![1]; for n in v {} v.len();", "in v", "in &v"),
        ("let mut v = vec![1]; for n in v.iter() { *n += 1; }", "iter()", "iter_mut()"),
        (
            "let mut v = vec![1]; v.push(v.pop().unwrap());",
            "v.push(v.pop().unwrap());",
            "let value = v.pop().unwrap(); v.push(value);",
        ),
        (
            "let mut v = vec![1, 2]; std::mem::swap(&mut v[0], &mut v[1]);",
            "std::mem::swap(&mut v[0], &mut v[1])",
            "v.swap(0, 1)",
        ),
        ("let o = Some(String::new()); o.unwrap().len(); o.is_some();", "o.unwrap", "o.as_ref().unwrap"),
        ("fn f(n: i32) -> impl Fn() -> i32 { || n }", "|| n", "move || n"),
        (
            "fn f(a: &str, b: &str) -> &str { a }",
            "f(a: &str, b: &str) -> &str",
            "f<'a>(a: &'a str, b: &str) -> &'a str",
        ),
        (
            "fn f() -> &String { let s = String::new(); &s }",
            "&String { let s = String::new(); &s",
            "String { let s = String::new(); s",
        ),
        ("struct S { s: &str } impl S {}", "S { s: &str } impl S", "S<'a> { s: &'a str } impl<'a> S<'a>"),
        ("let r; { let x = 1; r = &x; } let y = *r;", "{ let x = 1", "let x; { x = 1"),
        ("struct S(Vec<u8>); impl S { fn add(&self) { self.0.push(1) } }", "&self", "&mut self"),
        (
            "struct S(Option<String>); impl S { fn f(&mut self) { let o = self.0; drop(o); self.0 = None; } }",
            "self.0; drop",
            "self.0.take(); drop",
        ),
    ] {
        let fixed = programs_for(program);
        assert!(fixed.contains(&program.replace(old, new)), "{program}: {fixed:#?}");
    }
}

#[test]
fn a_statement_moves_with_its_comments_and_the_line_ends_stay() {
    let program = "let mut v = vec![1];\r\nlet a = &v[0];\r\n// Grow.\r\nv.push(2); // é\r\nprintln!(\"{a}\");\r\n";
    let expected = "let mut v = vec![1];\r\nlet a = &v[0];\r\nprintln!(\"{a}\");\r\n// Grow.\r\nv.push(2); // é\r\n";
    assert!(programs_for(program).contains(&expected.into()));
}

#[test]
fn no_fix_changes_a_copy_in_place_of_the_original() {
    for program in [
        "fn add(mut v: Vec<u8>) { v.push(1); } fn main() { let v = vec![]; add(v); println!(\"{v:?}\"); }",
        "struct S(Vec<u8>); impl S { fn add(&mut self) { let mut v = self.0; v.push(1); } }",
        "fn add(o: &mut Option<Vec<u8>>) { o.unwrap().push(1); }",
        "let mut v = vec![1]; let a = &mut v; let b = &mut v; a.push(2); b.push(3);",
        "let mut v = vec![vec![1]]; let a = v.first_mut().unwrap(); v.len(); a.push(2);",
        "let mut n = 0; let mut add = || n += 1; let seen = n; add(); println!(\"{n}\");",
    ] {
        let fixed = programs_for(program);
        let copies = |text: &String| ["clone", "to_owned", "move "].iter().any(|word| text.contains(word));
        assert!(!fixed.is_empty() && !fixed.iter().any(copies), "{program}: {fixed:#?}");
    }
}

#[test]
fn a_fix_that_changes_what_is_printed_comes_last_and_says_so() {
    let found = fixes("let mut n = 1;\nlet r = &n;\nn = 2;\nprintln!(\"{r}\");", Edition::Rust2024).unwrap();
    let changes_the_output: Vec<bool> = found.iter().map(|fix| fix.cost.contains("prints something else")).collect();
    assert_eq!(changes_the_output, [false, true, true]);
}

#[test]
fn a_paste_with_line_numbers_is_fixed_in_place() {
    assert_eq!(
        programs_for("1 | let n = 1;\n2 | n += 1;\n3 | let m = n;"),
        ["1 | let mut n = 1;\n2 | n += 1;\n3 | let m = n;"]
    );
}

#[test]
fn four_in_five_course_programs_get_a_fix_and_an_accepted_one_gets_none() {
    let (mut rejected, mut fixed) = (0, 0);
    for row in rows("programs/first-course.jsonl") {
        let programs = programs_for(row["source"].as_str().unwrap());
        assert!(programs.iter().all(|program| check(program, Edition::Rust2024).unwrap().problems.is_empty()));
        assert!(programs.is_empty() || !list(&row["errors"]).is_empty());
        rejected += usize::from(!list(&row["errors"]).is_empty());
        fixed += usize::from(!programs.is_empty());
    }
    assert!(5 * fixed >= 4 * rejected, "{fixed} of {rejected}");
}

#[test]
fn a_guard_is_dropped_and_never_copied() {
    let program =
        "let m = std::sync::Mutex::new(vec![1]);\nlet mut guard = m.lock().unwrap();\nguard.push(2);\nm.into_inner();";
    assert_eq!(programs_for(program), [program.replace("m.into_inner", "drop(guard);\nm.into_inner")]);
}

#[test]
fn threads_share_a_lock_through_an_arc() {
    let program =
        "let n = std::sync::Mutex::new(0);\nfor _ in 0..2 {\nstd::thread::spawn(|| *n.lock().unwrap() += 1);\n}";
    let expected = "let n = std::sync::Arc::new(std::sync::Mutex::new(0));\nfor _ in 0..2 {\n\
                    std::thread::spawn({ let n = n.clone(); move || *n.lock().unwrap() += 1 });\n}";
    assert_eq!(programs_for(program), [expected]);
}

#[test]
fn an_iterator_is_not_lent_to_a_call_that_uses_it_up() {
    let program = "let mut words = \"a b\".split(' ');\nwords.count();\nfor _word in words {}";
    assert!(programs_for(program).iter().all(|fixed| !fixed.contains("by_ref")));
}
