//! `execute` on the recorded programs.

use faultline_testing::rows;
use serde_json::{Value, json};

#[test]
fn each_recorded_program_prints_and_ends_as_it_should() {
    for row in rows("programs/runs.jsonl").into_iter().chain(rows("programs/more-runs.jsonl")) {
        let scene = json!({"lab": "regions", "input": {"program": row["source"]}});
        let execution: Value = serde_json::from_str(&faultline::execute(&scene.to_string(), "{}").unwrap()).unwrap();
        for key in ["stdout", "end", "line", "fault"] {
            assert_eq!(execution[key], row[key], "{key} of {}", row["name"]);
        }
    }
}
