//! A run's steps as the API gives them.

use crate::run::{Check, End, Run, Status};
use faultline_base::{Result, limits};
use serde::{Serialize, Serializer};
use std::ops::Range;

/// The most steps that one call gives.
const STEPS_A_CALL: usize = 1_000_000;

/// Some steps of a run, with how the run ends.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Trace {
    /// How many steps the whole run has, step 0 included.
    pub length: usize,
    /// The steps that were asked for.
    pub steps: Vec<Step>,
    /// How the run ends.
    pub end: End,
    /// The checks as they stand at the end. A check is `open` if the run halted before it could hold.
    #[serde(serialize_with = "with_holds")]
    #[cfg_attr(feature = "typescript", ts(as = "Vec<CheckWithHolds>"))]
    pub checks: Vec<Check>,
    /// The listing, with the code's conditions in their places.
    pub code: Vec<String>,
    /// What was odd about the input.
    pub warnings: Vec<String>,
}

/// One decision or one move. Step 0 is the state before anything runs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Step {
    /// The line of `code`, counted from 1.
    pub line: usize,
    /// What happens, in a sentence.
    pub text: String,
    /// The stretch of the run that the step belongs to.
    pub phase: Option<String>,
    /// The step's condition with its values, such as `3 > 3 is false`.
    pub values: Option<String>,
    /// What the user's Python prints in this step, if anything.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub output: Option<String>,
}

/// A check as JSON has it, with `holds` beside the status.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Check"))]
struct CheckWithHolds {
    name: String,
    holds: bool,
    status: Status,
    detail: String,
}

fn with_holds<S: Serializer>(checks: &[Check], serializer: S) -> std::result::Result<S::Ok, S::Error> {
    serializer.collect_seq(checks.iter().cloned().map(|Check { name, status, detail }| CheckWithHolds {
        name: name.into(),
        holds: status == Status::Holds,
        status,
        detail,
    }))
}

impl Trace {
    /// Describes these steps of a run. Any that are past the run's end are left out.
    pub fn of(run: &dyn Run, steps: Range<usize>) -> Result<Self> {
        let outline = run.outline();
        let steps = steps.start..steps.end.min(outline.last + 1);
        limits::at_most(steps.len(), STEPS_A_CALL, "steps in one call")?;
        let step = |step| {
            let narration = run.narrate(step);
            Step {
                line: narration.line,
                text: narration.sentence.plain().into(),
                phase: outline.phase_at(step).map(|phase| outline.phases[phase].label()),
                values: narration.values(run.code()),
                output: Some(narration.output).filter(|output| !output.is_empty()),
            }
        };
        Ok(Self {
            length: outline.last + 1,
            steps: steps.map(step).collect(),
            end: outline.end(),
            checks: run.checks(outline.last),
            code: (1..=run.listing().len()).map(|line| run.filled_line(line)).collect(),
            warnings: run.warnings().into(),
        })
    }
}
