//! What users stored with a release opens in every later one, and the documented Rust calls keep their types.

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

/// A pinned scene as it is after the migration: the defaults of version 1 are stated in its inputs.
fn migrated(pinned: &Value) -> Value {
    let mut scene = pinned.clone();
    state_old_defaults(&mut scene["input"]);
    if let Some(cases) = scene.get_mut("cases").and_then(Value::as_array_mut) {
        cases.iter_mut().for_each(state_old_defaults);
    }
    scene
}

fn state_old_defaults(input: &mut Value) {
    if input.get("program").is_some() {
        input["edition"] = json!(2021);
    }
    if input.get("objects").is_some() && input.get("timing").is_none() {
        input["timing"] = json!("simplified");
    }
}

fn shown(scene: &Value) -> Value {
    if scene["input"] == json!({}) {
        return json!({"scene": scene});
    }
    let mut result = solve(scene).unwrap_or_else(|error| json!({"error": error.code().as_str()}));
    // The message of a program's error is a sentence, and may improve.
    let errors = result.get_mut("errors").and_then(Value::as_array_mut).into_iter().flatten();
    errors.for_each(|error| _ = error.as_object_mut().unwrap().remove("message"));
    let steps = list(&trace(scene)["steps"]).len();
    promised(&json!({"scene": scene, "result": result, "steps": steps}))
}

/// The part of a record that later releases keep. Listings may be rewritten, and a Rust program may take other steps.
fn promised(record: &Value) -> Value {
    let mut record = record.clone();
    let is_program = record["scene"]["input"].get("program").is_some();
    let fields = record.as_object_mut().unwrap();
    fields.retain(|key, _| key == "scene" || key == "result" || (key == "steps" && !is_program));
    record
}

fn parsed(text: Text) -> Value {
    serde_json::from_str(&text.unwrap()).unwrap()
}

fn scenes(entry: &Value) -> Vec<Value> {
    let scenes_in = |text: &[u8]| list(&read(text).unwrap()["scenes"]).to_vec();
    match entry["kind"].as_str().unwrap() {
        "exercise" => vec![parsed(faultline::exercise(&entry["order"].to_string()))["scene"].clone()],
        _ => scenes_in(entry["text"].as_str().unwrap().as_bytes()),
    }
}

fn entries() -> Vec<Value> {
    let files = ["v1", "v1-textbook-heaps", "v1-hotspot", "v1-programs", "v1-lessons", "v1-homework"];
    files.iter().flat_map(|file| rows(&format!("../released/{file}.jsonl"))).collect()
}

#[test]
fn every_released_lesson_keeps_its_name_and_has_no_fewer_pages() {
    let lessons: Vec<Value> = entries().into_iter().filter(|entry| entry["kind"] == "built-in lesson").collect();
    assert_eq!(lessons.len(), 9);
    for entry in lessons {
        let (name, lab) = (entry["name"].as_str().unwrap(), entry["lab"].as_str());
        let path = format!("{}/../labs/{}/src/lessons/{name}.md", env!("CARGO_MANIFEST_DIR"), lab.unwrap_or(name));
        let pages = read(std::fs::read(path).unwrap()).unwrap();
        assert!(list(&pages["scenes"]).len() >= list(&entry["shows"]).len(), "{name}");
    }
}

#[test]
fn a_migrated_scene_is_stored_as_version_2_and_keeps_its_result() {
    let stored = entries().into_iter().filter(|entry| entry["kind"] != "built-in lesson");
    for scene in stored.flat_map(|entry| scenes(&entry)) {
        let link = faultline::link(&scene.to_string()).unwrap();
        let file = faultline::export(&scene.to_string(), "scene").unwrap();
        assert!(link.ends_with("&v=2") && file.contains("\"version\": 2"), "{link}");
        for text in [link, file] {
            assert_eq!(read(&text).unwrap()["scenes"][0], scene, "{text}");
        }
    }
}

#[test]
fn all_of_version_1_shows_what_it_did() {
    let entries: Vec<Value> = entries().into_iter().filter(|entry| entry["kind"] != "built-in lesson").collect();
    assert!(entries.len() >= 134);
    for entry in entries {
        let mut pinned: Vec<Value> = list(&entry["shows"]).iter().map(promised).collect();
        for record in &mut pinned {
            record["scene"] = migrated(&record["scene"]);
        }
        assert_eq!(scenes(&entry).iter().map(shown).collect::<Vec<_>>(), pinned, "{}", entry["name"]);
        if entry["kind"] == "hand-in" {
            let row = &parsed(faultline::mark(entry["text"].as_str().unwrap()))["rows"][0];
            let mark = json!({"name": row["name"], "score": row["score"], "out_of": row["out_of"]});
            assert_eq!(mark, entry["mark"], "{}", entry["name"]);
        }
    }
}

#[test]
fn all_of_version_2_shows_what_it_did() {
    for entry in ["v2-programs", "v2-scripts", "v2-heaps", "v2-homework", "v2-lessons"]
        .iter()
        .flat_map(|file| rows(&format!("../released/{file}.jsonl")))
    {
        assert_eq!(scenes(&entry).iter().map(shown).collect::<Vec<_>>(), list(&entry["shows"]), "{}", entry["name"]);
    }
}
