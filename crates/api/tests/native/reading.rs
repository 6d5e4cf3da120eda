//! What the tests of the readers share.

use crate::support::{data, list, read, solve};
use faultline::Error;
use serde_json::Value;

pub use faultline_testing::text;

pub fn read_with(bytes: impl AsRef<[u8]>, options: &Value) -> Result<Value, Error> {
    faultline::read(bytes.as_ref(), &options.to_string()).map(|text| serde_json::from_str(&text).unwrap())
}

#[track_caller]
pub fn input_of(bytes: impl AsRef<[u8]>) -> Value {
    let reading = read(&bytes).unwrap_or_else(|error| panic!("{error}\n{}", String::from_utf8_lossy(bytes.as_ref())));
    assert_eq!(list(&reading["scenes"]).len(), 1);
    reading["scenes"][0]["input"].clone()
}

#[track_caller]
pub fn assert_refused(bytes: impl AsRef<[u8]>, cause: &str) {
    let text = String::from_utf8_lossy(bytes.as_ref());
    let message = read(&bytes).expect_err(&text).to_string();
    assert!(message.contains(cause), "{message}\n{text}");
}

pub fn warns(reading: &Value, words: &str) -> bool {
    list(&reading["warnings"]).iter().any(|warning| warning.as_str().unwrap().contains(words))
}

pub fn expected(path: &str) -> Value {
    serde_json::from_slice(&data(&format!("{path}.expected.json"))).unwrap()
}

/// The keys of a heap once its operations have run, between spaces.
#[track_caller]
pub fn final_keys(reading: &Value) -> String {
    let output = solve(&reading["scenes"][0]).unwrap();
    faultline_testing::heaps::keys(&output["slots"])
}
