//! Binary heaps: deleting any element, and scripts of operations from build to sort, in any textbook's convention.
//!
//! ```
//! use faultline::Rules;
//! use faultline::labs::heap::{self, Direction, Element, Input, Operation, Order, Output};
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
//!
//! // Heapsort as textbooks have it: a max-heap, counted from 1.
//! let letters = ["S", "O", "R", "T"].map(|letter| Element::new(letter, letter));
//! let input = Input::script(letters, [Operation::Build, Operation::Sort]).with_order(Order::Max).with_base(1);
//! let Output::Script(output) = heap::solve(&input, &Rules::correct())? else { unreachable!() };
//! assert_eq!(output.slots[0].key.as_word(), Some("O"));
//! # Ok::<(), faultline::Error>(())
//! ```

mod action;
mod algorithm;
mod checks;
mod conditions;
mod convention;
mod costs;
mod event;
mod examples;
mod files;
mod form;
mod form_change;
mod history;
mod input;
mod instance;
mod keys;
mod lab;
mod listing;
mod moves;
mod naming;
mod narration;
mod order;
mod output;
mod picture;
mod presets;
mod python;
mod questions;
mod quiz;
mod random;
mod result;
mod run;
mod search;
mod simple;
mod snapshot;
mod tally;
mod tools;
mod translation;
mod typed;
mod view;

pub use input::{Element, EraseInput, Input, Key, Operation, ScriptInput};
pub(crate) use lab::HeapLab;
pub use order::Order;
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
