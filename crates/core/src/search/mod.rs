//! The search for the smallest input on which some code goes wrong. It judges by the lab's own checks, and is bounded
//! by counts, so it always finds the same.
//!
//! A lab says which inputs there are in a [`SearchSpace`]. A [`Judge`] runs the code on them, and there is one for
//! conditions and one for Python. `stages` has the search itself.

mod conditions;
mod counterexample;
mod judge;
pub mod space;
pub mod stages;

pub use conditions::ConditionSearch;
pub use counterexample::{Cost, Counterexample, Coverage, NO_PROOF};
pub use judge::{Effort, Faults, Judge, SampleSource, SearchBudget, Take};
pub use space::SearchSpace;

use crate::code::CompiledCode;
use crate::host::Runner;
use async_trait::async_trait;
use faultline_base::{Draft, Result};

/// A lab's search, with its types hidden.
#[async_trait(?Send)]
pub trait Searching: Sync {
    /// `baseline` is the code that the results are compared with, which is usually the correct code.
    async fn counterexample(
        &self,
        code: &CompiledCode,
        baseline: &CompiledCode,
        convention: &Draft,
        runner: &Runner,
    ) -> Result<Counterexample>;

    /// Gives the smallest input found that goes wrong in the way this one does, or None if this one does not go wrong.
    async fn shrink(&self, input: &Draft, code: &CompiledCode, runner: &Runner) -> Result<Option<Draft>>;
}
