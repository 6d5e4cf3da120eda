//! Searching for an input on which Python goes wrong, and saying how much of the code that search speaks for.

use super::convention;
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
        let mut found = search::<D>(code, baseline, &convention, runner).await?;
        if let (Some(coverage), Some(_)) = (&mut found.coverage, &found.breaks) {
            coverage.right_under = convention_that_suits::<D>(code, &convention, runner).await?;
        }
        Ok(found)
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

async fn search<D: PythonDriver>(
    code: &CompiledCode,
    baseline: &CompiledCode,
    convention: &Draft,
    runner: &Runner,
) -> Result<Counterexample> {
    let judge = PythonJudge::<D>::new(code, baseline, convention, runner).await?;
    let found = stages::counterexample(&judge).await;
    judge.check_not_refused()?;
    Ok(Counterexample { coverage: coverage(&judge, convention), ..found })
}

/// Finds another convention than the given one, if the code shows it and no input breaks the code under it.
async fn convention_that_suits<D: PythonDriver>(
    code: &CompiledCode,
    given: &Draft,
    runner: &Runner,
) -> Result<Option<(String, Draft)>> {
    let Some(other) = convention::without_failures::<D>(code, given, runner).await? else { return Ok(None) };
    let correct = D::Algorithm::ABOUT.code_template_for(&other)?.correct();
    let found = search::<D>(code, &correct, &other, runner).await?;
    Ok(found.breaks.is_none().then(|| (D::convention_in_words(&other), other)))
}

/// Returns None if only the baseline is Python.
fn coverage<D: PythonDriver>(judge: &PythonJudge<D>, convention: &Draft) -> Option<Coverage> {
    let program = judge.judged_program()?;
    let defined = D::SIGNATURES.iter().map(|wanted| wanted.name).filter(|name| program.defines(name));
    let (tested, mut untested): (Vec<String>, Vec<String>) =
        defined.map(String::from).partition(|name| judge.has_called(name));
    for name in &program.untested {
        if !untested.contains(name) {
            untested.push(name.clone());
        }
    }
    let convention = D::convention_in_full(convention);
    Some(Coverage { tested, untested, notes: program.notes(), convention, right_under: None })
}
