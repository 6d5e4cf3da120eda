//! What must hold of whatever was read.

use faultline::{Error, bench};
use serde_json::{Value, json};

pub const LABS: [&str; 3] = ["tenuring", "heap", "regions"];

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// An error has a message, and one that is short enough to show.
pub fn explained<T>(result: Result<T, Error>) -> Option<T> {
    let check = |error: &Error| assert!((1..5_000).contains(&error.to_string().trim().chars().count()), "“{error}”");
    result.inspect_err(check).ok()
}

/// An answer is strict JSON.
pub fn answer(result: Result<String, Error>) -> Option<Value> {
    explained(result).map(|text| serde_json::from_str(&text).expect(&text))
}

/// A scene can be shown, and a valid one comes back from its link and from every file.
pub fn check_scene(scene: &Value) {
    show(scene);
    let text = scene.to_string();
    let Some(link) = explained(faultline::link(&text)) else { return };
    // A Rust program that is not taken has a link, for the page's editor, but is no valid scene.
    if scene["input"]["program"].is_string() && faultline::solve(&text).is_err() {
        return;
    }
    let saved = read_back(&faultline::export(&text, "scene").expect("any scene can be saved"));
    let input = without_nulls(&scene["input"]);
    assert_eq!(saved["input"], input);
    assert_eq!(read_back(&link), saved, "{link}");
    for kind in ["input-json", "input-csv", "result-json", "result-csv"] {
        if let Some(file) = explained(faultline::export(&text, kind)) {
            assert_eq!(without_defaults(&read_back(&file)["input"]), without_defaults(&input), "{kind}:\n{file}");
        }
    }
}

/// Runs a scene, valid or not, and draws it at its own step and at one more.
pub fn show(scene: &Value) {
    let text = scene.to_string();
    explained(bench::address(&text));
    let Some(trace) = answer(faultline::trace(&text, 0, 60)) else { return };
    let solved = answer(faultline::solve(&text));
    assert!(solved.is_some() || trace["end"] != "finished", "the trace finishes, but solving fails");
    explained(bench::frame(&text, 360.0, true));
    let mut moved = scene.clone();
    moved["step"] = json!(text.len() as u64 % trace["length"].as_u64().expect("a trace has a length"));
    explained(bench::frame(&moved.to_string(), 900.0, false));
}

fn read_back(text: &str) -> Value {
    let reading = faultline::read(text.as_bytes(), "{}").unwrap_or_else(|error| panic!("{error}\n{text}"));
    without_nulls(&answer(Ok(reading)).unwrap_or_default()["scenes"][0])
}

/// An export states a workload's timing and a program's edition, so that it keeps its result if a default changes.
fn without_defaults(input: &Value) -> Value {
    let defaults = [("timing", json!("hotspot")), ("edition", json!(2024))];
    let fields = input.as_object().into_iter().flatten();
    fields
        .filter(|(key, value)| !defaults.contains(&(key, (*value).clone())))
        .map(|(key, value)| (key, value.clone()))
        .collect()
}

/// A null field or last cell means the same as none, and links and tables do not keep the two apart.
fn without_nulls(value: &Value) -> Value {
    match value {
        Value::Array(items) => {
            let given = items.iter().rposition(|item| !item.is_null()).map_or(0, |last| last + 1);
            items[..given].iter().map(without_nulls).collect()
        }
        Value::Object(fields) => {
            fields.iter().filter(|(_, item)| !item.is_null()).map(|(key, item)| (key, without_nulls(item))).collect()
        }
        other => other.clone(),
    }
}
