//! Reads the JSON that a run gives.

use serde_json::Value;

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Tells whether a run finished, with every check holding.
pub fn all_hold(trace: &Value) -> bool {
    trace["end"] == "finished" && list(&trace["checks"]).iter().all(|check| check["holds"] == true)
}
