use faultline_base::{Draft, Value};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// An input that the user has added as a test. It is held as JSON text, because a scene may have a hundred large ones,
/// which the page only hands to its worker and should not have to take apart.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnTest(Arc<str>);

/// About this many bytes of JSON make one value.
const BYTES_A_VALUE: usize = 4;

impl OwnTest {
    pub fn new(input: &Draft) -> Self {
        Self(input.to_string().into())
    }

    pub fn input(&self) -> Draft {
        Draft(Value::from_json(&self.0))
    }

    /// Estimates how many values the test holds.
    pub fn weight(&self) -> usize {
        self.0.len() / BYTES_A_VALUE
    }
}
