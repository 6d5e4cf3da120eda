//! GC logs as they come from issues, mails and log viewers.

use crate::reading::{assert_refused, text, warns};
use crate::support::{list, read, rows, solve};
use serde_json::{Value, json};

#[track_caller]
fn pasted(name: &str) -> Value {
    read(text(&format!("pasted/{name}"))).unwrap()
}

/// Each scene's survivors, with the threshold that the JVM printed.
fn tables(reading: &Value) -> Value {
    list(&reading["scenes"])
        .iter()
        .map(|scene| json!([scene["input"]["survivors"], scene["recorded"]["threshold"]]))
        .collect()
}

#[test]
fn small_pastes_give_their_tables() {
    let (first, second) = (json!([[1, 1, 1000], [2, 2, 600]]), json!([[1, 1, 800], [2, 2, 300]]));
    assert_eq!(tables(&pasted("gc-rows-without-dash.log")), json!([[first, 6]]));
    assert_eq!(tables(&pasted("gc-newest-first.log")), json!([[first, 6], [second, 6]]));
    assert_eq!(tables(&pasted("gc-json-array.json")), json!([[[[1, 1, 3000], [2, 2, 2000]], 2]]));
    assert_eq!(tables(&pasted("gc-g1-age-tag-only.log"))[0], json!([[], 15]));
    assert!(!warns(&pasted("gc-no-final-newline.log"), "cut off"));
    assert_refused(text("pasted/gc-no-collection.log"), "no collection happened");

    let pause = pasted("gc-g1-one-pause.log");
    assert_eq!(tables(&pause), json!([[first, null]]));
    assert!(
        solve(&pause["scenes"][0]).unwrap()["threshold"] == 15
            && warns(&pause, "pause before")
            && !warns(&pause, "cut off")
    );
}

#[test]
fn every_recorded_log_reads_the_same_however_it_was_copied() {
    let wrapped = |log: &str| {
        let break_late =
            |line: &str| line.rsplit_once(' ').map_or(line.into(), |(start, word)| format!("{start}\n{word}"));
        log.lines().map(break_late).collect::<Vec<_>>().join("\n")
    };
    type Copying<'a> = &'a dyn Fn(&str) -> String;
    let copies: [(&str, Copying); 9] = [
        ("doubled", &|log| log.lines().map(|line| format!("{line}\n{line}\n")).collect()),
        ("bullets", &|log| log.replace("- age", "• age")),
        ("escaped", &|log| log.replace('-', "\\-").replace('[', "\\[").replace('(', "\\(").replace(')', "\\)")),
        ("quoted", &|log| log.lines().map(|line| format!("> {line}\n")).collect()),
        ("one paragraph", &|log| log.replace('\n', " ") + "\n"),
        ("wrapped", &wrapped),
        ("newest first", &|log| log.lines().rev().collect::<Vec<_>>().join("\n")),
        ("JSON", &|log| {
            serde_json::to_string_pretty(&log.lines().map(|line| json!({"log": line})).collect::<Value>()).unwrap()
        }),
        ("no last newline", &|log| log.trim_end().into()),
    ];
    for about in rows("gc-logs/index.jsonl").iter().filter(|about| !about["name"].as_str().unwrap().ends_with("max0")) {
        let log = text(&format!("gc-logs/{}.log", about["name"].as_str().unwrap()));
        for (how, copy) in copies {
            let reading = read(copy(&log)).unwrap_or_else(|error| panic!("{}, {how}: {error}", about["name"]));
            assert!(tables(&reading) == tables(&read(&log).unwrap()), "{}, {how}", about["name"]);
            assert!(!warns(&reading, "cut off"), "{}, {how}: {}", about["name"], reading["warnings"]);
        }
    }
}
