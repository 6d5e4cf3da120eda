//! Rust programs with rustc's verdicts, and long chains of constraints.

use crate::{list, rows};
use faultline_base::Error;
use serde_json::{Value, json};

/// A program that pushes to a vector while it is borrowed.
pub const PUSH: &str = "fn main() {\n    let mut v = vec![1, 2, 3];\n    let first = &v[0];\n    let alias = first;\n    v.push(4);\n    println!(\"{alias}\");\n}\n";

/// Returns the line and the code of each error, sorted.
pub fn places(errors: &Value) -> Vec<(u64, String)> {
    let place = |error: &Value| (error["line"].as_u64().unwrap(), error["code"].as_str().unwrap_or("none").into());
    let mut places: Vec<_> = list(errors).iter().map(place).collect();
    places.sort();
    places
}

/// Returns the places of the errors in the output of `solve`.
pub fn verdict(output: Result<Value, Error>) -> Result<Vec<(u64, String)>, Error> {
    output.map(|output| places(&output["errors"]))
}

/// Returns the verdict that has just this error.
pub fn one(line: u64, code: &str) -> Result<Vec<(u64, String)>, Error> {
    Ok(vec![(line, code.into())])
}

/// Iterates over the programs whose verdicts were recorded from rustc, in edition 2021.
pub fn recorded() -> impl Iterator<Item = Value> {
    ["written", "generated", "course"].into_iter().flat_map(|name| rows(&format!("programs/{name}.jsonl")))
}

pub fn source(row: &Value) -> &str {
    row["source"].as_str().unwrap()
}

/// Makes a scene whose constraints need a pass each, to carry this many points from the last lifetime to the first.
pub fn backward_chain(length: usize, points: usize) -> Value {
    let names: Vec<String> = (0..length).map(|index| format!("r{index}")).collect();
    let edges: Vec<&[String]> = names.windows(2).collect();
    json!({"lab": "regions", "input": {"regions": names, "edges": edges, "demands": {&names[length - 1]: (0..points).collect::<Vec<_>>()}}})
}
