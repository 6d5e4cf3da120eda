use super::spec::ConditionSpec;
use faultline_base::{Error, ErrorCode};
use std::ops::Range;

#[derive(Clone, Debug, PartialEq)]
pub struct SyntaxError {
    pub code: ErrorCode,
    /// The part of the condition that is wrong, counted in characters.
    pub span: Range<usize>,
    pub cause: String,
}

impl SyntaxError {
    pub fn new(span: Range<usize>, cause: impl Into<String>) -> Self {
        Self { code: ErrorCode::Invalid, span, cause: cause.into() }
    }

    pub fn into_error(self, spec: &ConditionSpec) -> Error {
        Error::new(self.code, format!("condition {}, position {}: {}", spec.name, self.span.start + 1, self.cause))
    }
}
