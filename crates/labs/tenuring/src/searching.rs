//! Chooses whether the search tries lists of survivors, programs, or first the one and then the other.

use super::conditions::rewrites_pointers;
use super::python::TenuringDriver;
use super::schema::is_program;
use super::script::search::SmallPrograms;
use async_trait::async_trait;
use faultline_base::{Draft, Result};
use faultline_core::code::CompiledCode;
use faultline_core::host::Runner;
use faultline_core::python::Driven;
use faultline_core::search::{ConditionSearch, Counterexample, Searching};

static LISTS: &dyn Searching = &Driven::<TenuringDriver>::NEW;
static PROGRAMS: &dyn Searching = &ConditionSearch::<SmallPrograms>::NEW;

pub struct ListsAndPrograms;

#[async_trait(?Send)]
impl Searching for ListsAndPrograms {
    /// It starts with the kind of input that is open. Only a list can show a wrong threshold, and only a program a wrong
    /// pointer, so the other kind is tried if the first breaks nothing.
    async fn counterexample(
        &self,
        code: &CompiledCode,
        baseline: &CompiledCode,
        open: &Draft,
        runner: &Runner,
    ) -> Result<Counterexample> {
        let has_python = code.python.is_some() || baseline.python.is_some();
        let [first, second] = match (is_program(open), rewrites_pointers(code) || rewrites_pointers(baseline)) {
            (true, _) if !has_python => [PROGRAMS, LISTS],
            (_, true) if !has_python => [LISTS, PROGRAMS],
            _ => return LISTS.counterexample(code, baseline, open, runner).await,
        };
        let found = first.counterexample(code, baseline, open, runner).await?;
        if found.breaks.is_some() {
            return Ok(found);
        }
        Ok(found.followed_by(second.counterexample(code, baseline, open, runner).await?))
    }

    async fn shrink(&self, input: &Draft, code: &CompiledCode, runner: &Runner) -> Result<Option<Draft>> {
        if is_program(input) { PROGRAMS } else { LISTS }.shrink(input, code, runner).await
    }
}
