//! What a run leaves behind, and what a lab can say about one of its steps.

pub mod borrow_report;
pub mod check;
mod finished;
pub mod history;
pub mod narration;
mod options;
pub mod quiz;
pub mod recorder;
pub mod tables;
pub mod trace;
mod trace_table;

pub use check::{Check, Status};
pub use finished::{DebuggerView, Run, ShownVariable, SourceMark, SourceNotes, Start, narrate_halt};
pub use history::History;
pub use narration::Narration;
pub use options::{Execution, RunOptions};
pub use quiz::Quiz;
pub use recorder::{End, Keep, Outline, Phase, Recorder, Steps};
pub use tables::{ResultRow, RowTone, SideRow, SideTable};
pub use trace_table::{TRACE_TABLE_VIEW, TraceCell, TraceRow, TraceTable, no_trace_table};
