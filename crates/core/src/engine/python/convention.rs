//! Finds the convention that Python was written for, by trying it on a few inputs under each.

use super::follower::{Follower, PythonLab};
use super::judge::Judge;
use crate::engine::judge::Goal;
use crate::rules::CompiledRules;
use faultline_base::{Dice, Draft, Result};

/// For each function, so many of the smallest inputs are tried, and then so many random ones.
const PROBES: [usize; 2] = [40, 20];
const LINES_FOR_A_FUNCTION: usize = 400_000;

/// The convention under which the code fails least. Where it shows none, that is the default.
pub async fn shown_by<L: PythonLab>(rules: CompiledRules) -> Result<Draft> {
    let mut best: Option<(Draft, f64)> = None;
    for convention in conventions::<L>() {
        let failing = share_that_fails::<L>(&rules, &convention).await?;
        // Wrong code may do a little better under another convention by chance.
        let is_better = |(so_far, least): &(Draft, f64)| failing * L::Follower::doubt(so_far, &convention) < *least;
        if best.as_ref().is_none_or(is_better) {
            best = Some((convention, failing));
        }
        if failing == 0.0 {
            break;
        }
    }
    Ok(best.map(|(convention, _)| convention).unwrap_or_default())
}

/// The first convention other than `given` under which none of those inputs breaks the code.
pub async fn without_failures<L: PythonLab>(rules: &CompiledRules, given: &Draft) -> Result<Option<Draft>> {
    let given = L::Follower::convention_in_full(given);
    for convention in conventions::<L>() {
        if L::Follower::convention_in_full(&convention) != given && !fails_a_probe::<L>(rules, &convention).await? {
            return Ok(Some(convention));
        }
    }
    Ok(None)
}

/// Those that state least come first, and so the default is the very first.
fn conventions<L: PythonLab>() -> Vec<Draft> {
    let choices = L::ABOUT.conventions.map_or_else(Vec::new, |conventions| (conventions.choices)());
    let mut conventions: Vec<Draft> = choices.into_iter().map(|(_, convention)| convention).collect();
    conventions.sort_by_key(|convention| convention.entries().len());
    conventions
}

async fn share_that_fails<L: PythonLab>(rules: &CompiledRules, convention: &Draft) -> Result<f64> {
    let (mut tried, mut failed) = (0.0, 0.0);
    let count = |breaks| {
        tried += 1.0;
        failed += f64::from(breaks);
        true
    };
    let is_conclusive = probe::<L>(rules, convention, count).await?;
    Ok(if is_conclusive && tried > 0.0 { failed / tried } else { 1.0 })
}

async fn fails_a_probe<L: PythonLab>(rules: &CompiledRules, convention: &Draft) -> Result<bool> {
    let mut has_failed = false;
    let note = |breaks: bool| {
        has_failed |= breaks;
        !has_failed
    };
    let is_conclusive = probe::<L>(rules, convention, note).await?;
    Ok(has_failed || !is_conclusive)
}

/// Tells `take` for each input whether it breaks the code, until that gives false. Gives false if the code had to be
/// stopped, since it is then not run again.
async fn probe<L: PythonLab>(
    rules: &CompiledRules,
    convention: &Draft,
    mut take: impl FnMut(bool) -> bool,
) -> Result<bool> {
    let correct = L::ABOUT.rulebook_for(convention)?.correct();
    let judge = Judge::<L>::new([rules.clone(), correct], convention.clone()).await?;
    let mut goes_on = true;
    let (poor, good): (Vec<_>, Vec<_>) =
        judge.scopes().partition(|scope| scope.only_for.iter().any(|name| L::Follower::POOR_WITNESSES.contains(name)));
    for scope in if good.is_empty() { poor } else { good } {
        let (mut samples, mut dice) = (Vec::new(), Dice::new(1));
        (scope.small)(&mut |sample| {
            samples.push(sample.clone());
            samples.len() < PROBES[0]
        });
        samples.extend((0..PROBES[1]).map(|_| (scope.random)(&mut dice, &[])));
        judge.allow(if goes_on { LINES_FOR_A_FUNCTION } else { 0 });
        let note = |_, goals: [bool; 2]| {
            goes_on = take(goals[Goal::Breaks as usize]);
            goes_on
        };
        judge.try_each(samples.into_iter(), note).await;
    }
    judge.check_not_refused()?;
    Ok(!judge.is_stopped())
}
