//! Runs samples for the search, says what goes wrong on them, and shrinks them.

use super::lab::{Lab, RunOptions};
use super::search_space::SearchSpace;
use crate::rules::CompiledRules;
use crate::run::watch::{self, Unit};
use crate::run::{Check, Keep};
use faultline_base::Draft;
use std::cell::Cell;
use std::marker::PhantomData;

/// Bounds the shrinking of one input: the sum of the items of all candidates that are run.
const SHRINKING_WORK: u64 = 4_000_000;
/// What a run costs however small its input, in items.
const WORK_FOR_A_RUN: u64 = 20;
/// Setting up and checking one value of an input takes about as long as so many steps.
const STEPS_FOR_A_VALUE: usize = 10;
/// Progress is reported after about so many steps.
const STEPS_TO_A_REPORT: usize = 100_000;

pub type Sample<L> = <<L as Lab>::Search as SearchSpace>::Sample;

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Differs,
    Breaks,
}

pub struct Judge<'a, L> {
    pub rules: &'a CompiledRules,
    pub baseline: &'a CompiledRules,
    /// That of both sets of rules.
    convention: &'a Draft,
    /// Of the budget that `allow` has set.
    steps_left: Cell<usize>,
    /// The inputs that were tried since the last report of progress, and their steps.
    unreported: Cell<(usize, usize)>,
    lab: PhantomData<L>,
}

impl<'a, L: Lab> Judge<'a, L> {
    pub fn new(rules: &'a CompiledRules, baseline: &'a CompiledRules, convention: &'a Draft) -> Self {
        Self {
            rules,
            baseline,
            convention,
            steps_left: Cell::new(usize::MAX),
            unreported: Cell::default(),
            lab: PhantomData,
        }
    }

    /// Sets a budget for what follows, since a small input can still have a run of millions of steps.
    pub fn allow(&self, steps: usize) {
        self.steps_left.set(steps);
    }

    pub fn is_spent(&self) -> bool {
        self.steps_left.get() == 0
    }

    /// The more serious goal comes last. A run that halts has no result, which differs from any result.
    pub fn goals_met(&self, sample: &Sample<L>) -> &'static [Goal] {
        let (differs, breaks) = match (self.run(sample, self.rules), self.run(sample, self.baseline)) {
            (Some(run), expected) => (
                expected.is_none_or(|expected| L::Search::answer(&expected) != L::Search::answer(&run)),
                L::checks(&L::snapshot(&run, L::steps(&run).outline.last)).iter().any(Check::is_broken),
            ),
            // If even the correct rules halt, the input is past a limit.
            (None, None) => (false, !self.baseline.is_correct()),
            (None, Some(_)) => (true, true),
        };
        self.count_an_input();
        match (differs, breaks) {
            (false, false) => &[],
            (true, false) => &[Goal::Differs],
            (false, true) => &[Goal::Breaks],
            (true, true) => &[Goal::Differs, Goal::Breaks],
        }
    }

    pub fn shrink(&self, mut sample: Sample<L>, goal: Goal) -> Sample<L> {
        let mut work = 0;
        while !self.is_spent() {
            let (size, mut better) = (L::Search::size(&sample), None);
            L::Search::smaller(&sample, &mut |candidate| {
                work += size.items as u64 + WORK_FOR_A_RUN;
                if L::Search::size(&candidate) < size && self.goals_met(&candidate).contains(&goal) {
                    better = Some(candidate);
                }
                better.is_none() && work < SHRINKING_WORK && !self.is_spent()
            });
            let Some(better) = better else { break };
            sample = better;
        }
        sample
    }

    /// None if the run halts.
    fn run(&self, sample: &Sample<L>, rules: &CompiledRules) -> Option<L::Run> {
        let options =
            RunOptions { rules: rules.clone(), strategy: L::ABOUT.default_strategy(), keep: Keep::OnlyTheEnd };
        let run = L::run(L::Search::translated(L::Search::instance(sample), self.convention), options).ok()?;
        let steps = L::steps(&run).outline.last + L::Search::values(sample) * STEPS_FOR_A_VALUE;
        self.steps_left.set(self.steps_left.get().saturating_sub(steps));
        self.unreported.update(|(inputs, earlier)| (inputs, earlier + steps));
        L::steps(&run).outline.halt.is_none().then_some(run)
    }

    fn count_an_input(&self) {
        let (inputs, steps) = self.unreported.take();
        if steps < STEPS_TO_A_REPORT {
            self.unreported.set((inputs + 1, steps));
        } else {
            watch::advance(Unit::TriedInput, inputs + 1);
        }
    }
}
