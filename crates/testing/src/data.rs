//! Reads the files in `tests/data/`.

use serde_json::Value;

pub fn data(path: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../tests/data/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn text(path: &str) -> String {
    String::from_utf8(data(path)).unwrap()
}

/// Reads a file that has one JSON value in each line.
pub fn rows(path: &str) -> Vec<Value> {
    String::from_utf8(data(path)).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
