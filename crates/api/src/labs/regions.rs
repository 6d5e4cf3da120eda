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

pub use faultline_regions::{Input, Output, PointSets, Strategy};

use crate::Rules;
use faultline_base::Result;
use faultline_core::algorithm::{solve_input, trace_input};
use faultline_core::run::trace::Trace;
use faultline_regions::RegionsAlgorithm;
use std::ops::Range;

/// Gives the points of every lifetime, and the conflicts. A run that halts is an error.
pub fn solve(input: &Input, rules: &Rules) -> Result<Output> {
    solve_input::<RegionsAlgorithm>(input, rules)
}

/// Gives some steps of the run, with how it ends and its checks.
pub fn trace(input: &Input, rules: &Rules, strategy: Strategy, steps: Range<usize>) -> Result<Trace> {
    trace_input::<RegionsAlgorithm>(input, rules, strategy.name(), steps)
}
