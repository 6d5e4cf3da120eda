//! What users stored with a release opens in every later one, and their programs still compile.

use crate::support::{list, read, rows, solve, trace};
use faultline::{Error, ErrorCode};
use serde_json::{Value, json};

type Text = Result<String, Error>;

const _: [fn(&str) -> Text; 6] = [
    faultline::solve,
    faultline::counterexample,
    faultline::shrink,
    faultline::link,
    faultline::exercise,
    faultline::mark,
];
const _: fn(&str, usize, usize) -> Text = faultline::trace;
const _: fn(&[u8], &str) -> Text = faultline::read;
const _: [fn(&str, &str) -> Text; 2] = [faultline::export, faultline::mark_homework];

#[test]
fn the_error_codes_keep_their_names() {
    use ErrorCode::*;
    let names = [Invalid, Unknown, Unreadable, TooLarge, Fault, Endless].map(ErrorCode::as_str);
    assert_eq!(names, ["invalid", "unknown", "unreadable", "too-large", "fault", "endless"]);
    let error: Box<dyn std::error::Error + Send + Sync> = faultline::solve("{}").unwrap_err().into();
    assert!(error.to_string().starts_with("lab: "));
}

fn shown(scene: &Value) -> Value {
    if scene["input"] == json!({}) {
        return json!({"scene": scene});
    }
    let mut result = solve(scene).unwrap_or_else(|error| json!({"error": error.code().as_str()}));
    // The message of a program's error is a sentence, and may improve.
    let errors = result.get_mut("errors").and_then(Value::as_array_mut).into_iter().flatten();
    errors.for_each(|error| _ = error.as_object_mut().unwrap().remove("message"));
    let trace = trace(scene);
    let steps = list(&trace["steps"]);
    let line = &steps[(scene["step"].as_u64().unwrap() as usize).min(steps.len() - 1)]["line"];

    json!({"scene": scene, "result": result, "steps": steps.len(), "line": line})
}

fn parsed(text: Text) -> Value {
    serde_json::from_str(&text.unwrap()).unwrap()
}

fn scenes(entry: &Value) -> Vec<Value> {
    let scenes_in = |text: &[u8]| list(&read(text).unwrap()["scenes"]).to_vec();
    match entry["kind"].as_str().unwrap() {
        "exercise" => vec![parsed(faultline::exercise(&entry["order"].to_string()))["scene"].clone()],
        "built-in lesson" => {
            let (name, lab) = (entry["name"].as_str().unwrap(), entry["lab"].as_str());
            let path = format!("{}/src/labs/{}/lessons/{name}.md", env!("CARGO_MANIFEST_DIR"), lab.unwrap_or(name));
            scenes_in(&std::fs::read(path).unwrap()).into_iter().take(list(&entry["shows"]).len()).collect()
        }
        _ => scenes_in(entry["text"].as_str().unwrap().as_bytes()),
    }
}

#[test]
fn all_of_version_1_shows_what_it_did() {
    let entries = [
        rows("../released/v1.jsonl"),
        rows("../released/v1-textbook-heaps.jsonl"),
        rows("../released/v1-hotspot.jsonl"),
        rows("../released/v1-programs.jsonl"),
        rows("../released/v1-lessons.jsonl"),
        rows("../released/v1-homework.jsonl"),
    ]
    .concat();
    assert!(entries.len() >= 134);
    for entry in entries {
        let mut pinned = entry["shows"].clone();
        // The wording of a listing's line is for people, and may improve.
        pinned.as_array_mut().unwrap().iter_mut().for_each(|shown| _ = shown.as_object_mut().unwrap().remove("code"));
        assert_eq!(scenes(&entry).iter().map(shown).collect::<Value>(), pinned, "{}", entry["name"]);
        if entry["kind"] == "hand-in" {
            let row = &parsed(faultline::mark(entry["text"].as_str().unwrap()))["rows"][0];
            let mark = json!({"name": row["name"], "score": row["score"], "out_of": row["out_of"]});
            assert_eq!(mark, entry["mark"], "{}", entry["name"]);
        }
    }
}
