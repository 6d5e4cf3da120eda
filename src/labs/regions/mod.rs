//! A borrow checker grows each lifetime until every constraint holds.
//!
//! ```
//! use faultline::labs::regions::{self, Input, Strategy};
//! use faultline::{Name, Rules};
//!
//! // 'a outlives 'b, which outlives 'c, which is in use at point 1.
//! let mut input = Input::new(["'a", "'b", "'c"]);
//! input.edges = vec![("'a".into(), "'b".into()), ("'b".into(), "'c".into())];
//! input.demands.add("'c", 1);
//! input.forbidden.add("'a", 1);
//!
//! let output = regions::solve(&input, &Rules::correct())?;
//! assert_eq!(output.points.of("'a"), [Name::Number(1)]);
//! assert_eq!(output.violations, [Name::from("'a")]);
//!
//! // The bug stops after one pass, before the point has reached 'a.
//! let trace = regions::trace(&input, &Rules::preset("bug"), Strategy::Passes, 0..100)?;
//! assert_eq!(trace.checks[0].detail, "'a is missing point 1 of 'b");
//! # Ok::<(), faultline::Error>(())
//! ```

mod algorithm;
mod annotations;
#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
mod checks;
mod conditions;
mod dump_errors;
mod examples;
mod files;
mod form;
mod graph;
mod history;
mod input;
mod instance;
mod lab;
mod limits;
mod log;
mod moves;
mod narration;
mod natural_order;
mod picture;
mod points;
mod program;
mod python;
mod questions;
mod quiz;
mod reason;
mod result;
mod run;
mod search;
mod side_tables;
mod snapshot;
mod strategy;
mod structure;
mod tools;
mod typed;
mod view;
mod why;

pub use input::{Input, Output, PointSets, Strategy};
pub(crate) use lab::RegionsLab;

use crate::base::Result;
use crate::engine::trace::{Trace, solve_input, trace_input};
use crate::rules::Rules;
use std::ops::Range;

/// The points of every region, and the violations. A run that halts is an error.
pub fn solve(input: &Input, rules: &Rules) -> Result<Output> {
    solve_input::<RegionsLab>(input, rules)
}

/// Some steps of the run, with how it ends and its checks.
pub fn trace(input: &Input, rules: &Rules, strategy: Strategy, steps: Range<usize>) -> Result<Trace> {
    trace_input(&RegionsLab, input, rules, strategy.name(), steps)
}
