//! The search for the smallest input on which Python goes wrong. It goes the way of the one for conditions, but Python
//! is a hundred times slower, so it stops at the first failure and tries fewer inputs.

use super::convention;
use super::follower::{Follower, PythonLab};
use super::judge::{Goals, Judge};
use crate::engine::counterexample::{Counterexample, Coverage};
use crate::engine::judge::{Goal, Sample};
use crate::engine::lab::instance_of;
use crate::engine::search::sizes_to_try;
use crate::engine::search_space::{Scope, SearchSpace};
use crate::rules::CompiledRules;
use faultline_base::number::grouped;
use faultline_base::{Dice, Draft, Result};

/// So many small inputs are tried in order, and of the rest an even spread of so many.
const SMALL_INPUTS: [usize; 2] = [14_000, 3_000];
const RANDOM_INPUTS: usize = 1_000;
const LARGEST_IN_A_FAMILY: usize = 4_096;
/// For each stage: small inputs, random ones, large ones, and each shrinking.
const LINES_FOR_A_STAGE: usize = 4_000_000;

/// The code that is judged comes before the baseline.
pub async fn counterexample<L: PythonLab>(codes: [CompiledRules; 2], convention: Draft) -> Result<Counterexample> {
    let rules = codes[0].clone();
    let mut found = search::<L>(codes, convention.clone()).await?;
    if let Some(coverage) = found.coverage.as_mut().filter(|_| found.breaks.is_some()) {
        coverage.right_under = convention_that_suits::<L>(&rules, &convention).await?;
    }
    Ok(found)
}

/// Another convention than the given one, if the code shows it and no input breaks the code under it.
async fn convention_that_suits<L: PythonLab>(rules: &CompiledRules, given: &Draft) -> Result<Option<(String, Draft)>> {
    let Some(other) = convention::without_failures::<L>(rules, given).await? else { return Ok(None) };
    let correct = L::ABOUT.rulebook_for(&other)?.correct();
    let found = search::<L>([rules.clone(), correct], other.clone()).await?;
    Ok(found.breaks.is_none().then(|| (L::Follower::convention_in_words(&other), other)))
}

async fn search<L: PythonLab>(codes: [CompiledRules; 2], convention: Draft) -> Result<Counterexample> {
    let judge = Judge::<L>::new(codes, convention.clone()).await?;
    let (mut found, mut sentences) = ([None, None], Vec::new());
    for scope in judge.scopes() {
        if found[Goal::Breaks as usize].is_none() {
            sentences.push(try_scope(&judge, scope, &mut found).await);
        }
    }
    let mut inputs = [None, None];
    for goal in [Goal::Breaks, Goal::Differs] {
        if let Some(sample) = found[goal as usize].take() {
            judge.allow(LINES_FOR_A_STAGE);
            inputs[goal as usize] = Some(judge.input(&judge.shrink(sample, goal).await));
        }
    }
    judge.check_not_refused()?;
    sentences.push("That is a search, not a proof.".into());
    let [differs, breaks] = inputs;
    Ok(Counterexample { differs, breaks, searched: sentences.join(" "), coverage: coverage(&judge, &convention) })
}

/// None if the code that is judged is not Python.
fn coverage<L: PythonLab>(judge: &Judge<L>, convention: &Draft) -> Option<Coverage> {
    let program = judge.judged_program()?;
    let defined = L::Follower::SIGNATURES.iter().map(|wanted| wanted.name).filter(|name| program.defines(name));
    let (tested, mut untested): (Vec<String>, Vec<String>) =
        defined.map(String::from).partition(|name| judge.has_called(name));
    for name in &program.untested {
        if !untested.contains(name) {
            untested.push(name.clone());
        }
    }
    let convention = L::Follower::convention_in_full(convention);
    Some(Coverage { tested, untested, notes: program.notes(), convention, right_under: None })
}

/// The smallest input found that goes wrong in the way this one does. None if this one does not go wrong.
pub async fn shrink<L: PythonLab>(input: Draft, rules: CompiledRules) -> Result<Option<Draft>> {
    let sample = L::Search::sample(instance_of::<L>(&input)?)?;
    let judge = Judge::<L>::new([rules, L::ABOUT.rulebook_for(&input)?.correct()], input.clone()).await?;
    let (goals, _) = judge.goals_met(input.clone(), 0).await;
    judge.check_not_refused()?;
    let Some(goal) = [Goal::Breaks, Goal::Differs].into_iter().find(|goal| goals[*goal as usize]) else {
        return Ok(None);
    };
    judge.allow(10 * LINES_FOR_A_STAGE);
    let smallest = judge.input(&judge.shrink(sample, goal).await);
    // A sample leaves out a little of its input, and the code may have failed on just that.
    let still_fails = judge.goals_met(smallest.clone(), 0).await.0[goal as usize];
    Ok(Some(if still_fails { smallest } else { input }))
}

/// Keeps the first sample that meets each goal. Gives a sentence on what was tried.
async fn try_scope<L: PythonLab>(
    judge: &Judge<L>,
    scope: &Scope<Sample<L>>,
    found: &mut [Option<Sample<L>>; 2],
) -> String {
    let constants: Vec<f64> = judge.programs().flat_map(|program| program.numbers()).collect();
    let neighbours: Vec<f64> =
        constants.iter().flat_map(|constant| [constant - 1.0, *constant, constant + 1.0]).collect();
    let (mut dice, (small, all_small)) = (Dice::new(1), small_samples(scope));
    let random = std::iter::repeat_with(|| (scope.random)(&mut dice, &neighbours)).take(RANDOM_INPUTS);
    let mut large: Vec<_> = scope
        .families
        .iter()
        .flat_map(|family| sizes_to_try(family, &constants, true).into_iter().map(|size| (size, family.make)))
        .filter(|(size, _)| *size <= LARGEST_IN_A_FAMILY)
        .collect();
    large.sort_by_key(|(size, _)| *size);
    let large = large.into_iter().map(|(size, make)| make(size));

    let stages: [Box<dyn Iterator<Item = Sample<L>>>; 3] =
        [Box::new(small.into_iter()), Box::new(random), Box::new(large)];
    let mut tried = [0; 3];
    for (samples, tried) in stages.into_iter().zip(&mut tried) {
        judge.allow(if found[Goal::Breaks as usize].is_none() { LINES_FOR_A_STAGE } else { 0 });
        let keep = |sample: Sample<L>, goals: Goals| {
            for (first, _) in found.iter_mut().zip(goals).filter(|(_, is_met)| *is_met) {
                first.get_or_insert_with(|| sample.clone());
            }
            !goals[Goal::Breaks as usize]
        };
        *tried = judge.try_each(samples, keep).await as u64;
    }
    let [small, random, large] = tried.map(grouped);
    let mut sentence = format!(
        "Tried {small} of {} small inputs ({}), smallest first",
        grouped(all_small as u64),
        scope.small_in_words
    );
    sentence.extend((tried[1] > 0).then(|| format!(", then {random} random ones ({})", scope.random_in_words)));
    sentence.extend((tried[2] > 0).then(|| format!(", then {large} large ones")));
    sentence + "."
}

/// Those to try, and how many there are in all.
fn small_samples<S: Clone>(scope: &Scope<S>) -> (Vec<S>, usize) {
    let [in_order, spread] = SMALL_INPUTS;
    let (mut all, mut seen, mut samples) = (0_usize, 0, Vec::new());
    (scope.small)(&mut |_| {
        all += 1;
        true
    });
    let stride = all.saturating_sub(in_order).div_ceil(spread).max(1);
    (scope.small)(&mut |sample| {
        samples.extend((seen < in_order || seen % stride == 0).then(|| sample.clone()));
        seen += 1;
        true
    });
    (samples, all)
}
