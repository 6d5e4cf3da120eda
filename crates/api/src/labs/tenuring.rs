//! A generational garbage collector decides which survivors are old enough to promote.
//!
//! ```
//! use faultline::labs::tenuring::{self, Input, Output, Settings, Survivor};
//! use faultline::{Name, Rules};
//!
//! let survivors = [Survivor::new("young", 1, 30), Survivor::new("older", 2, 25)];
//! let input = Input::collection(survivors, Settings::new(100, 50, 15));
//!
//! // Ages 1 and 2 together pass half of the capacity, so the threshold is 2.
//! let Output::Collection(output) = tenuring::solve(&input, &Rules::correct())? else { unreachable!() };
//! assert_eq!((output.threshold, output.promoted), (2, vec![Name::from("older")]));
//!
//! let trace = tenuring::trace(&input, &Rules::preset("bug"), 0..100)?;
//! assert_eq!(trace.checks[0].detail, "older is lost");
//! # Ok::<(), faultline::Error>(())
//! ```

pub use faultline_tenuring::{
    Allocation, CollectionFigures, CollectionInput, CollectionOutput, Collector, GcProgramInput, GcProgramOutput,
    Input, Output, ScriptCollection, Settings, Spaces, Survivor, Timing, WorkloadInput, WorkloadOutput,
};

use crate::Rules;
use faultline_base::Result;
use faultline_core::algorithm::{solve_input, trace_input};
use faultline_core::run::trace::Trace;
use faultline_tenuring::{ScriptAlgorithm, TenuringAlgorithm};
use std::ops::Range;

/// Gives the result of one collection, of a workload or of a program. A run that halts is an error.
pub fn solve(input: &Input, rules: &Rules) -> Result<Output> {
    match input {
        Input::Script(_) => solve_input::<ScriptAlgorithm>(input, rules),
        _ => solve_input::<TenuringAlgorithm>(input, rules),
    }
}

/// Gives some steps of the run, with how it ends and its checks.
pub fn trace(input: &Input, rules: &Rules, steps: Range<usize>) -> Result<Trace> {
    match input {
        Input::Script(_) => trace_input::<ScriptAlgorithm>(input, rules, "", steps),
        _ => trace_input::<TenuringAlgorithm>(input, rules, "", steps),
    }
}
