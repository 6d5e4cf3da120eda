use super::error::{Error, ErrorCode};
use super::words::plain;

/// Why a run stopped before its end.
#[derive(Clone, Debug, PartialEq)]
pub struct Halt {
    pub code: ErrorCode,
    /// A clause, which may hold emphasis.
    pub cause: String,
    /// The condition at fault, if one is.
    pub condition: Option<usize>,
}

/// What each part of an algorithm gives, so that `?` ends the run.
pub type OrHalt<T = ()> = Result<T, Halt>;

impl Halt {
    pub fn new(code: ErrorCode, cause: String) -> Self {
        Self { code, cause, condition: None }
    }

    pub fn at(self, condition: usize) -> Self {
        Self { condition: Some(condition), ..self }
    }

    pub fn sentence(&self) -> String {
        let what = match self.code {
            ErrorCode::Endless => "The run never ends",
            ErrorCode::TooLarge => "The run was cut short",
            _ => "The run crashes",
        };
        format!("{what}: {}.", self.cause)
    }
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        Error::new(halt.code, plain(&halt.cause))
    }
}
