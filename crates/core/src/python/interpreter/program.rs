//! The user's code, once its top level has run.

use super::connection::Connection;
use super::messages::{Failure, FailureKind, Hints, PythonCall, PythonReply, printable};
use crate::code::PYTHON;
use faultline_base::limits::{PYTHON_LINES, PYTHON_OUTPUT};
use faultline_base::number::grouped;
use faultline_base::sentence::monospace;
use faultline_base::{Error, ErrorCode, Halt, Place, Result, Value, sentence};
use std::rc::Rc;

/// Of the names and the notes that an answer lists, only so many are kept.
const MOST_LISTED: usize = 100;

#[derive(Clone)]
pub struct Program {
    pub(super) connection: Rc<Connection>,
    pub lines: Vec<String>,
    functions: Vec<String>,
    /// What the lab's own examiner has found out about the code, if the lab has one.
    pub findings: Value,
    pub(super) hints: Hints,
    /// What the top level prints.
    pub(super) output: String,
    misfits: Vec<String>,
    passed_over: Vec<Failure>,
}

impl Program {
    /// Makes the program from the answer to the call that loads it. The lines of the source all end in `\n`.
    pub(super) fn new(connection: Connection, source: &str, answer: PythonReply) -> Result<Self> {
        let program = Self {
            lines: source.strip_suffix('\n').unwrap_or(source).split('\n').map(String::from).collect(),
            connection: Rc::new(connection),
            functions: answer.functions,
            findings: answer.result,
            hints: answer.hints,
            output: printable(&answer.output, PYTHON_OUTPUT),
            misfits: answer.misfits,
            passed_over: answer.passed_over,
        };
        match &answer.failure {
            Some(failure) => Err(program.refusal(failure)),
            None => Ok(program),
        }
    }

    /// Makes the error for a failure that no input has caused, so that the code as a whole is refused.
    pub(super) fn refusal(&self, failure: &Failure) -> Error {
        let (line, halt) = (self.line(failure.line), self.halt(failure));
        let error = match failure.kind {
            FailureKind::Syntax => {
                Error::invalid(format!("line {line}: syntax error: {}", printable(&failure.cause, 300)))
            }
            FailureKind::MissingModule => Error::invalid(halt.cause.plain()),
            FailureKind::Exception => Error::invalid(format!("before any function is called, {}", halt.cause.plain())),
            _ => Error::new(halt.code, format!("before any function is called, {}", halt.cause.plain())),
        };
        match failure.line {
            0 => error.at(Place::field(PYTHON)),
            _ => error.at(Place::cell(PYTHON, line, failure.column.saturating_sub(1))),
        }
    }

    /// Sends a request to the lab's own examiner. Fails only if the host cannot run Python.
    pub async fn ask(&self, request: &Value) -> Result<PythonReply> {
        self.connection.ask(PythonCall::Request { request }).await
    }

    /// Gives the same program in a fresh interpreter, for when its own has had to be stopped.
    pub fn restarted(&self) -> Self {
        Self { connection: Rc::new(self.connection.renewed()), ..self.clone() }
    }

    pub fn defines(&self, function: &str) -> bool {
        self.functions.iter().any(|name| name == function)
    }

    /// For each function that has the name of one of the lab's but is not called, this gives a clause that says why.
    pub fn misfits(&self) -> Vec<String> {
        let explain =
            |name: &String| format!("“{}” takes other parameters than the lab gives it", printable(name, 100));
        self.misfits.iter().take(MOST_LISTED).map(explain).collect()
    }

    /// Gives sentences on the parts of the code that are left out of every run.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if let Some(first) = self.passed_over.first() {
            let cause = self.halt(first).cause.into_plain();
            notes.push(format!("Code outside the functions was skipped, because {cause}."));
        }
        notes
    }

    /// Gives the existing line that is nearest to the one that an answer claims.
    pub(super) fn line(&self, claimed: usize) -> usize {
        claimed.clamp(1, self.lines.len())
    }

    /// Lists the whole numbers that stand in the program's functions.
    pub fn numbers(&self) -> Vec<f64> {
        self.hints.numbers.iter().take(20).map(|&number| number.into()).collect()
    }

    pub fn halt(&self, failure: &Failure) -> Halt {
        let line = self.line(failure.line);
        let (kind, cause) = match failure.kind {
            FailureKind::Exception | FailureKind::Syntax => {
                (ErrorCode::Fault, sentence!("line {line} raises {}", monospace(printable(&failure.cause, 300))))
            }
            FailureKind::MissingModule => (
                ErrorCode::Fault,
                sentence!(
                    "line {line} imports the module “{}”, which is missing: only the standard library is here",
                    printable(&failure.cause, 300)
                ),
            ),
            FailureKind::Endless => (
                ErrorCode::Endless,
                sentence!("after {} lines it is still running, at line {line}", grouped(PYTHON_LINES as u64)),
            ),
            FailureKind::TooLarge => (
                ErrorCode::Fault,
                sentence!("the function on line {line} gives a result that is far too large, or holds itself"),
            ),
            FailureKind::Full => {
                (ErrorCode::TooLarge, "the code has a fixed capacity, and this input needs more".into())
            }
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
