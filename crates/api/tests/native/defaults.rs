//! What has no version takes today's defaults, and what was stored with version 1 keeps the old ones.

use crate::support::{read, solve};
use serde_json::{Value, json};

const QUERY: &str = "objects=a:30:1,b:25:2&capacity=100&ratio=50&max_threshold=15&collections=2";
/// The bytes that the second collection of that workload promotes, under each timing.
const HOTSPOT: u64 = 0;
const SIMPLIFIED: u64 = 30;

fn workload() -> Value {
    json!({"objects": [["a", 30, 1], ["b", 25, 2]], "capacity": 100, "ratio": 50, "max_threshold": 15, "collections": 2})
}

fn promoted(scene: &Value) -> Value {
    solve(scene).unwrap()["collections"][1]["promoted_by_age"].clone()
}

fn opened(text: &str) -> Value {
    read(text).unwrap()["scenes"][0].clone()
}

#[test]
fn a_workload_with_no_version_or_with_version_2_has_the_timing_of_hotspot() {
    assert_eq!(promoted(&json!({"lab": "tenuring", "input": workload()})), HOTSPOT);
    for text in [
        workload().to_string(),
        "capacity,100\nratio,50\ncollections,2\n\nid,size,birth\na,30,1\nb,25,2".into(),
        "capacity = 100\nratio = 50\nmax_threshold = 15\ncollections = 2\nobjects:\na 30 1\nb 25 2".into(),
        format!("#/tenuring?{QUERY}&v=2"),
        json!({"version": 2, "lab": "tenuring", "input": workload()}).to_string(),
    ] {
        assert_eq!(promoted(&opened(&text)), HOTSPOT, "{text}");
    }
}

#[test]
fn a_workload_of_version_1_keeps_the_simplified_timing_wherever_it_is_read() {
    let saved = json!({"version": 1, "lab": "tenuring", "input": workload(), "cases": [workload()]});
    assert_eq!(promoted(&saved), SIMPLIFIED);
    assert_eq!(opened(&saved.to_string())["cases"][0]["timing"], "simplified");
    for text in [
        saved.to_string(),
        json!([saved]).to_string(),
        format!("#/tenuring?{QUERY}&v=1"),
        format!("# A lesson\n\n## A page\n\n[Scene](#/tenuring?{QUERY}&v=1)\n\nSome text."),
    ] {
        assert_eq!(promoted(&opened(&text)), SIMPLIFIED, "{text}");
    }
    assert_eq!(promoted(&opened(&format!("#/tenuring?{QUERY}&timing=hotspot&v=1"))), HOTSPOT);
}

#[test]
fn an_exported_workload_states_its_timing() {
    let today = json!({"lab": "tenuring", "input": workload()});
    for (scene, timing) in [(today, "hotspot"), (opened(&format!("#/tenuring?{QUERY}&v=1")), "simplified")] {
        for kind in ["input-json", "input-csv", "result-json", "result-csv"] {
            let file = faultline::export(&scene.to_string(), kind).unwrap();
            assert_eq!(opened(&file)["input"]["timing"], timing, "{file}");
        }
    }
}
