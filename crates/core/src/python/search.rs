//! Searching for an input on which Python goes wrong, and saying how much of the code that search speaks for.

use super::driver::PythonDriver;
use super::form::Driven;
use super::judge::PythonJudge;
use crate::algorithm::Algorithm;
use crate::code::CompiledCode;
use crate::host::Runner;
use crate::search::{ConditionSearch, Counterexample, Coverage, SearchSpace, Searching, stages};
use async_trait::async_trait;
use faultline_base::{Draft, Result};

#[async_trait(?Send)]
impl<D: PythonDriver> Searching for Driven<D> {
    async fn counterexample(
        &self,
        code: &CompiledCode,
        baseline: &CompiledCode,
        convention: &Draft,
        runner: &Runner,
    ) -> Result<Counterexample> {
        if code.python.is_none() && baseline.python.is_none() {
            return ConditionSearch::<D::Space>::NEW.counterexample(code, baseline, convention, runner).await;
        }
        let convention = D::Algorithm::ABOUT.convention_of(convention);
        let judge = PythonJudge::<D>::new(code, baseline, &convention, runner).await?;
        let found = stages::counterexample(&judge).await;
        judge.check_not_refused()?;
        let coverage = judge.judged_program().map(|program| Coverage {
            tested: judge.called().into_iter().map(String::from).collect(),
            notes: program.notes(),
            ..Coverage::default()
        });
        Ok(Counterexample { coverage, ..found })
    }

    async fn shrink(&self, input: &Draft, code: &CompiledCode, runner: &Runner) -> Result<Option<Draft>> {
        if code.python.is_none() {
            return ConditionSearch::<D::Space>::NEW.shrink(input, code, runner).await;
        }
        let sample = D::Space::sample(D::Algorithm::prepare(input)?)?;
        let correct = D::Algorithm::ABOUT.code_template_for(input)?.correct();
        let judge = PythonJudge::<D>::new(code, &correct, input, runner).await?;
        let (faults, _) = judge.faults_on(input, 0).await;
        judge.check_not_refused()?;
        let Some((smallest, fault)) = stages::shrink_on_request(&judge, sample, faults).await else { return Ok(None) };
        // A sample leaves out a little of its input, and the code may have failed on just that.
        let (faults, _) = judge.faults_on(&smallest, 0).await;
        judge.check_not_refused()?;
        Ok(Some(if faults.has(fault) { smallest } else { input.clone() }))
    }
}
