//! The search for the smallest input that breaks a heap in Python.
//!
//! Functions on a list are given one operation on a valid heap. An object gets those too, after inserts that make the
//! heap, and then sequences of all its operations. Inputs are screened in large batches, and one that looks wrong is run
//! again in the ordinary way before it counts.

mod costs;
mod failing_lines;
mod fitting;
mod judge;
mod scopes;
mod screening;
mod sequences;

use super::HeapDriver;
use super::findings::{Findings, Plan};
use super::job::Job;
use super::reading::in_one_line;
use crate::convention::Convention;
use crate::plain::HeapAlgorithm;
use crate::search::SingleOperations;
use async_trait::async_trait;
use faultline_base::{Draft, Result, map};
use faultline_core::algorithm::Algorithm;
use faultline_core::code::CompiledCode;
use faultline_core::host::Runner;
use faultline_core::python::interpreter::Program;
use faultline_core::python::{Driven, load};
use faultline_core::search::{Counterexample, Coverage, SearchSpace, Searching, stages};
use judge::{PlanJudge, Trial};
use sequences::Sequences;
use std::rc::Rc;

pub use scopes::SCOPES;

/// The search that serves for conditions, for a `solve`, and where two programs are compared.
const GENERAL: Driven<HeapDriver> = Driven::NEW;

pub struct HeapSearch;

#[async_trait(?Send)]
impl Searching for HeapSearch {
    async fn counterexample(
        &self,
        code: &CompiledCode,
        baseline: &CompiledCode,
        convention: &Draft,
        runner: &Runner,
    ) -> Result<Counterexample> {
        if code.python.is_none() {
            return GENERAL.counterexample(code, baseline, convention, runner).await;
        }
        let program = load::<HeapDriver>(code, runner).await?;
        let convention = HeapAlgorithm::ABOUT.convention_of(convention);
        let mut found = search(&program, code, baseline, &convention, runner).await?;
        let given = Convention::or_default(&convention);
        if let Some((coverage, other)) =
            found.coverage.as_mut().zip(found.breaks.as_ref().and(other_convention(&program, given)))
        {
            let mut stated = Draft::empty();
            other.choose_in(&mut stated);
            let correct = HeapAlgorithm::ABOUT.code_template_for(&stated)?.correct();
            let code = CompiledCode { python: code.python.clone(), ..correct.clone() };
            if search(&program, &code, &correct, &stated, runner).await?.breaks.is_none() {
                coverage.right_under =
                    Some((format!("a {} with its root at index {}", other.order.heap_name(), other.base), stated));
            } else if other.order != given.order && Findings::of(&program).heaps().any(|plan| !plan.is_standard()) {
                // Lines that only show it to have the other order would mislead.
                coverage.failing_lines = None;
                let (found, given) = (other.order.heap_name(), given.order.heap_name());
                coverage.notes.push(format!("This code seems to be a {found}, but the input is a {given}."));
            }
        }
        Ok(found)
    }

    async fn shrink(&self, input: &Draft, code: &CompiledCode, runner: &Runner) -> Result<Option<Draft>> {
        let instance = HeapAlgorithm::prepare(input)?;
        if code.python.is_none() {
            return GENERAL.shrink(input, code, runner).await;
        }
        let program = load::<HeapDriver>(code, runner).await?;
        let plan = Findings::of(&program).plan_for(instance.order());
        if program.defines("solve") || plan.is_list() && SingleOperations::sample(instance).is_ok() {
            return GENERAL.shrink(input, code, runner).await;
        }
        let convention = HeapAlgorithm::ABOUT.convention_of(input);
        let trial = Trial::new(&program, plan, code, &convention, runner);
        if !trial.faults_on(input).await.breaks {
            return trial.finish().map(|_| None);
        }
        let smaller = shrunk_sequence(&trial, input).await?;
        trial.finish()?;
        Ok(Some(smaller.unwrap_or_else(|| input.clone())))
    }
}

/// Gives the convention that the code seems to be written for, if it is not the given one.
fn other_convention(program: &Program, given: Convention) -> Option<Convention> {
    let plan = Findings::of(program).plan_for(given.order);
    let other = match plan.jobs().next() {
        None => Convention { order: given.order.other(), ..given },
        Some(_) if plan.is_standard() => plan.convention(),
        Some(_) if plan.order() != given.order => plan.convention(),
        Some(_) => given,
    };
    Some(other).filter(|other| *other != given)
}

async fn search(
    program: &Rc<Program>,
    code: &CompiledCode,
    baseline: &CompiledCode,
    convention: &Draft,
    runner: &Runner,
) -> Result<Counterexample> {
    let findings = Findings::of(program);
    let given = Convention::or_default(convention);
    let own = findings.plan_for(given.order);
    let mut coverage = Coverage {
        notes: notes(program, own),
        found: own.jobs().next().map(|_| in_one_line(own).into_plain()),
        convention: Draft(map! { "order": given.order.pick("min", "max"), "base": given.base }),
        takes_any_valid_result: !own.is_standard() && !program.defines("solve"),
        ..Coverage::default()
    };
    if program.defines("solve") || !baseline.is_correct() {
        let found = GENERAL.counterexample(code, baseline, convention, runner).await?;
        let called = found.coverage.iter().flat_map(|coverage| &coverage.tested);
        let own_name =
            |name: &String| own.jobs().find(|job| job.name() == name).map_or(name.clone(), |job| own.function(job));
        coverage.tested = called.map(own_name).collect();
        coverage.untested = untested(findings, &[own]);
        return Ok(Counterexample { coverage: Some(coverage), ..found });
    }

    // The heap that the picture follows comes first. The code's other heaps of this order are tested too.
    let is_wanted =
        |plan: &Plan| plan.order() == own.order() && (plan.name() == own.name() || !findings.has_chosen_a_heap());
    let others = findings.plans().filter(|plan| is_wanted(plan) && !std::ptr::eq(plan.adapter(), own.adapter()));
    let plans: Vec<Plan> = [own].into_iter().chain(others).collect();
    coverage.untested = untested(findings, &plans);
    let mut result: Option<Counterexample> = None;
    for &plan in &plans {
        let trial = Trial::new(program, plan, code, convention, runner);
        let found = search_plan(&trial).await?;
        if let Some(input) = &found.breaks {
            coverage.failing_lines = failing_lines::of(&trial, input).await?;
            coverage.failing_choice = choice_of(plan, own);
        }
        // The search stops at the first failure, which may come before each function has had its turn.
        let mut jobs = trial.finish()?;
        jobs.extend(plan.jobs_to_test().into_iter().filter(|_| found.breaks.is_some()));
        for job in jobs {
            if !coverage.tested.contains(&plan.function(job)) {
                coverage.tested.push(plan.function(job));
            }
        }
        if found.breaks.is_some() {
            return Ok(Counterexample { coverage: Some(coverage), ..found });
        }
        result.get_or_insert(found);
    }
    coverage.costs = costs::measure(program, own, given.base).await?;
    coverage.cost_chart = costs::chart(&coverage.costs);
    Ok(Counterexample { coverage: Some(coverage), ..result.unwrap_or_default() })
}

async fn search_plan(trial: &Trial<'_>) -> Result<Counterexample> {
    let mut found = stages::counterexample(&PlanJudge::<SingleOperations>::new(trial)).await;
    if trial.plan.is_list() {
        return Ok(found);
    }
    match found.breaks.clone() {
        Some(input) => found.breaks = Some(shrunk_sequence(trial, &input).await?.unwrap_or(input)),
        None => found = found.followed_by(stages::counterexample(&PlanJudge::<Sequences>::new(trial)).await),
    }
    Ok(Counterexample { differs: found.breaks.clone(), ..found })
}

/// Spells a failing input out as a sequence of operations, and makes that as short as it can be. Returns None if the
/// sequence does not fail.
async fn shrunk_sequence(trial: &Trial<'_>, input: &Draft) -> Result<Option<Draft>> {
    let judge = PlanJudge::<Sequences>::new(trial);
    let sequence = Sequences::sample(HeapAlgorithm::prepare(input)?)?;
    let sequence = if trial.plan.does(Job::Insert) && !trial.plan.is_list() {
        sequence.with_inserts_for_a_heap()
    } else {
        sequence
    };
    let faults = trial.faults_on(&faultline_core::search::Judge::input(&judge, &sequence)).await;
    if !faults.breaks {
        return Ok(None);
    }
    Ok(stages::shrink_on_request(&judge, sequence, faults).await.map(|(smallest, _)| smallest))
}

/// Gives the choice that makes the picture follow this plan in place of the heap's `own`.
fn choice_of(plan: Plan, own: Plan) -> Option<String> {
    let name = Some(plan.name()).filter(|name| !name.is_empty()).unwrap_or("none".into());
    let class = (plan.name() != own.name()).then(|| format!("class={name}"));
    Some(class.into_iter().chain(plan.choice()).collect::<Vec<_>>().join(" ")).filter(|choice| !choice.is_empty())
}

/// Lists the public functions that change a heap, and that none of these plans covers. Where two classes have a method of
/// the same name, that is given with its class.
fn untested(findings: Findings, plans: &[Plan]) -> Vec<String> {
    let changers = findings.changers();
    let left = changers.iter().filter(|(class, function)| !plans.iter().any(|plan| plan.covers(class, function)));
    let name = |(class, function): &(String, String)| {
        let is_shared = changers.iter().any(|(other, name)| name == function && other != class);
        if is_shared && !class.is_empty() { format!("{class}.{function}") } else { function.clone() }
    };
    left.map(name).collect()
}

fn notes(program: &Program, plan: Plan) -> Vec<String> {
    let mut notes = program.notes();
    if plan.jobs().next().is_some() && plan.place().is_none() {
        notes.push("No binary heap was found in a list, so only the results are judged, and the picture shows the keys sorted.".into());
    }
    if plan.needs_distinct_keys() {
        notes.push("This code cannot hold a key twice, so it was only given distinct keys.".into());
    }
    notes
}
