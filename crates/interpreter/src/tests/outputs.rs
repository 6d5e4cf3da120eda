//! What programs print and how they end, against what their debug builds did.

use super::{executed, subject};
use crate::ending::Ending;
use crate::requests::execute;
use std::fs;

#[test]
fn each_program_of_the_folder_prints_what_its_binary_printed() {
    let folders = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/programs")).unwrap();
    let files = folders.flat_map(|folder| fs::read_dir(folder.unwrap().path())).flatten();
    let programs: Vec<_> =
        files.map(|file| file.unwrap().path()).filter(|path| path.extension().unwrap() == "rs").collect();
    assert!(programs.len() > 90);
    for path in programs {
        let run = execute(&subject(&fs::read_to_string(&path).unwrap()));
        let (ending, mut output) = run.unwrap_or_else(|error| panic!("{path:?}: {error}"));
        match ending {
            Ending::Finished => {}
            Ending::Panic(panic) => {
                let place = panic.line.map_or("no line of the program".into(), |line| format!("line {line}"));
                output += &format!("--- panic on {place}: {}\n", panic.message);
            }
            other => panic!("{path:?}: {other:?}"),
        }
        assert_eq!(output, fs::read_to_string(path.with_extension("out")).unwrap(), "{path:?}");
    }
}

#[test]
fn what_cannot_be_run_is_named_with_its_line() {
    for (program, start) in [
        ("let a = 1;\nstd::thread::spawn(move || a);", "line 2: Faultline can check spawn, but cannot run it"),
        (
            "let mut text = String::new();\n\nstd::io::stdin().read_line(&mut text);",
            "line 3: Faultline can check stdin",
        ),
        ("let file = std::fs::File::open(\"a\");", "line 1: Faultline can check File::open"),
        (
            "fn main() {}\nfn first(a: &str, b: &str) -> &str { a }",
            "line 2: the program cannot be run until E0106 is fixed",
        ),
        ("fn helper() {}", "line 1: the program has no main"),
    ] {
        let error = execute(&subject(program)).unwrap_err().to_string();
        assert!(error.starts_with(start), "{error}");
    }
}

#[test]
fn a_hash_map_has_the_same_order_in_every_run() {
    let program =
        "let set: std::collections::HashSet<String> = (0..40).map(|n| n.to_string()).collect(); print!(\"{set:?}\");";
    let (_, printed) = executed(program);
    assert_eq!((printed.split(", ").count(), &printed), (40, &executed(program).1));
}
