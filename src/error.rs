use crate::engine::{self, ErrorCode};
use std::fmt;

/// A failure, whose message names the place and the cause.
// The engine's own error holds parts of a scene, which cannot be sent between threads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    code: ErrorCode,
    message: String,
}

impl Error {
    /// The kind of failure.
    pub fn code(&self) -> ErrorCode {
        self.code
    }
}

#[doc(hidden)]
impl From<engine::Error> for Error {
    fn from(error: engine::Error) -> Self {
        Self { code: error.code(), message: error.to_string() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
