use faultline::Error;
use serde_json::{Value, json};

pub use faultline_testing::{Maker, all_hold, data, list, rows};

pub const LABS: [&str; 3] = ["tenuring", "heap", "regions"];

fn parsed(text: Result<String, Error>) -> Result<Value, Error> {
    text.map(|text| serde_json::from_str(&text).unwrap())
}

pub fn solve(scene: &Value) -> Result<Value, Error> {
    parsed(faultline::solve(&scene.to_string()))
}

pub fn trace(scene: &Value) -> Value {
    parsed(faultline::trace(&scene.to_string(), 0, 100_000)).unwrap()
}

pub fn counterexample(lab: &str, rules: &Value) -> Value {
    parsed(faultline::counterexample(&json!({"lab": lab, "rules": rules}).to_string())).unwrap()
}

pub fn read(bytes: impl AsRef<[u8]>) -> Result<Value, Error> {
    parsed(faultline::read(bytes.as_ref(), "{}"))
}
