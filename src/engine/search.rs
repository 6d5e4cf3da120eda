//! The search for the smallest input on which some rules go wrong: all small inputs, then seeded random ones, then
//! shrinking. It judges by the lab's own checks, and is bounded by counts, so it always finds the same.

use super::lab::{Lab, RunOptions, instance_of};
use super::search_space::{SearchSpace, Size};
use crate::base::number::grouped;
use crate::base::{Dice, Draft, Result, Value};
use crate::rules::CompiledRules;
use crate::rules::condition::Condition;
use crate::run::{Check, Keep};
use serde::{Deserialize, Serialize};
use std::marker::PhantomData;

const RANDOM_INPUTS: usize = 6_000;
/// Shrinking ends in a local minimum, so it is tried from this many failures.
const SHRUNK_FAILURES: usize = 12;
/// Bounds the shrinking of one input: the sum of the items of all candidates that are run.
const SHRINKING_WORK: u64 = 4_000_000;
/// What a run costs however small its input, in items.
const WORK_FOR_A_RUN: u64 = 20;

type Sample<L> = <<L as Lab>::Search as SearchSpace>::Sample;

/// What the search found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Counterexample {
    /// The smallest input found on which the result differs from that of the compared rules.
    #[cfg_attr(test, ts(type = "Input | null"))]
    pub differs: Option<Draft>,
    /// The smallest input found on which a check breaks or the run halts.
    #[cfg_attr(test, ts(type = "Input | null"))]
    pub breaks: Option<Draft>,
    /// How far the search looked, in words.
    pub searched: String,
}

/// `baseline` is what the results are compared with: usually the correct rules.
pub fn counterexample<L: Lab>(rules: &CompiledRules, baseline: &CompiledRules) -> Counterexample {
    let mut search = Search::<L> { judge: Judge { rules, baseline, lab: PhantomData }, best: [None, None] };
    let small = grouped(search.try_small_samples());
    let random = grouped(search.try_random_samples());
    let [differs, breaks] = search.finish().map(|best| best.as_ref().map(draft_of::<L>));
    let searched = format!(
        "Tried {small} small inputs ({}) and {random} random ones ({}). That is a search, not a proof.",
        L::Search::SMALL,
        L::Search::RANDOM
    );
    Counterexample { differs, breaks, searched }
}

/// The smallest input found that goes wrong in the way this one does. None if this one does not go wrong.
pub fn shrink<L: Lab>(draft: &Draft, rules: &CompiledRules) -> Result<Option<Draft>> {
    let sample = L::Search::sample(instance_of::<L>(draft)?)?;
    let judge = Judge::<L> { rules, baseline: &L::ABOUT.rulebook.correct(), lab: PhantomData };
    let goal = judge.goals_met(&sample).last().copied();
    Ok(goal.map(|goal| draft_of::<L>(&judge.shrink(sample, goal))))
}

fn draft_of<L: Lab>(sample: &Sample<L>) -> Draft {
    Value::of(&L::Search::input(sample))
}

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Differs,
    Breaks,
}

struct Judge<'a, L> {
    rules: &'a CompiledRules,
    baseline: &'a CompiledRules,
    lab: PhantomData<L>,
}

impl<L: Lab> Judge<'_, L> {
    /// None if the run halts.
    fn run(sample: &Sample<L>, rules: &CompiledRules) -> Option<L::Run> {
        let options =
            RunOptions { rules: rules.clone(), strategy: L::ABOUT.default_strategy(), keep: Keep::OnlyTheEnd };
        L::run(L::Search::instance(sample), options).ok().filter(|run| L::steps(run).outline.halt.is_none())
    }

    /// The more serious goal comes last. A run that halts has no result, which differs from any result.
    fn goals_met(&self, sample: &Sample<L>) -> &'static [Goal] {
        let (differs, breaks) = match (Self::run(sample, self.rules), Self::run(sample, self.baseline)) {
            (Some(run), expected) => (
                expected.is_none_or(|expected| L::Search::answer(&expected) != L::Search::answer(&run)),
                L::checks(&L::snapshot(&run, L::steps(&run).outline.last)).iter().any(Check::is_broken),
            ),
            // If even the correct rules halt, the input is past a limit.
            (None, None) => (false, !self.baseline.is_correct()),
            (None, Some(_)) => (true, true),
        };
        match (differs, breaks) {
            (false, false) => &[],
            (true, false) => &[Goal::Differs],
            (false, true) => &[Goal::Breaks],
            (true, true) => &[Goal::Differs, Goal::Breaks],
        }
    }

    fn shrink(&self, mut sample: Sample<L>, goal: Goal) -> Sample<L> {
        let mut work = 0;
        loop {
            let (size, mut better) = (L::Search::size(&sample), None);
            L::Search::smaller(&sample, &mut |candidate| {
                work += size.items as u64 + WORK_FOR_A_RUN;
                if L::Search::size(&candidate) < size && self.goals_met(&candidate).contains(&goal) {
                    better = Some(candidate);
                }
                better.is_none() && work < SHRINKING_WORK
            });
            match better {
                Some(better) => sample = better,
                None => return sample,
            }
        }
    }
}

struct Search<'a, L: Lab> {
    judge: Judge<'a, L>,
    /// For each goal, the smallest sample so far that meets it.
    best: [Option<Sample<L>>; 2],
}

impl<L: Lab> Search<'_, L> {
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
        L::Search::small_samples(&mut |sample| {
            let size = L::Search::size(sample);
            if self.could_improve(|best| size < best) {
                tried += 1;
                self.judge.goals_met(sample).iter().for_each(|&goal| self.keep_if_smaller(goal, sample));
            }
            self.could_improve(|best| size.items <= best.items)
        });
        tried
    }

    /// Gives how many were run.
    fn try_random_samples(&mut self) -> u64 {
        let conditions = self.judge.rules.conditions.iter().chain(self.judge.baseline.conditions.iter());
        let mentioned = conditions.filter(|condition| !condition.is_correct).flat_map(Condition::constants);
        let constants: Vec<f64> = mentioned.flat_map(|constant| [constant - 1.0, constant, constant + 1.0]).collect();
        let (mut dice, mut shrunk, mut tried) = (Dice::new(1), [0; 2], 0);
        while tried < RANDOM_INPUTS && shrunk != [SHRUNK_FAILURES; 2] {
            tried += 1;
            let sample = L::Search::random(&mut dice, &constants);
            for &goal in self.judge.goals_met(&sample) {
                if shrunk[goal as usize] < SHRUNK_FAILURES {
                    shrunk[goal as usize] += 1;
                    self.keep_if_smaller(goal, &self.judge.shrink(sample.clone(), goal));
                }
            }
        }
        tried as u64
    }

    fn finish(mut self) -> [Option<Sample<L>>; 2] {
        // The small samples skip some numbers, so their best may shrink too.
        for goal in [Goal::Differs, Goal::Breaks] {
            self.best[goal as usize] = self.best[goal as usize].take().map(|best| self.judge.shrink(best, goal));
        }
        let breaks = self.best[Goal::Breaks as usize].clone();
        if let Some(breaks) = breaks.filter(|breaks| self.judge.goals_met(breaks).contains(&Goal::Differs)) {
            self.keep_if_smaller(Goal::Differs, &breaks);
        }
        self.best
    }
}
