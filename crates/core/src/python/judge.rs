//! Tries samples on Python. Many are tried side by side, so that their calls reach the interpreter in one batch.

use super::driver::{DrivenSample, PythonDriver};
use super::interpreter::Program;
use super::run::{PythonRun, load};
use crate::algorithm::{Algorithm, Recording, Snapshot};
use crate::code::CompiledCode;
use crate::host::{Progress, Runner, Unit};
use crate::run::{Check, Keep, RunOptions};
use crate::search::space::Scope;
use crate::search::{Effort, Faults, Judge, SampleSource, SearchBudget, SearchSpace, Take};
use faultline_base::{Draft, Error, ErrorCode, Result};
use futures_util::StreamExt;
use futures_util::stream::FuturesOrdered;
use std::cell::RefCell;
use std::marker::PhantomData;
use std::rc::Rc;

/// Batches double from the first size to the largest, so that an early failure wastes little.
const FIRST_BATCH: usize = 8;
const LARGEST_BATCH: usize = 512;
/// Even the shortest call takes about as long as this many lines, so it is charged that much against the budget.
const LINES_FOR_A_CALL: usize = 100;
const LINES_FOR_A_STAGE: usize = 4_000_000;
/// If the built-in code takes more steps than this on an input, even right Python may reach its limit of lines there.
const LONG_FROM: usize = 2_000;

/// One side of the comparison. It has a program if it is Python.
struct Contestant {
    code: CompiledCode,
    program: Option<Rc<Program>>,
}

/// How one side did on one input.
struct Ending<D: PythonDriver> {
    answer: std::result::Result<<D::Space as SearchSpace>::Answer, ErrorCode>,
    is_broken: bool,
    steps: usize,
}

pub struct PythonJudge<D> {
    judged: Contestant,
    baseline: Contestant,
    convention: Draft,
    /// The budget counts lines of Python. It is closed once the interpreter is lost or the code is refused.
    budget: SearchBudget,
    progress: Progress,
    /// The functions of the judged code that have been called.
    called: RefCell<Vec<&'static str>>,
    /// Why the code cannot be judged after all.
    refusal: RefCell<Option<Error>>,
    driver: PhantomData<D>,
}

impl<D: PythonDriver> PythonJudge<D> {
    pub async fn new(
        code: &CompiledCode,
        baseline: &CompiledCode,
        convention: &Draft,
        runner: &Runner,
    ) -> Result<Self> {
        let contestant = async |code: &CompiledCode| -> Result<Contestant> {
            let program = if code.python.is_some() { Some(load::<D>(code, runner).await?) } else { None };
            Ok(Contestant { code: code.clone(), program })
        };
        Ok(Self::between(contestant(code).await?, contestant(baseline).await?, convention, runner))
    }

    /// Makes a judge for a program that is loaded already, against the correct code.
    pub fn of_program(program: Rc<Program>, code: &CompiledCode, convention: &Draft, runner: &Runner) -> Self {
        let baseline = Contestant { code: CompiledCode { python: None, ..code.clone() }, program: None };
        Self::between(Contestant { code: code.clone(), program: Some(program) }, baseline, convention, runner)
    }

    fn between(judged: Contestant, baseline: Contestant, convention: &Draft, runner: &Runner) -> Self {
        Self {
            judged,
            baseline,
            convention: convention.clone(),
            budget: SearchBudget::default(),
            progress: runner.progress(Unit::TriedInput),
            called: RefCell::default(),
            refusal: RefCell::default(),
            driver: PhantomData,
        }
    }

    fn programs(&self) -> impl Iterator<Item = &Program> {
        [&self.judged, &self.baseline].into_iter().filter_map(|side| side.program.as_deref())
    }

    /// Returns None if only the baseline is Python.
    pub fn judged_program(&self) -> Option<&Program> {
        self.judged.program.as_deref()
    }

    /// Lists the functions of the judged code that have been called, under the lab's names for them.
    pub fn called(&self) -> Vec<&'static str> {
        self.called.borrow().clone()
    }

    /// Fails if a call has shown that the code cannot be run here.
    pub fn check_not_refused(&self) -> Result<()> {
        self.refusal.take().map_or(Ok(()), Err)
    }

    /// Returns None if this side cannot be run on such an input.
    async fn ending_of(&self, side: &Contestant, input: &Draft) -> Option<Ending<D>> {
        let instance = D::Algorithm::prepare(input).ok()?;
        let ending = |recording: &_, halt: Option<ErrorCode>, checks: &[Check], steps| Ending {
            answer: halt.map_or_else(|| Ok(D::Space::answer(recording)), Err),
            is_broken: checks.iter().any(Check::is_broken),
            steps,
        };
        let Some(program) = &side.program else {
            let strategy = D::Algorithm::ABOUT.default_strategy();
            let options = RunOptions { strategy, ..RunOptions::new(side.code.clone(), Keep::OnlyTheEnd) };
            let recording = D::Algorithm::run(instance, options).ok()?;
            let outline = &recording.steps().outline;
            let checks = recording.snapshot(outline.last).checks();
            return Some(ending(&recording, outline.halt.as_ref().map(|halt| halt.code), &checks, outline.last));
        };
        let run = PythonRun::<D>::of(instance, program.clone(), side.code.clone(), Keep::OnlyTheEnd).await.ok()?;
        if let Some(refusal) = &run.transcript.refusal {
            self.refusal.borrow_mut().get_or_insert_with(|| refusal.clone());
        }
        if run.transcript.is_fatal || run.transcript.refusal.is_some() {
            self.budget.close();
        }
        for function in &run.transcript.called {
            if std::ptr::eq(side, &self.judged) && !self.called.borrow().contains(function) {
                self.called.borrow_mut().push(function);
            }
        }
        let halt = run.transcript.outline.halt.as_ref().map(|halt| halt.code);
        Some(ending(run.driver.recording(), halt, &run.checks, run.transcript.lines_run))
    }

    /// Runs both sides on an input that holds `values` values. Gives what went wrong, and the work that it took in
    /// lines.
    pub async fn faults_on(&self, input: &Draft, values: usize) -> (Faults, usize) {
        let own = self.ending_of(&self.judged, input).await;
        let other = self.ending_of(&self.baseline, input).await;
        let Some((own, other)) = own.zip(other) else { return (Faults::default(), LINES_FOR_A_CALL) };
        let lines = own.steps + other.steps + values + LINES_FOR_A_CALL;
        let is_past_a_limit = |ending: &Ending<D>, beside: &Ending<D>| match ending.answer {
            Err(ErrorCode::Endless) => beside.answer.is_ok() && beside.steps + values > LONG_FROM,
            Err(code) => code == ErrorCode::TooLarge,
            Ok(_) => false,
        };
        if is_past_a_limit(&own, &other) || is_past_a_limit(&other, &own) {
            return (Faults::default(), lines);
        }
        let breaks = own.is_broken || own.answer.is_err();
        // A result that breaks a check is not the correct one, even where the answers do not show how.
        let differs = own.answer != other.answer || (breaks && self.baseline.code.is_correct());
        (Faults { differs, breaks }, lines)
    }
}

impl<D: PythonDriver> Judge for PythonJudge<D> {
    type Space = D::Space;

    /// Python is a hundred times slower than conditions, so it gets fewer and smaller inputs.
    const EFFORT: Effort = Effort {
        is_thorough: false,
        small_inputs: Some((14_000, 3_000)),
        random_inputs: 1_000,
        largest_size: 4_096,
        shrinking_candidates: 400,
        stage_budget: LINES_FOR_A_STAGE,
        random_budget: LINES_FOR_A_STAGE,
        shrinking_budget: LINES_FOR_A_STAGE,
        requested_shrinking_budget: 10 * LINES_FOR_A_STAGE,
    };

    /// These are the scopes in which a function of either program is called.
    fn scopes(&self) -> Vec<&'static Scope<DrivenSample<D>>> {
        let is_defined = |name: &&str| self.programs().any(|program| program.defines(name));
        D::SCOPES.iter().filter(|scope| scope.only_for.is_empty() || scope.only_for.iter().any(is_defined)).collect()
    }

    fn constants(&self) -> Vec<f64> {
        self.programs().flat_map(Program::numbers).collect()
    }

    fn may_fail_late(&self) -> bool {
        true
    }

    fn is_correct(&self) -> bool {
        self.judged.code.is_correct()
    }

    fn input(&self, sample: &DrivenSample<D>) -> Draft {
        D::varied(D::Space::draft(sample, &self.convention))
    }

    fn budget(&self) -> &SearchBudget {
        &self.budget
    }

    async fn try_each(&self, source: SampleSource<'_, DrivenSample<D>>, take: Take<'_, DrivenSample<D>>) -> usize {
        let mut samples = Vec::new();
        if !self.budget.is_spent() {
            source(&mut |sample| {
                samples.push(sample.clone());
                true
            });
        }
        let (mut tried, mut batch_size) = (0, FIRST_BATCH);
        while tried < samples.len() && !self.budget.is_spent() {
            let trial = async |sample| (sample, self.faults_on(&self.input(sample), D::Space::values(sample)).await);
            let mut batch: FuturesOrdered<_> = samples[tried..].iter().take(batch_size).map(&trial).collect();
            let size = batch.len();
            while let Some((sample, (faults, lines))) = batch.next().await {
                tried += 1;
                self.budget.spend(lines);
                if !take(sample, faults) || self.budget.is_used_up() {
                    self.progress.advance(size - batch.len());
                    return tried;
                }
            }
            self.progress.advance(size);
            batch_size = LARGEST_BATCH.min(2 * batch_size);
        }
        tried
    }
}
