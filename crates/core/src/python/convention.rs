//! Finds the convention that Python was written for, by trying it on a few inputs under each.

use super::driver::{DrivenSample, PythonDriver};
use super::judge::PythonJudge;
use crate::algorithm::Algorithm;
use crate::code::CompiledCode;
use crate::host::Runner;
use crate::search::Judge;
use crate::search::space::Visitor;
use faultline_base::{Draft, Result, Rng};

/// For each function, so many of the smallest inputs are tried, and then so many random ones.
const SMALL_PROBES: usize = 40;
const RANDOM_PROBES: usize = 20;
const LINES_FOR_A_FUNCTION: usize = 400_000;

/// Gives the convention under which the code fails least. Where the code shows none, that is the default.
pub async fn shown_by<D: PythonDriver>(code: &CompiledCode, runner: &Runner) -> Result<Draft> {
    let mut best: Option<(Draft, f64)> = None;
    for convention in conventions::<D>() {
        let failing = share_that_fails::<D>(code, &convention, runner).await?;
        // Wrong code may do a little better under another convention by chance.
        let is_better = |(so_far, least): &(Draft, f64)| failing * D::doubt(so_far, &convention) < *least;
        if best.as_ref().is_none_or(is_better) {
            best = Some((convention, failing));
        }
        if failing == 0.0 {
            break;
        }
    }
    Ok(best.map(|(convention, _)| convention).unwrap_or_default())
}

/// Gives the first convention other than `given` under which none of the probes breaks the code.
pub async fn without_failures<D: PythonDriver>(
    code: &CompiledCode,
    given: &Draft,
    runner: &Runner,
) -> Result<Option<Draft>> {
    let given = D::convention_in_full(given);
    for convention in conventions::<D>() {
        if D::convention_in_full(&convention) != given && !fails_a_probe::<D>(code, &convention, runner).await? {
            return Ok(Some(convention));
        }
    }
    Ok(None)
}

/// The conventions that state least come first, and so the default is the very first.
fn conventions<D: PythonDriver>() -> Vec<Draft> {
    let choices = D::Algorithm::ABOUT.inputs.conventions.map_or_else(Vec::new, |conventions| conventions.choices());
    let mut conventions: Vec<Draft> = choices.into_iter().map(|(_, convention)| convention).collect();
    conventions.sort_by_key(|convention| convention.entries().len());
    conventions
}

async fn share_that_fails<D: PythonDriver>(code: &CompiledCode, convention: &Draft, runner: &Runner) -> Result<f64> {
    let (mut tried, mut failed) = (0.0, 0.0);
    let mut count = |breaks| {
        tried += 1.0;
        failed += f64::from(breaks);
        true
    };
    let is_conclusive = probe::<D>(code, convention, runner, &mut count).await?;
    Ok(if is_conclusive && tried > 0.0 { failed / tried } else { 1.0 })
}

async fn fails_a_probe<D: PythonDriver>(code: &CompiledCode, convention: &Draft, runner: &Runner) -> Result<bool> {
    let mut has_failed = false;
    let mut note = |breaks: bool| {
        has_failed |= breaks;
        !has_failed
    };
    let is_conclusive = probe::<D>(code, convention, runner, &mut note).await?;
    Ok(has_failed || !is_conclusive)
}

/// Tells `take` for each input whether it breaks the code, until `take` returns false. The result is false if the code
/// had to be stopped, since it is then not run again.
async fn probe<D: PythonDriver>(
    code: &CompiledCode,
    convention: &Draft,
    runner: &Runner,
    take: &mut dyn FnMut(bool) -> bool,
) -> Result<bool> {
    let correct = D::Algorithm::ABOUT.code_template_for(convention)?.correct();
    let judge = PythonJudge::<D>::new(code, &correct, convention, runner).await?;
    let (poor, good): (Vec<_>, Vec<_>) = judge
        .scopes()
        .into_iter()
        .partition(|scope| scope.only_for.iter().any(|name| D::POOR_WITNESSES.contains(name)));
    for scope in if good.is_empty() { poor } else { good } {
        let mut samples = |visit: Visitor<DrivenSample<D>>| {
            let (mut shown, mut rng) = (0, Rng::new(1));
            (scope.small)(&mut |sample| {
                shown += 1;
                visit(sample) && shown < SMALL_PROBES
            });
            for _ in 0..RANDOM_PROBES {
                visit(&(scope.random)(&mut rng, &[]));
            }
        };
        let mut goes_on = true;
        judge.budget().allow(LINES_FOR_A_FUNCTION);
        judge
            .try_each(&mut samples, &mut |_, faults| {
                goes_on = take(faults.breaks);
                goes_on
            })
            .await;
        if !goes_on {
            break;
        }
    }
    judge.check_not_refused()?;
    Ok(!judge.budget().is_closed())
}
