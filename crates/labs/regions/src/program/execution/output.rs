//! What the API's `execute` gives.

use faultline_interpreter::ending::{Ending, FaultKind};
use serde::Serialize;

/// What a Rust program has printed, and how it has ended.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Execution", optional_fields))]
pub struct ExecutionJson {
    stdout: String,
    #[cfg_attr(feature = "typescript", ts(type = r#""finished" | "panic" | "fault" | "too-long""#))]
    end: &'static str,
    /// After a panic, the line that rustc's message names, if that is in the program.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<FaultJson>,
}

/// The first read, write or free of memory that is gone, or read of a variable that was never assigned.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "MemoryFault"))]
struct FaultJson {
    #[cfg_attr(feature = "typescript", ts(type = r#""freed" | "out-of-scope" | "unassigned""#))]
    kind: &'static str,
    /// The line in the innermost of the program's own functions.
    line: u32,
}

impl ExecutionJson {
    pub fn of((ending, stdout): (Ending, String)) -> Self {
        let (end, line, fault) = match ending {
            Ending::Finished => ("finished", None, None),
            Ending::Panic(panic) => ("panic", panic.line, None),
            Ending::TooLong(_) => ("too-long", None, None),
            Ending::Fault(fault) => {
                let kind = match fault.kind {
                    FaultKind::Freed => "freed",
                    FaultKind::OutOfScope => "out-of-scope",
                    FaultKind::Unassigned => "unassigned",
                };
                ("fault", None, Some(FaultJson { kind, line: fault.line }))
            }
        };
        Self { stdout, end, line, fault }
    }
}
