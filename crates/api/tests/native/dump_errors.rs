//! The errors that are found in a dump, against what the installed rustc says of the same program.

use crate::reading::text;
use crate::support::{list, read, rows, solve};
use serde_json::{Value, json};
use std::path::Path;

/// Those that a loan's conflict gives. A dump does not tell E0713 from E0597.
const CODES: [&str; 9] = ["E0499", "E0502", "E0503", "E0505", "E0506", "E0510", "E0515", "E0597", "E0716"];

/// The scenes of all of a program's functions.
fn dumped(source: &str, folder: &Path) -> Vec<Value> {
    _ = std::fs::remove_dir_all(folder);
    std::fs::create_dir_all(folder).unwrap();
    std::fs::write(folder.join("main.rs"), source).unwrap();
    std::process::Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()))
        .env("RUSTC_BOOTSTRAP", "1")
        .args(["-Zdump-mir=nll", "--edition=2021", "--emit=metadata", "main.rs"])
        .current_dir(folder)
        .output()
        .unwrap();
    let files = std::fs::read_dir(folder.join("mir_dump")).into_iter().flatten().map(|file| file.unwrap().path());
    let dumps = files.filter(|path| path.to_string_lossy().ends_with(".nll.0.mir"));
    dumps.map(|path| read(std::fs::read(path).unwrap()).unwrap()["scenes"][0].take()).collect()
}

fn last_sentence(scene: &Value) -> String {
    let mut scene = scene.clone();
    scene["step"] = json!(1_000_000);
    let picture = faultline::export(&scene.to_string(), "svg").unwrap();
    picture.split("<title>").nth(1).unwrap().split("</title>").next().unwrap().into()
}

#[test]
fn a_dump_gives_rustcs_codes_and_lines_and_says_what_it_leaves_out() {
    let (folder, mut faults) = (Path::new(env!("CARGO_TARGET_TMPDIR")).join("dump-errors"), Vec::new());
    for row in [rows("programs/written.jsonl"), rows("programs/outside.jsonl")].concat() {
        let scenes = dumped(row["source"].as_str().unwrap(), &folder);
        let mut found: Vec<_> = scenes
            .iter()
            .flat_map(|scene| list(&scene["view"]["errors"]))
            .map(|error| format!("{} {}", error[3], error[2]))
            .collect();
        let wanted = list(&row["errors"]).iter().filter(|error| CODES.iter().any(|code| error["code"] == *code));
        let mut wanted: Vec<_> = wanted.map(|error| format!("{} {}", error["line"], error["code"])).collect();
        found.sort();
        wanted.sort();
        faults.extend((found != wanted).then(|| format!("{}: {found:?}, not {wanted:?}", row["name"])));
        for scene in &scenes {
            let (sentence, has_conflict) =
                (last_sentence(scene), !list(&solve(scene).unwrap()["violations"]).is_empty());
            assert_eq!(sentence.contains("rustc may still refuse it"), !has_conflict, "{sentence}");
            assert!(!has_conflict || !list(&row["errors"]).is_empty(), "{}", row["name"]);
            assert!(
                list(&scene["view"]["errors"])
                    .first()
                    .is_none_or(|first| sentence.contains(first[2].as_str().unwrap())),
                "{sentence}"
            );
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn an_error_does_not_name_the_variable_that_rustc_makes_for_a_loop() {
    let source = "fn main() {\n    let mut v = vec![1];\n    for n in &v {\n        v.push(*n);\n    }\n}\n";
    let scenes = dumped(source, &Path::new(env!("CARGO_TARGET_TMPDIR")).join("dumped-loop"));
    let message = scenes[0]["view"]["errors"][0][4].as_str().unwrap();
    assert_eq!(message, "line 4 borrows v mutably, but the shared borrow from line 3 is still in use.");
}

#[test]
fn a_dump_with_its_source_is_drawn_as_a_program() {
    let mut scene = read(text("pasted/regions-two-mut-borrows.mir")).unwrap()["scenes"][0].take();
    assert_eq!(solve(&scene).unwrap()["violations"], json!(["'?2"]));
    assert!(
        last_sentence(&scene).contains("error[E0499]: line 4 borrows n mutably, but the mutable borrow from line 3 is")
    );

    scene["view"]["source"] = text("pasted/regions-two-mut-borrows.rs").lines().map(|line| json!([line])).collect();
    scene["step"] = json!(1_000_000);
    let picture = faultline::export(&scene.to_string(), "svg").unwrap();
    for words in [
        "&amp;mut n lasts for lines 3 to 5.",
        "Line 4: n is borrowed mutably here.",
        "Line 5: the borrow is still used here.",
    ] {
        assert!(picture.contains(words), "{words}: {}", picture.split("</desc>").next().unwrap());
    }
}
