use crate::reading::{assert_refused, expected, read_with, text, warns};
use crate::support::{list, read, rows, solve};
use serde_json::{Value, json};

fn log(name: &str) -> String {
    text(&format!("gc-logs/{name}.log"))
}

fn disagreements(reading: &Value) -> usize {
    let disagrees = |scene: &&Value| solve(scene).unwrap()["threshold"] != scene["recorded"]["threshold"];
    list(&reading["scenes"]).iter().filter(disagrees).count()
}

#[test]
fn recorded_logs_give_their_tables_and_the_model_agrees_with_the_jvm() {
    for about in rows("gc-logs/index.jsonl") {
        let name = about["name"].as_str().unwrap();
        let options = if about["ambiguous"] == true { json!({"pairing": about["pairing"]}) } else { json!({}) };
        let reading = read_with(log(name), &options).unwrap();
        let entries = expected(&format!("gc-logs/{name}"));
        let wanted = list(&entries).iter().filter(|entry| !entry["ages"].is_null()).map(|entry| {
            let survivors: Vec<Value> =
                list(&entry["ages"]).iter().map(|row| json!([row[0], row[0], row[1]])).collect();
            let capacity = entry["desired"].as_u64().unwrap() * 2;
            let input =
                json!({"survivors": survivors, "capacity": capacity, "ratio": 50, "max_threshold": entry["max"]});
            (input, json!({"threshold": entry["threshold"]}))
        });
        let found = list(&reading["scenes"]).iter().map(|scene| (scene["input"].clone(), scene["recorded"].clone()));
        assert_eq!(found.collect::<Vec<_>>(), wanted.collect::<Vec<_>>(), "{name}");
        assert_eq!(list(&reading["labels"]).len(), list(&reading["scenes"]).len());
        assert_eq!(reading["ambiguous"], about["ambiguous"], "{name}");
        assert_eq!(warns(&read(log(name)).unwrap(), "ambiguous"), about["ambiguous"] == true, "{name}");

        let never_tenures = name.ends_with("nevertenure");
        assert_eq!(disagreements(&reading) > 0, never_tenures, "{name}");
        assert_eq!(warns(&reading, "NeverTenure"), never_tenures, "{name}");
        assert!(
            warns(&reading, "not which objects are promoted")
                && warns(&reading, "assumed")
                && !warns(&reading, "cut off"),
            "{name}"
        );
    }
}

#[test]
fn a_log_without_tables_gets_its_cause_and_the_flags() {
    let plain: String = log("jdk17-g1-all").split_inclusive('\n').filter(|line| !line.contains("gc,age")).collect();
    for (text, cause) in [
        (log("jdk8-parallel-details"), "Parallel collector keeps none"),
        (log("jdk17-parallel-noadaptive"), "Parallel collector keeps none"),
        (log("jdk17-serial-debug"), "gc+age=debug"),
        (log("jdk25-zgc"), "ZGC"),
        (log("jdk25-shenandoah"), "Shenandoah"),
        (plain, "gc*"),
    ] {
        assert_refused(&text, cause);
        assert_refused(&text, "gc+age=trace");
    }
}

#[test]
fn a_stretch_that_is_missing_is_flagged() {
    let whole = log("jdk17-g1-age");
    let without = |numbers: std::ops::Range<u32>| -> String {
        let is_kept = |line: &&str| !numbers.clone().any(|number| line.contains(&format!("GC({number})")));
        whole.split_inclusive('\n').filter(is_kept).collect()
    };
    let spliced = read(without(2..7)).unwrap();
    assert!(
        disagreements(&spliced) == 1 && warns(&spliced, "spliced") && warns(&spliced, "GC(7)"),
        "{}",
        spliced["warnings"]
    );

    let late = read(without(0..4)).unwrap();
    assert!(late["labels"][0] == "GC(5)" && warns(&late, "Skipped 1 threshold"));

    let two_runs = read(whole.repeat(2)).unwrap();
    assert!(disagreements(&two_runs) == 0 && warns(&two_runs, "several runs"));
}

#[test]
fn a_log_from_a_web_page_or_a_terminal_reads_the_same() {
    let log = log("jdk17-g1-age");
    for copy in [log.replace(' ', "\u{a0}"), log.replace("GC(", "\x1b[1;32mGC(\x1b[0m"), log.replace('\n', "\r\n")] {
        assert_eq!(read(copy).unwrap(), read(&log).unwrap());
    }
}

#[test]
fn odd_entries_are_explained() {
    let entry = |threshold: u32, total: u32| {
        format!(
            "[GCDesired survivor size 5000000000 bytes, new threshold {threshold} (max 32)\r\n- age   1: 64 bytes, {total} total\r\n"
        )
    };
    let reading = read(entry(16, 64) + &entry(16, 65) + &entry(2, 64)).unwrap();
    let input = json!({"survivors": [[1, 1, 64]], "capacity": 10_000_000_000_u64, "ratio": 50, "max_threshold": 16});
    assert_eq!((&reading["scenes"][0]["input"], &reading["labels"]), (&input, &json!(["line 1", "line 5"])));
    assert!(["maximum of 32", "damaged (line 3)", "may be cut off"].iter().all(|words| warns(&reading, words)));
}

#[test]
fn the_wrong_pairing_is_used_with_a_warning_and_an_unknown_one_is_refused() {
    let reading = read_with(log("jdk17-g1-age"), &json!({"pairing": "own"})).unwrap();
    assert!(disagreements(&reading) > 0 && warns(&reading, "the table above it"));
    for options in [json!({"pairing": "next"}), json!({"pairing": 1}), json!({"lab": 1}), json!({"lab": "heap"})] {
        assert_eq!(read_with(log("jdk17-g1-age"), &options).unwrap_err().code(), faultline::ErrorCode::Invalid);
    }
}
