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

pub use faultline_heap::{
    Direction, Element, EraseInput, EraseOutput, HeapKey as Key, Input, Operation, Order, Output, ScriptInput,
    ScriptOutput,
};

use crate::Rules;
use faultline_base::Result;
use faultline_core::algorithm::{solve_input, trace_input};
use faultline_core::run::trace::Trace;
use faultline_heap::HeapAlgorithm;
use std::ops::Range;

/// Gives the result of a delete, or of several operations. A run that halts is an error.
pub fn solve(input: &Input, rules: &Rules) -> Result<Output> {
    solve_input::<HeapAlgorithm>(input, rules)
}

/// Gives some steps of the run, with how it ends and its checks.
pub fn trace(input: &Input, rules: &Rules, steps: Range<usize>) -> Result<Trace> {
    trace_input::<HeapAlgorithm>(input, rules, "", steps)
}
