//! Erasing any element from a binary min-heap, and scripts of heap operations.
//!
//! ```
//! use faultline::Rules;
//! use faultline::labs::heap::{self, Direction, Element, Input, Output};
//!
//! let keys = [("a", 1.0), ("b", 5.0), ("c", 2.0), ("d", 7.0), ("e", 8.0), ("f", 3.0)];
//! let input = Input::erase(keys.map(|(id, key)| Element::new(id, key)), 4);
//!
//! let Output::Erase(output) = heap::solve(&input, &Rules::correct())? else { unreachable!() };
//! assert_eq!(output.direction, Direction::Up);
//!
//! // The bug always goes down, which leaves 5 above 3.
//! let trace = heap::trace(&input, &Rules::preset("bug"), 0..100)?;
//! assert!(trace.checks[0].is_broken());
//! # Ok::<(), faultline::Error>(())
//! ```

mod algorithm;
mod checks;
mod conditions;
mod examples;
mod files;
mod form;
mod history;
mod input;
mod instance;
mod lab;
mod moves;
mod narration;
mod output;
mod picture;
mod quiz;
mod random;
mod result;
mod run;
mod search;
mod snapshot;
mod tools;
mod typed;
mod view;

pub use input::{Element, EraseInput, Input, Key, Operation, ScriptInput};
pub(crate) use lab::HeapLab;
pub use output::{Direction, EraseOutput, Output, ScriptOutput};

use crate::base::Result;
use crate::engine::trace::{Trace, solve_input, trace_input};
use crate::rules::Rules;
use std::ops::Range;

/// The result of a delete, or of several operations. A run that halts is an error.
pub fn solve(input: &Input, rules: &Rules) -> Result<Output> {
    solve_input::<HeapLab>(input, rules)
}

/// Some steps of the run, with how it ends and its checks.
pub fn trace(input: &Input, rules: &Rules, steps: Range<usize>) -> Result<Trace> {
    trace_input(&HeapLab, input, rules, "", steps)
}
