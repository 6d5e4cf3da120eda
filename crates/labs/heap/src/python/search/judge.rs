//! Tries samples on one plan, many in each request.

use super::fitting::FittedSpace;
use super::screening::{Script, numbers_in};
use crate::convention::Convention;
use crate::python::HeapDriver;
use crate::python::built_in;
use crate::python::findings::Plan;
use crate::python::job::Job;
use crate::python::requests::{Outcome, request, script};
use crate::run::carry_out;
use faultline_base::{Draft, Error, Result, Value};
use faultline_core::code::CompiledCode;
use faultline_core::host::{Progress, Runner, Unit};
use faultline_core::python::PythonJudge;
use faultline_core::python::interpreter::Program;
use faultline_core::search::space::Scope;
use faultline_core::search::{Effort, Faults, Judge, SampleSource, SearchBudget, Take};
use std::cell::{Cell, RefCell};
use std::marker::PhantomData;
use std::rc::Rc;

/// Batches grow from the first size to the largest, so that an early failure wastes little.
const FIRST_BATCH: usize = 16;
const LARGEST_BATCH: usize = 1_024;
/// Even the shortest script takes about as long as this many ticks.
const TICKS_FOR_A_SCRIPT: usize = 20;
/// Right code that is slow may run out of ticks on a script with more values than this.
const LONG_FROM: usize = 40;

/// One plan while it is being tested.
pub struct Trial<'a> {
    pub plan: Plan<'a>,
    pub convention: Draft,
    code: &'a CompiledCode,
    runner: &'a Runner,
    /// The program with only this plan. It is replaced if its interpreter has to be stopped.
    program: RefCell<Rc<Program>>,
    /// Whether a batch has stopped the interpreter. From then on, each input is run by itself.
    has_been_stopped: Cell<bool>,
    budget: SearchBudget,
    progress: Progress,
    tested: RefCell<Vec<Job>>,
    /// Why the code cannot be judged after all.
    refusal: RefCell<Option<Error>>,
}

impl<'a> Trial<'a> {
    pub fn new(
        program: &Program,
        plan: Plan<'a>,
        code: &'a CompiledCode,
        convention: &Draft,
        runner: &'a Runner,
    ) -> Self {
        let mut alone = program.clone();
        alone.findings = plan.alone();
        Self {
            plan,
            convention: convention.clone(),
            code,
            runner,
            program: RefCell::new(Rc::new(alone)),
            has_been_stopped: Cell::new(false),
            budget: SearchBudget::default(),
            progress: runner.progress(Unit::TriedInput),
            tested: RefCell::default(),
            refusal: RefCell::default(),
        }
    }

    pub fn program(&self) -> Rc<Program> {
        self.program.borrow().clone()
    }

    /// Lists the jobs that were tested. Fails if the code has turned out not to be runnable here.
    pub fn finish(&self) -> Result<Vec<Job>> {
        let tested = self.tested.borrow();
        self.refusal.take().map_or(Ok(self.plan.jobs().filter(|job| tested.contains(job)).collect()), Err)
    }

    fn refuse(&self, error: Error) {
        self.refusal.borrow_mut().get_or_insert(error);
        self.budget.close();
    }

    /// Runs one input in the ordinary way, and judges it by the lab's own checks.
    pub async fn faults_on(&self, input: &Draft) -> Faults {
        let judge = PythonJudge::<HeapDriver>::of_program(self.program(), self.code, &self.convention, self.runner);
        let values = input.get("slots").items().len() + input.get("ops").items().len();
        let (faults, _) = judge.faults_on(input, values).await;
        if let Err(error) = judge.check_not_refused() {
            self.refuse(error);
        }
        if judge.budget().is_closed() {
            self.budget.close();
        }
        Faults { differs: faults.breaks || faults.differs && self.plan.is_standard(), ..faults }
    }

    /// Runs the first few of these scripts at full speed. Returns no result if they have to be run one by one.
    async fn screen(&self, scripts: &[&Script]) -> Value {
        if self.has_been_stopped.get() {
            return Value::Null;
        }
        let mut request = request("try", self.plan, Convention::or_default(&self.convention).base);
        request.set(
            "scripts",
            scripts.iter().map(|one| script(self.plan, &one.instance, one.start(), &one.calls)).collect(),
        );
        match self.program().ask(&request).await {
            Ok(answer) if answer.failure.is_none() => return answer.result,
            Ok(answer) if answer.ends_the_interpreter() || answer.is_skipped() => {
                self.has_been_stopped.set(true);
                self.program.replace(Rc::new(self.program().restarted()));
            }
            Ok(_) => {}
            Err(error) => self.refuse(error),
        }
        Value::Null
    }

    fn note_jobs_of(&self, script: &Script) {
        let mut tested = self.tested.borrow_mut();
        for job in script.calls.iter().map(|call| call.job).chain([Job::Peek]) {
            if !tested.contains(&job) {
                tested.push(job);
            }
        }
    }
}

pub struct PlanJudge<'a, S> {
    trial: &'a Trial<'a>,
    space: PhantomData<S>,
}

impl<'a, S: FittedSpace> PlanJudge<'a, S> {
    pub fn new(trial: &'a Trial<'a>) -> Self {
        Self { trial, space: PhantomData }
    }

    fn fitted(&self, sample: &S::Sample) -> Option<S::Sample> {
        S::fitted(sample, self.trial.plan, Convention::or_default(&self.trial.convention).order)
    }

    fn script(&self, sample: &S::Sample) -> Option<Script> {
        Script::new(self.trial.plan, S::translated(S::instance(&self.fitted(sample)?), &self.trial.convention))
    }

    /// Judges a script by what its screening gave: its ending, its ticks, its first keys and its outcomes.
    async fn faults(&self, sample: &S::Sample, script: &Script, screened: &Value) -> Faults {
        let outcomes = screened.at(3).items();
        let has_gone_well =
            || script.has_started_well(screened.at(2)) && script.first_mistake(outcomes.iter().map(Outcome)).is_none();
        match screened.at(0).text() {
            Some("full") => Faults::default(),
            Some("too-long") if script.values() > LONG_FROM => Faults::default(),
            Some("finished") if outcomes.len() == script.calls.len() && has_gone_well() => {
                Faults { differs: self.trial.plan.is_standard() && differs(script, outcomes), breaks: false }
            }
            _ => self.trial.faults_on(&self.input(sample)).await,
        }
    }
}

/// Tells whether the keys end in another order than the lab's own code leaves them in.
fn differs(Script { instance, .. }: &Script, outcomes: &[Value]) -> bool {
    if instance.kinds.sorts {
        return instance.sorts_top_first && instance.array.iter().any(|node| node.key != instance.array[0].key);
    }
    let new = instance.commands.iter().find_map(|command| command.node());
    let right = built_in::run(&instance.array, new, instance.convention, |heap| {
        instance.commands.iter().try_for_each(|command| carry_out(heap, *command).unwrap_or(Ok(())))
    });
    let keys = outcomes.last().and_then(|last| numbers_in(Outcome(last).keys())).unwrap_or_default();
    !keys.into_iter().eq(right.nodes.iter().map(|node| node.key))
}

impl<S: FittedSpace> Judge for PlanJudge<'_, S> {
    type Space = S;

    const EFFORT: Effort = S::EFFORT;

    fn scopes(&self) -> Vec<&'static Scope<S::Sample>> {
        S::scopes(self.trial.plan)
    }

    fn constants(&self) -> Vec<f64> {
        self.trial.program().numbers()
    }

    fn may_fail_late(&self) -> bool {
        true
    }

    fn is_correct(&self) -> bool {
        false
    }

    fn input(&self, sample: &S::Sample) -> Draft {
        S::draft(self.fitted(sample).as_ref().unwrap_or(sample), &self.trial.convention)
    }

    fn budget(&self) -> &SearchBudget {
        &self.trial.budget
    }

    async fn try_each(&self, source: SampleSource<'_, S::Sample>, take: Take<'_, S::Sample>) -> usize {
        let (trial, budget) = (self.trial, self.budget());
        let mut samples = Vec::new();
        if !budget.is_spent() {
            source(&mut |sample| {
                samples.push(sample.clone());
                true
            });
        }
        let mut waiting = samples.iter().filter_map(|sample| Some((sample, self.script(sample)?)));
        let (mut batch, mut batch_size, mut tried) = (Vec::new(), FIRST_BATCH, 0);
        while !budget.is_spent() {
            batch.extend(waiting.by_ref().take(batch_size - batch.len()));
            if batch.is_empty() {
                break;
            }
            let screened = trial.screen(&batch.iter().map(|(_, script)| script).collect::<Vec<_>>()).await;
            let answered = screened.items().len().clamp(1, batch.len());
            trial.progress.advance(answered);
            for (place, (sample, script)) in batch.drain(..answered).enumerate() {
                if budget.is_spent() {
                    break;
                }
                let screened = screened.at(place);
                // An input that is run by itself takes about a hundred times as long.
                let ticks = screened.at(1).number().map_or(100 * TICKS_FOR_A_SCRIPT, |ticks| ticks as usize);
                budget.spend(ticks.saturating_add(script.values() + TICKS_FOR_A_SCRIPT));
                trial.note_jobs_of(&script);
                tried += 1;
                if !take(sample, self.faults(sample, &script, screened).await) {
                    return tried;
                }
            }
            batch_size = LARGEST_BATCH.min(4 * batch_size);
        }
        tried
    }
}
