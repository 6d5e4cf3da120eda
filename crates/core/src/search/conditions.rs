//! Searching for an input on which rewritten conditions go wrong.

use super::judge::{Effort, Faults, Judge, SampleSource, SearchBudget, Take};
use super::space::{Scope, SearchSpace};
use super::{Counterexample, Searching, stages};
use crate::algorithm::{Algorithm, Recording, RecordingOf, Snapshot};
use crate::code::CompiledCode;
use crate::code::condition::Condition;
use crate::host::{Progress, Runner, Unit};
use crate::run::{Check, Keep, RunOptions};
use async_trait::async_trait;
use faultline_base::{Draft, Result};
use std::cell::Cell;
use std::marker::PhantomData;

/// Setting up and checking one value of an input takes about as long as so many steps.
const STEPS_FOR_A_VALUE: usize = 10;
/// Progress is reported after about so many steps.
const STEPS_TO_A_REPORT: usize = 100_000;

/// The search of a lab that takes no Python.
pub struct ConditionSearch<S>(PhantomData<fn() -> S>);

impl<S> ConditionSearch<S> {
    pub const NEW: Self = Self(PhantomData);
}

#[async_trait(?Send)]
impl<S: SearchSpace> Searching for ConditionSearch<S> {
    async fn counterexample(
        &self,
        code: &CompiledCode,
        baseline: &CompiledCode,
        convention: &Draft,
        runner: &Runner,
    ) -> Result<Counterexample> {
        code.refuse_python()?;
        baseline.refuse_python()?;
        let mut found = stages::counterexample(&ConditionJudge::<S>::new(code, baseline, convention, runner)).await;
        if let (None, Some(warning)) = (&found.breaks, code.fixed_bound()) {
            found.searched += &format!(" {warning}");
        }
        Ok(found)
    }

    async fn shrink(&self, input: &Draft, code: &CompiledCode, runner: &Runner) -> Result<Option<Draft>> {
        code.refuse_python()?;
        let sample = S::sample(S::Algorithm::prepare(input)?)?;
        let correct = S::Algorithm::ABOUT.code_template_for(input)?.correct();
        let judge = ConditionJudge::<S>::new(code, &correct, input, runner);
        let faults = judge.faults_on(&sample);
        Ok(stages::shrink_on_request(&judge, sample, faults).await.map(|(smallest, _)| smallest))
    }
}

struct ConditionJudge<'a, S> {
    code: &'a CompiledCode,
    baseline: &'a CompiledCode,
    /// The convention that both sets of conditions are written for.
    convention: &'a Draft,
    budget: SearchBudget,
    progress: Progress,
    /// The inputs that were tried since progress was last reported, and the steps that they took.
    unreported_inputs: Cell<usize>,
    unreported_steps: Cell<usize>,
    space: PhantomData<S>,
}

impl<'a, S: SearchSpace> ConditionJudge<'a, S> {
    fn new(code: &'a CompiledCode, baseline: &'a CompiledCode, convention: &'a Draft, runner: &Runner) -> Self {
        Self {
            code,
            baseline,
            convention,
            budget: SearchBudget::default(),
            progress: runner.progress(Unit::TriedInput),
            unreported_inputs: Cell::new(0),
            unreported_steps: Cell::new(0),
            space: PhantomData,
        }
    }

    fn rewritten(&self) -> impl Iterator<Item = &Condition> {
        self.code.conditions.iter().chain(&*self.baseline.conditions).filter(|condition| !condition.is_correct)
    }

    /// A run that halts has no result, which differs from any result.
    fn faults_on(&self, sample: &S::Sample) -> Faults {
        let faults = match (self.run(sample, self.code), self.run(sample, self.baseline)) {
            (Some(run), expected) => Faults {
                differs: expected.is_none_or(|expected| S::answer(&expected) != S::answer(&run)),
                breaks: run.snapshot(run.steps().outline.last).checks().iter().any(Check::is_broken),
            },
            // If even the correct code halts, the input is past a limit.
            (None, None) => Faults { differs: false, breaks: !self.baseline.is_correct() },
            (None, Some(_)) => Faults { differs: true, breaks: true },
        };
        self.unreported_inputs.update(|inputs| inputs + 1);
        if self.unreported_steps.get() >= STEPS_TO_A_REPORT {
            self.unreported_steps.set(0);
            self.progress.advance(self.unreported_inputs.take());
        }
        faults
    }

    /// Returns None if the run halts.
    fn run(&self, sample: &S::Sample, code: &CompiledCode) -> Option<RecordingOf<S::Algorithm>> {
        let strategy = S::Algorithm::ABOUT.default_strategy();
        let options = RunOptions { strategy, ..RunOptions::new(code.clone(), Keep::OnlyTheEnd) };
        let run = S::Algorithm::run(S::translated(S::instance(sample), self.convention), options).ok()?;
        let steps = run.steps().outline.last + S::values(sample) * STEPS_FOR_A_VALUE;
        self.budget.spend(steps);
        self.unreported_steps.update(|earlier| earlier + steps);
        run.steps().outline.halt.is_none().then_some(run)
    }
}

impl<S: SearchSpace> Judge for ConditionJudge<'_, S> {
    type Space = S;

    const EFFORT: Effort = Effort {
        is_thorough: true,
        small_inputs: None,
        random_inputs: 6_000,
        largest_size: usize::MAX,
        shrinking_candidates: usize::MAX,
        stage_budget: usize::MAX,
        random_budget: 12_000_000,
        shrinking_budget: 2_000_000,
        requested_shrinking_budget: 400_000_000,
    };

    fn scopes(&self) -> Vec<&'static Scope<S::Sample>> {
        let is_worth_trying = |scope: &&Scope<S::Sample>| {
            scope.only_for.is_empty() || self.rewritten().any(|condition| scope.only_for.contains(&condition.spec.name))
        };
        let scopes: Vec<_> = S::SCOPES.iter().filter(is_worth_trying).collect();
        // With nothing rewritten no scope is worth more than another, and the first stands for all.
        if scopes.is_empty() { S::SCOPES.iter().take(1).collect() } else { scopes }
    }

    fn constants(&self) -> Vec<f64> {
        self.rewritten().flat_map(Condition::constants).collect()
    }

    fn may_fail_late(&self) -> bool {
        self.code.fixed_bound().is_some() || self.baseline.fixed_bound().is_some()
    }

    fn is_correct(&self) -> bool {
        self.code.is_correct()
    }

    fn input(&self, sample: &S::Sample) -> Draft {
        S::draft(sample, self.convention)
    }

    fn budget(&self) -> &SearchBudget {
        &self.budget
    }

    async fn try_each(&self, samples: SampleSource<'_, S::Sample>, take: Take<'_, S::Sample>) -> usize {
        let mut tried = 0;
        if !self.budget.is_spent() {
            samples(&mut |sample| {
                tried += 1;
                take(sample, self.faults_on(sample)) && !self.budget.is_spent()
            });
        }
        tried
    }
}
