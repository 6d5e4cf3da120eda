//! The user's code, once its top level has run.

use super::messages::{Call, Failure, FailureKind, Hints, printable};
use super::tasks::{ask, once};
use crate::base::limits::{PYTHON_LINES, PYTHON_OUTPUT};
use crate::base::number::grouped;
use crate::base::words::code;
use crate::base::{Error, ErrorCode, Halt, Place, Result};
use crate::rules::PYTHON;
use std::rc::Rc;
use std::sync::Arc;

pub struct Program {
    pub(super) source: Arc<str>,
    pub lines: Vec<String>,
    functions: Vec<(String, usize)>,
    pub(super) hints: Hints,
    /// What the top level prints, and how many lines it runs.
    pub(super) output: String,
    pub(super) top_level_lines: usize,
    /// Why the top level does not run to its end.
    pub(super) failure: Option<Failure>,
}

impl Program {
    /// Fails on a syntax error. `wanted` are the names of the functions that the lab may call.
    pub async fn load(source: &str, wanted: &[&str]) -> Result<Rc<Self>> {
        // Python and `lines` must agree on where a line ends.
        let source: Arc<str> = source.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n").into();
        once(format!("load {wanted:?} {source}"), async {
            let answer = ask(&source, Call::Load { wanted }).await;
            let program = Self {
                lines: source.strip_suffix('\n').unwrap_or(&source).split('\n').map(String::from).collect(),
                source: source.clone(),
                functions: answer.functions,
                hints: answer.hints,
                output: printable(&answer.output, PYTHON_OUTPUT),
                top_level_lines: answer.lines.min(PYTHON_LINES),
                failure: answer.failure,
            };
            match &program.failure {
                Some(Failure { kind: FailureKind::Syntax, line, column, cause }) => {
                    let line = program.line(*line);
                    let error = Error::invalid(format!("line {line}: syntax error: {}", printable(cause, 300)));
                    Err(error.at(Place::cell(PYTHON, line, column.saturating_sub(1))))
                }
                _ => Ok(program),
            }
        })
        .await
    }

    /// If the top level fails, every function counts as defined, and fails in the same way.
    pub fn defines(&self, function: &str) -> bool {
        self.failure.is_some() || self.functions.iter().any(|(name, _)| name == function)
    }

    pub(super) fn line_of(&self, function: &str) -> usize {
        self.line(self.functions.iter().find(|(name, _)| name == function).map_or(1, |(_, line)| *line))
    }

    /// The nearest line that there is.
    pub(super) fn line(&self, claimed: usize) -> usize {
        claimed.clamp(1, self.lines.len())
    }

    /// Whole numbers that stand in its functions.
    pub fn numbers(&self) -> Vec<f64> {
        self.hints.numbers.iter().take(20).map(|&number| number.into()).collect()
    }

    pub(super) fn halt(&self, failure: &Failure) -> Halt {
        let line = self.line(failure.line);
        let (kind, cause) = match failure.kind {
            FailureKind::Exception | FailureKind::Syntax => {
                (ErrorCode::Fault, format!("line {line} raises {}", code(printable(&failure.cause, 300))))
            }
            FailureKind::Endless => (
                ErrorCode::Endless,
                format!("after {} lines it is still running, at line {line}", grouped(PYTHON_LINES as u64)),
            ),
            FailureKind::TooLarge => (
                ErrorCode::Fault,
                format!("the function on line {line} gives a result that is far too large, or holds itself"),
            ),
            FailureKind::Stuck => {
                (ErrorCode::Endless, "it was stopped after 10 seconds, in a line that does not finish".into())
            }
            FailureKind::Crashed => (ErrorCode::Fault, "the code made Python itself stop".into()),
            FailureKind::Skipped => {
                (ErrorCode::TooLarge, "this code had to be stopped on another input, and was not run again".into())
            }
        };
        Halt::new(kind, cause)
    }
}
