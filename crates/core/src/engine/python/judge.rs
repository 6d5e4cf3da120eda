//! Tries samples on Python, many at a time, since each question to the interpreter has a cost of its own.

use super::follower::{Follower, PythonLab};
use super::run::{PythonRun, load};
use crate::engine::judge::{Goal, Sample};
use crate::engine::lab::{RunOptions, instance_of};
use crate::engine::search::draft_of;
use crate::engine::search_space::{Scope, SearchSpace};
use crate::interpreter::Program;
use crate::interpreter::tasks::side_by_side;
use crate::rules::CompiledRules;
use crate::run::watch::{self, Unit};
use crate::run::{Check, Keep};
use faultline_base::{Draft, Error, ErrorCode, Result};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// Batches grow from the first size to the second, so that an early failure wastes little.
const BATCHES: [usize; 2] = [8, 512];
/// What a call costs however short it is, in lines.
const LINES_FOR_A_CALL: usize = 100;
/// Where our own code takes more steps than this, right Python may well reach its limit of lines.
const LONG_FROM: usize = 2_000;
/// Of the smaller samples that are like one, only the first so many are tried.
const MOST_CANDIDATES: usize = 400;

/// For each `Goal`, whether a sample meets it.
pub type Goals = [bool; 2];

struct Ending<L: PythonLab> {
    answer: std::result::Result<<L::Search as SearchSpace>::Answer, ErrorCode>,
    is_broken: bool,
    steps: usize,
}

pub struct Judge<L> {
    /// The code that is judged, and the baseline. Each has its program if it is Python.
    codes: [(CompiledRules, Option<Rc<Program>>); 2],
    convention: Draft,
    lines_left: Cell<usize>,
    /// The interpreter was lost or the code was refused, so nothing more can be tried.
    is_stopped: Cell<bool>,
    /// The functions of the judged code that have been called.
    called: RefCell<Vec<&'static str>>,
    /// Why the code cannot be judged after all.
    refusal: RefCell<Option<Error>>,
    lab: std::marker::PhantomData<L>,
}

impl<L: PythonLab> Judge<L> {
    pub async fn new([rules, baseline]: [CompiledRules; 2], convention: Draft) -> Result<Self> {
        let with_program = async |rules: CompiledRules| -> Result<_> {
            let program = if rules.python.is_some() { Some(load::<L>(&rules).await?) } else { None };
            Ok((rules, program))
        };
        let codes = [with_program(rules).await?, with_program(baseline).await?];
        let (lines_left, is_stopped, called, refusal, lab) = Default::default();
        Ok(Self { codes, convention, lines_left, is_stopped, called, refusal, lab })
    }

    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        self.codes.iter().filter_map(|(_, program)| program.as_deref())
    }

    /// The scopes in which a function of either program is called.
    pub fn scopes(&self) -> impl Iterator<Item = &'static Scope<Sample<L>>> {
        let is_defined = |name: &&str| self.programs().any(|program| program.defines(name));
        L::Follower::SCOPES
            .iter()
            .filter(move |scope| scope.only_for.is_empty() || scope.only_for.iter().any(is_defined))
    }

    /// None if only the baseline is Python.
    pub fn judged_program(&self) -> Option<&Program> {
        self.codes[0].1.as_deref()
    }

    pub fn has_called(&self, function: &str) -> bool {
        self.called.borrow().contains(&function)
    }

    /// Fails if a call has shown that the code cannot be run here.
    pub fn check_not_refused(&self) -> Result<()> {
        self.refusal.take().map_or(Ok(()), Err)
    }

    /// Sets a budget for what follows.
    pub fn allow(&self, lines: usize) {
        self.lines_left.set(lines);
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.get()
    }

    pub fn is_spent(&self) -> bool {
        self.lines_left.get() == 0 || self.is_stopped.get()
    }

    pub fn input(&self, sample: &Sample<L>) -> Draft {
        L::Follower::varied(draft_of::<L>(sample, &self.convention))
    }

    /// None if this code cannot be run on such an input.
    async fn end(&self, input: &Draft, (rules, program): &(CompiledRules, Option<Rc<Program>>)) -> Option<Ending<L>> {
        let (instance, rules, keep) = (instance_of::<L>(input).ok()?, rules.clone(), Keep::OnlyTheEnd);
        let ending = |run, halt: Option<ErrorCode>, checks: &[Check], steps| Ending {
            answer: halt.map_or_else(|| Ok(L::Search::answer(run)), Err),
            is_broken: checks.iter().any(Check::is_broken),
            steps,
        };
        let Some(program) = program else {
            let run = L::run(instance, RunOptions { rules, strategy: L::ABOUT.default_strategy(), keep }).ok()?;
            let outline = &L::steps(&run).outline;
            let checks = L::checks(&L::snapshot(&run, outline.last));
            return Some(ending(&run, outline.halt.as_ref().map(|halt| halt.code), &checks, outline.last));
        };
        let run = PythonRun::<L>::of(instance, program.clone(), rules, keep).await.ok()?;
        self.is_stopped.update(|is_stopped| is_stopped || run.transcript.is_fatal);
        if let Some(refusal) = &run.transcript.refusal {
            self.refusal.borrow_mut().get_or_insert_with(|| refusal.clone());
            self.is_stopped.set(true);
        }
        for function in &run.transcript.called {
            if self.judged_program().is_some_and(|judged| std::ptr::eq(judged, &**program))
                && !self.has_called(function)
            {
                self.called.borrow_mut().push(function);
            }
        }
        let halt = run.transcript.outline.halt.as_ref().map(|halt| halt.code);
        Some(ending(run.follower.run(), halt, &run.checks, run.transcript.lines_run))
    }

    /// Also gives the work that it took, in lines.
    pub async fn goals_met(&self, input: Draft, values: usize) -> (Goals, usize) {
        let (own, other) = (self.end(&input, &self.codes[0]).await, self.end(&input, &self.codes[1]).await);
        let Some((own, other)) = own.zip(other) else { return ([false; 2], LINES_FOR_A_CALL) };
        let is_past_a_limit = |ending: &Ending<L>, beside: &Ending<L>| match ending.answer {
            Err(ErrorCode::Endless) => beside.answer.is_ok() && beside.steps + values > LONG_FROM,
            Err(code) => code == ErrorCode::TooLarge,
            Ok(_) => false,
        };
        let counts = !is_past_a_limit(&own, &other) && !is_past_a_limit(&other, &own);
        let breaks = own.is_broken || own.answer.is_err();
        // A result that breaks a check is not the correct one, even where the answers do not show how.
        let differs = own.answer != other.answer || (breaks && self.codes[1].0.is_correct());
        ([counts && differs, counts && breaks], own.steps + other.steps + values + LINES_FOR_A_CALL)
    }

    /// Tries the samples in order, while the budget lasts and `take` gives true. Gives how many were tried.
    pub async fn try_each(
        &self,
        mut samples: impl Iterator<Item = Sample<L>>,
        mut take: impl FnMut(Sample<L>, Goals) -> bool,
    ) -> usize {
        let (mut size, mut tried, mut goes_on) = (BATCHES[0], 0, !self.is_spent());
        while goes_on {
            let (before, batch) = (tried, samples.by_ref().take(size));
            let trial = async |sample| {
                let outcome = self.goals_met(self.input(&sample), L::Search::values(&sample)).await;
                (sample, outcome)
            };
            let note = |(sample, (goals, lines))| {
                tried += 1;
                self.lines_left.update(|left| left.saturating_sub(lines));
                take(sample, goals) && self.lines_left.get() > 0
            };
            goes_on = side_by_side(batch.map(&trial), note).await && tried == before + size && !self.is_spent();
            watch::advance(Unit::TriedInput, tried - before);
            size = BATCHES[1].min(2 * size);
        }
        tried
    }

    pub async fn shrink(&self, mut sample: Sample<L>, goal: Goal) -> Sample<L> {
        loop {
            let (size, mut candidates, mut better) = (L::Search::size(&sample), Vec::new(), None);
            L::Search::smaller(&sample, &mut |candidate| {
                candidates.extend((L::Search::size(&candidate) < size).then_some(candidate));
                candidates.len() < MOST_CANDIDATES
            });
            let keep_first = |candidate, goals: Goals| {
                better = goals[goal as usize].then_some(candidate);
                better.is_none()
            };
            self.try_each(candidates.into_iter(), keep_first).await;
            let Some(better) = better else { return sample };
            sample = better;
        }
    }
}
