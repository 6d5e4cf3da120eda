//! The fuzz targets. They are one binary, since each binary costs a link; `FUZZ_TARGET` picks one.

#![no_main]

mod promises;
mod seeds;

use faultline::bench;
use libfuzzer_sys::fuzz_target;
use promises::{LABS, answer, check_scene, list, show};
use serde_json::{Value, json};
use std::io::{Cursor, Write};
use std::sync::LazyLock;

struct Target {
    name: &'static str,
    seeds: fn() -> Vec<String>,
    run: fn(&[u8]),
}

/// `read` tells formats apart by itself, so most targets differ only in where they start.
static TARGETS: [Target; 17] = [
    Target { name: "links", seeds: seeds::links, run: file },
    Target { name: "conditions", seeds: seeds::conditions, run: conditions },
    Target { name: "notations", seeds: seeds::notations, run: typing },
    Target { name: "literals", seeds: seeds::literals, run: file },
    Target { name: "tables", seeds: seeds::tables, run: file },
    Target {
        name: "workbooks",
        seeds: seeds::workbooks,
        run: |bytes| workbook(bytes).into_iter().for_each(|bytes| file(&bytes)),
    },
    Target { name: "gc-logs", seeds: seeds::gc_logs, run: file },
    Target { name: "scripts", seeds: seeds::scripts, run: script },
    Target { name: "dumps", seeds: seeds::dumps, run: file },
    Target { name: "programs", seeds: seeds::programs, run: program },
    Target { name: "runs", seeds: seeds::runs, run: running },
    Target { name: "fixes", seeds: seeds::programs, run: fixing },
    Target { name: "lessons", seeds: seeds::lessons, run: lesson },
    Target { name: "hand-ins", seeds: seeds::hand_ins, run: hand_ins },
    Target { name: "sheets", seeds: seeds::sheets, run: sheet },
    Target { name: "zips", seeds: seeds::zipped_files, run: zipped_file },
    Target { name: "rosters", seeds: seeds::rosters, run: roster },
];

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").unwrap_or_default();
    TARGETS.iter().find(|target| target.name == name).expect("FUZZ_TARGET names no target")
});

fuzz_target!(init: seeds::plant(TARGET.name, &(TARGET.seeds)()), |bytes: &[u8]| (TARGET.run)(bytes));

fn file(bytes: &[u8]) {
    // The length picks the options, so that a finding is a plain file.
    let options = match bytes.len() % 8 {
        index @ 0..3 => json!({"lab": LABS[index]}),
        3 => json!({"pairing": "previous", "current": {"lab": "heap", "input": {"index": 1}}}),
        _ => json!({}),
    };
    match answer(faultline::read(bytes, &options.to_string())) {
        Some(reading) => list(&reading["scenes"]).last().into_iter().for_each(check_scene),
        // The page also opens an input that breaks the contract.
        None => {
            let opened = answer(bench::open(bytes, &options.to_string())).unwrap_or_default();
            list(&opened).last().into_iter().for_each(show);
        }
    }
}

/// Runs a program that allocates. Its length picks the collector and the code.
fn script(bytes: &[u8]) {
    let collector = ["generational", "generational", "copying", "mark-sweep", "counting"][bytes.len() % 5];
    let rules = ["correct", "correct", "correct", "bug", "failed-fix", "no-barrier", "no-forwarding"][bytes.len() % 7];
    let text = String::from_utf8_lossy(bytes);
    // A loop may run for seconds within the limits, which would starve the search. So such a text is only parsed:
    // the last brace is one too many.
    if text.as_bytes().windows(3).any(|three| three.iter().all(u8::is_ascii_digit)) || text.matches('{').count() > 2 {
        answer(faultline::solve(
            &json!({"lab": "tenuring", "input": {"script": format!("{text}\n}}"), "collector": "counting"}})
                .to_string(),
        ));
        return;
    }
    let input =
        json!({"script": text, "eden": 90, "capacity": 40, "ratio": 50, "max_threshold": 2, "collector": collector});
    let scene = json!({"lab": "tenuring", "input": input, "rules": rules});
    if let Some(run) = answer(faultline::trace(&scene.to_string(), 0, 200)) {
        assert!(rules != "correct" || list(&run["checks"]).iter().all(|check| check["status"] != "broken"), "{run}");
        check_scene(&scene);
    }
    file(bytes);
}

/// The first line is a link, and each further one is `name: expression`.
fn conditions(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (link, lines) = text.split_once('\n').unwrap_or_default();
    let Some(mut reading) = answer(faultline::read(link.as_bytes(), "{}")) else { return };
    let mut scene = reading["scenes"][0].take();
    scene["rules"] = lines.lines().filter_map(|line| line.split_once(": ")).collect::<Value>();
    check_scene(&scene);
}

fn typing(bytes: &[u8]) {
    file(bytes);
    let text = String::from_utf8_lossy(bytes);
    for lab in LABS {
        let Some((input, written)) = promises::explained(bench::type_in(lab, &text)) else { continue };
        let solve = |input| faultline::solve(&format!(r#"{{"lab": "{lab}", "input": {input}}}"#));
        if let Ok(result) = solve(input) {
            assert_eq!(bench::type_in(lab, &written).and_then(|again| solve(again.0)), Ok(result), "{written}");
        }
    }
}

/// The workbook that the first line names, with what follows the second in place of the file that this names.
/// Changing a workbook's own bytes would only ever break its checksums.
fn workbook(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut lines = bytes.splitn(3, |byte| *byte == b'\n');
    let (name, part) = (str::from_utf8(lines.next()?).ok()?, str::from_utf8(lines.next()?).ok()?);
    let (mut old, mut new) = (seeds::workbook(name)?, zip::ZipWriter::new(Cursor::new(Vec::new())));
    let replaced = old.index_for_name(part)?;
    for index in (0..old.len()).filter(|index| *index != replaced) {
        new.raw_copy_file(old.by_index(index).ok()?).ok()?;
    }
    new.start_file(part, zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored))
        .ok()?;
    new.write_all(lines.next()?).ok()?;
    Some(new.finish().ok()?.into_inner())
}

/// Any text is taken for a program, whether or not `read` would recognise it.
fn program(bytes: &[u8]) {
    let rules = if bytes.len().is_multiple_of(3) { "bug" } else { "correct" };
    show(&json!({"lab": "regions", "input": {"program": String::from_utf8_lossy(bytes)}, "rules": rules}));
}

/// A program that the checker accepts never faults, and the steps of any run can be shown.
fn running(bytes: &[u8]) {
    let scene = json!({"lab": "regions", "input": {"program": String::from_utf8_lossy(bytes)}, "view": {"run": 1}});
    let Some(execution) = answer(faultline::execute(&scene.to_string(), "{}")) else { return };
    if execution["end"] == "fault" {
        let verdict = answer(faultline::solve(&scene.to_string()));
        assert!(verdict.is_none_or(|verdict| verdict["errors"] != json!([])), "{execution}");
    }
    if execution["end"] != "too-long" {
        show(&scene);
    }
}

fn fixing(bytes: &[u8]) {
    let scene = |program: Value| json!({"lab": "regions", "input": {"program": program}}).to_string();
    let fixes = answer(faultline::fixes(&scene(String::from_utf8_lossy(bytes).into()))).unwrap_or_default();
    for fix in list(&fixes) {
        assert_eq!(answer(faultline::solve(&scene(fix["program"].clone()))), Some(json!({"errors": []})), "{fix}");
    }
}

fn lesson(bytes: &[u8]) {
    file(bytes);
    promises::explained(bench::lesson(&String::from_utf8_lossy(bytes)));
}

fn hand_ins(bytes: &[u8]) {
    let marks = answer(faultline::mark(&String::from_utf8_lossy(bytes))).unwrap_or_default();
    for row in list(&marks["rows"]) {
        assert!(row["score"].as_u64() <= row["out_of"].as_u64() && row["remark"] != "", "{row}");
    }
}

/// The first line is the answer to each question, and the rest is the sheet.
fn sheet(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (given, sheet) = text.split_once('\n').unwrap_or_default();
    file(sheet.as_bytes());
    let activity = json!({"sheet": sheet, "name": bytes.len(), "done": 1, "work": [[1, given], [2, given]]});
    let Ok(hand_in) = bench::address(&json!({"lab": "heap", "input": {}, "activity": activity}).to_string()) else {
        return;
    };
    let marks = answer(faultline::mark_homework(&hand_in, sheet)).unwrap_or_default();
    for row in list(&marks["rows"]) {
        assert!(row["score"].as_f64() <= row["out_of"].as_f64().map(|most| most + 0.2), "{row}");
    }
    if let Some(mut reading) = answer(faultline::read(given.as_bytes(), "{}")) {
        let mut scene = reading["scenes"][0].take();
        (scene["activity"]["sheet"], scene["activity"]["task"]) = (sheet.into(), "do".into());
        show(&scene);
    }
}

/// The first line is the name of a file in a zip, and the rest is that file. The zip is also read with one byte changed.
fn zipped_file(bytes: &[u8]) {
    let (name, contents) = bytes.split_at(bytes.iter().position(|byte| *byte == b'\n').unwrap_or(0));
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, contents) in [
        ("first_1_2_a.txt".into(), seeds::hand_in().as_bytes()),
        (String::from_utf8_lossy(name), contents.trim_ascii_start()),
    ] {
        if archive.start_file(name, stored).is_ok() {
            archive.write_all(contents).unwrap();
        }
    }
    let mut archive = archive.finish().unwrap().into_inner();
    if let Some(marks) = answer(bench::mark_file(&archive, seeds::SHEET, Some(seeds::ROSTERS[0].as_bytes()))) {
        assert!(list(&marks["rows"]).iter().all(|row| !row["score"].is_null() || row["remark"] != ""), "{marks}");
        assert!(!list(&marks["rows"]).is_empty(), "{marks}");
    }
    let sum: usize = bytes.iter().map(|byte| usize::from(*byte)).sum();
    let place = archive.len() - 1 - sum % archive.len().min(200);
    archive[place] = bytes.len() as u8;
    answer(bench::mark_file(&archive, seeds::SHEET, None));
}

/// A roster that has been filled in can be read again, and has the same students.
fn roster(bytes: &[u8]) {
    let fill = |roster: &[u8]| answer(bench::mark_file(seeds::hand_in().as_bytes(), seeds::SHEET, Some(roster)));
    let Some(marks) = fill(bytes) else { return };
    let filled: Vec<u8> = serde_json::from_value(marks["roster_bytes"].clone()).unwrap();
    assert_eq!(fill(&filled).map(|again| again["unmatched"].clone()), Some(marks["unmatched"].clone()), "{marks}");
}
