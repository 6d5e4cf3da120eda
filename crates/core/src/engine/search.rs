//! The search for the smallest input on which some rules go wrong: all small inputs, then seeded random ones, then
//! large ones sized by the rules' numbers, then shrinking. It judges by the lab's own checks, and is bounded by
//! counts, so it always finds the same.

use super::counterexample::Counterexample;
use super::judge::{Goal, Judge, Sample};
use super::lab::{Lab, instance_of};
use super::search_space::{Family, Scope, SearchSpace, Size};
use crate::rules::CompiledRules;
use crate::rules::condition::Condition;
use faultline_base::number::grouped;
use faultline_base::{Dice, Draft, Result, Value};
use std::collections::BTreeSet;

const RANDOM_INPUTS: usize = 6_000;
/// Shrinking ends in a local minimum, so it is tried from this many failures.
const SHRUNK_FAILURES: usize = 12;
/// For all random inputs together, with their shrinking.
const STEPS_FOR_RANDOM_INPUTS: usize = 12_000_000;
const STEPS_FOR_THE_LAST_SHRINKING: usize = 2_000_000;
/// For an input of the user's own, who waits for it and can cancel.
const STEPS_FOR_SHRINKING_ON_REQUEST: usize = 400_000_000;

/// `baseline` is what the results are compared with: usually the correct rules.
pub fn counterexample<L: Lab>(rules: &CompiledRules, baseline: &CompiledRules, convention: &Draft) -> Counterexample {
    let (mut differs, mut breaks, mut sentences) = (None, None, Vec::new());
    let rewritten = || rules.conditions.iter().chain(&*baseline.conditions).filter(|condition| !condition.is_correct);
    let is_worth_trying = |scope: &&Scope<Sample<L>>| {
        scope.only_for.is_empty() || rewritten().any(|condition| scope.only_for.contains(&condition.spec.name))
    };
    let scopes = L::Search::SCOPES;
    // With nothing rewritten no scope is worth more than another, and the first stands for all.
    let first = scopes.iter().take(usize::from(!scopes.iter().any(|scope| is_worth_trying(&scope))));
    for scope in scopes.iter().filter(is_worth_trying).chain(first) {
        let mut search = Search::<L> { judge: Judge::new(rules, baseline, convention), scope, best: [None, None] };
        sentences.push(search.try_all());
        let [differing, breaking] = search.finish().map(|best| best.map(|best| draft_of::<L>(&best, convention)));
        (differs, breaks) = (differs.or(differing), breaking);
        if breaks.is_some() {
            break;
        }
    }
    sentences.push("That is a search, not a proof.".into());
    if breaks.is_none() {
        sentences.extend(rules.fixed_bound());
    }
    Counterexample { differs, breaks, searched: sentences.join(" "), coverage: None }
}

/// The smallest input found that goes wrong in the way this one does. None if this one does not go wrong.
pub fn shrink<L: Lab>(draft: &Draft, rules: &CompiledRules) -> Result<Option<Draft>> {
    let (sample, correct) = (L::Search::sample(instance_of::<L>(draft)?)?, L::ABOUT.rulebook_for(draft)?.correct());
    let judge = Judge::<L>::new(rules, &correct, draft);
    judge.allow(STEPS_FOR_SHRINKING_ON_REQUEST);
    let goal = judge.goals_met(&sample).last().copied();
    Ok(goal.map(|goal| draft_of::<L>(&judge.shrink(sample, goal), draft)))
}

pub(super) fn draft_of<L: Lab>(sample: &Sample<L>, convention: &Draft) -> Draft {
    L::ABOUT.translated(&Value::of(&L::Search::input(sample)), convention)
}

struct Search<'a, L: Lab> {
    judge: Judge<'a, L>,
    scope: &'a Scope<Sample<L>>,
    /// For each goal, the smallest sample so far that meets it.
    best: [Option<Sample<L>>; 2],
}

impl<L: Lab> Search<'_, L> {
    /// Gives a sentence on what was tried.
    fn try_all(&mut self) -> String {
        let small = grouped(self.try_small_samples());
        let random = grouped(self.try_random_samples());
        let is_needed = self.judge.is_spent() || self.best[Goal::Breaks as usize].is_none();
        let families = self.scope.families.iter().filter(|_| is_needed);
        let large = match families.map(|family| self.try_family(family)).sum() {
            0 => String::new(),
            large => format!(", then {} that were sized by the numbers in the conditions", grouped(large)),
        };
        let Scope { small_in_words, random_in_words, .. } = self.scope;
        format!("Tried {small} small inputs ({small_in_words}) and {random} random ones ({random_in_words}){large}.")
    }

    fn keep_if_smaller(&mut self, goal: Goal, sample: &Sample<L>) {
        let best = &mut self.best[goal as usize];
        if best.as_ref().is_none_or(|best| L::Search::size(sample) < L::Search::size(best)) {
            *best = Some(sample.clone());
        }
    }

    /// Whether some goal has no sample yet, or has one whose size passes this test.
    fn could_improve(&self, is_beaten: impl Fn(Size) -> bool) -> bool {
        self.best.iter().any(|best| best.as_ref().is_none_or(|best| is_beaten(L::Search::size(best))))
    }

    /// Gives how many were run.
    fn try_small_samples(&mut self) -> u64 {
        let mut tried = 0;
        (self.scope.small)(&mut |sample| {
            let size = L::Search::size(sample);
            if self.could_improve(|best| size < best) {
                tried += 1;
                self.judge.goals_met(sample).iter().for_each(|&goal| self.keep_if_smaller(goal, sample));
            }
            self.could_improve(|best| size.items <= best.items)
        });
        tried
    }

    /// The numbers that the rewritten conditions mention.
    fn constants(&self) -> Vec<f64> {
        let conditions = self.judge.rules.conditions.iter().chain(self.judge.baseline.conditions.iter());
        conditions.filter(|condition| !condition.is_correct).flat_map(Condition::constants).collect()
    }

    /// Gives how many were run.
    fn try_random_samples(&mut self) -> u64 {
        let neighbours = |constant| [constant - 1.0, constant, constant + 1.0];
        let constants: Vec<f64> = self.constants().into_iter().flat_map(neighbours).collect();
        let (mut dice, mut shrunk, mut tried) = (Dice::new(1), [0; 2], 0);
        self.judge.allow(STEPS_FOR_RANDOM_INPUTS);
        while tried < RANDOM_INPUTS && shrunk != [SHRUNK_FAILURES; 2] && !self.judge.is_spent() {
            tried += 1;
            let sample = (self.scope.random)(&mut dice, &constants);
            for &goal in self.judge.goals_met(&sample) {
                if shrunk[goal as usize] < SHRUNK_FAILURES {
                    shrunk[goal as usize] += 1;
                    self.keep_if_smaller(goal, &self.judge.shrink(sample.clone(), goal));
                }
            }
        }
        tried as u64
    }

    /// Goes up to the first size that fails, then halves the gap to the last that passed. Gives how many were run.
    fn try_family(&mut self, family: &Family<Sample<L>>) -> u64 {
        let is_bounded = [self.judge.rules, self.judge.baseline].iter().any(|rules| rules.fixed_bound().is_some());
        let sizes = sizes_to_try(family, &self.constants(), is_bounded);
        let goal = if self.judge.rules.is_correct() { Goal::Differs } else { Goal::Breaks };
        let mut tried = 0;
        let mut fails = |size| {
            let sample = (family.make)(size);
            let goals = self.judge.goals_met(&sample);
            goals.iter().for_each(|&goal| self.keep_if_smaller(goal, &sample));
            tried += 1;
            goals.contains(&goal)
        };
        if let Some(mut failing) = sizes.iter().copied().find(|&size| fails(size)) {
            let mut passing = sizes.range(..failing).next_back().copied().unwrap_or(failing);
            while failing - passing > 1 {
                let middle = passing.midpoint(failing);
                *if fails(middle) { &mut failing } else { &mut passing } = middle;
            }
        }
        tried
    }

    fn finish(mut self) -> [Option<Sample<L>>; 2] {
        // The small samples skip some numbers, so their best may shrink too.
        for goal in [Goal::Differs, Goal::Breaks] {
            self.judge.allow(STEPS_FOR_THE_LAST_SHRINKING);
            self.best[goal as usize] = self.best[goal as usize].take().map(|best| self.judge.shrink(best, goal));
        }
        let breaks = self.best[Goal::Breaks as usize].clone();
        if let Some(breaks) = breaks.filter(|breaks| self.judge.goals_met(breaks).contains(&Goal::Differs)) {
            self.keep_if_smaller(Goal::Differs, &breaks);
        }
        self.best
    }
}

/// A constant may bound a size, a position halfway along, or the depth of a tree. So the sizes are those around each
/// constant and its double, and powers of two as far as any of that reaches.
pub(super) fn sizes_to_try<S>(family: &Family<S>, constants: &[f64], goes_to_the_limit: bool) -> BTreeSet<usize> {
    let (least, most) = (*family.sizes.start(), *family.sizes.end());
    let constants = constants.iter().map(|constant| constant.abs().min(most as f64) as usize);
    let reach = constants.clone().map(|constant| 1 << (constant + 3).min(usize::BITS as usize - 1)).max();
    let reach = if goes_to_the_limit { most } else { reach.unwrap_or(0).min(most) };
    let around = constants.flat_map(|constant| (constant..=constant + 3).chain(2 * constant..=2 * constant + 1));
    let doubling = std::iter::successors(Some(least), |size| Some(size * 2)).take_while(|size| *size < reach);
    around.chain(doubling).chain([reach]).filter(|size| family.sizes.contains(size)).collect()
}
