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

mod age_table;
mod algorithm;
mod breaches;
mod checks;
mod collection;
mod conditions;
mod estimate;
mod examples;
mod files;
mod form;
mod history;
mod input;
mod instance;
mod lab;
mod limits;
mod listing;
mod moves;
mod narration;
mod output;
mod picture;
mod python;
mod questions;
mod quiz;
mod result;
mod run;
mod search;
mod sliders;
mod snapshot;
mod sweep;
mod tools;
mod view;
mod words;
mod workload;

pub use input::{Allocation, CollectionInput, Input, Settings, Survivor, Timing, WorkloadInput};
pub(crate) use lab::TenuringLab;
pub use output::{CollectionFigures, CollectionOutput, Output, WorkloadOutput};

use crate::base::Result;
use crate::engine::trace::{Trace, solve_input, trace_input};
use crate::rules::Rules;
use std::ops::Range;

/// The result of one collection or of a workload. A run that halts is an error.
pub fn solve(input: &Input, rules: &Rules) -> Result<Output> {
    solve_input::<TenuringLab>(input, rules)
}

/// Some steps of the run, with how it ends and its checks.
pub fn trace(input: &Input, rules: &Rules, steps: Range<usize>) -> Result<Trace> {
    trace_input(&TenuringLab, input, rules, "", steps)
}
