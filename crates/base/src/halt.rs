use super::error::{Error, ErrorCode};
use crate::Sentence;

/// Why a run stopped before its end.
#[derive(Clone, Debug, PartialEq)]
pub struct Halt {
    pub code: ErrorCode,
    /// A clause that says what went wrong.
    pub cause: Sentence,
    /// The index of the condition that is at fault, if one is.
    pub condition: Option<usize>,
}

/// Each part of an algorithm returns this, so that `?` ends the run.
pub type OrHalt<T = ()> = Result<T, Halt>;

impl Halt {
    pub fn new(code: ErrorCode, cause: impl Into<Sentence>) -> Self {
        Self { code, cause: cause.into(), condition: None }
    }

    pub fn at(self, condition: usize) -> Self {
        Self { condition: Some(condition), ..self }
    }

    pub fn sentence(&self) -> Sentence {
        let what = match self.code {
            ErrorCode::Endless => "The run never ends",
            ErrorCode::TooLarge => "The run was cut short",
            _ => "The run crashes",
        };
        Sentence::from(what) + ": " + &self.cause + "."
    }
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        Error::new(halt.code, halt.cause.into_plain())
    }
}
