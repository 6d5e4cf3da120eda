//! Tells the user what was found in their code, and offers the menus that correct it.

use super::examples::example_for;
use super::findings::{Findings, Plan};
use super::job::Job;
use super::requests::{as_seen_by, calls_for};
use crate::convention::Convention;
use crate::instance::Instance;
use crate::order::Order;
use faultline_base::sentence::monospace;
use faultline_base::words::series;
use faultline_base::{Draft, Sentence, sentence};
use faultline_core::python::{CodeReading, Correction, CorrectionMenu};

/// What the user chooses to say that no function has a job, or that the heap is no class.
const NONE: &str = "none";

/// Describes a heap in one line, as in “`Tasks` is a max-heap from 1; `add` inserts; `poll` extracts.”
pub fn in_one_line(plan: Plan) -> Sentence {
    let Convention { order, base } = plan.convention();
    let subject = if plan.name().is_empty() { "This".into() } else { monospace(plan.name()) };
    let mut parts = vec![match plan.place() {
        Some(_) => sentence!("{subject} is a {} from {base}", order.heap_name()),
        None => sentence!("{subject} is a queue that gives its {} key first", order.superlative()),
    }];
    let changes_either_way = plan.does(Job::Decrease) && plan.function(Job::Decrease) == plan.function(Job::Increase);
    for job in plan.jobs().filter(|job| !(changes_either_way && *job == Job::Increase)) {
        let verb = if changes_either_way && job == Job::Decrease { "changes a key" } else { job.verb() };
        parts.push(sentence!("{} {verb}", monospace(plan.function(job))));
    }
    sentence!("{}.", Sentence::joined(&parts, "; "))
}

/// Returns None if the code has no heap but a `solve`.
pub fn reading(findings: Findings, instance: Instance) -> Option<CodeReading> {
    let given = instance.convention;
    let plan = findings.heaps().next().map(|_| findings.plan_for(given.order))?;
    let wanted =
        Convention { base: if plan.is_standard() { plan.convention().base } else { given.base }, ..plan.convention() };
    let instance = as_seen_by(plan, instance);
    let calls_the_code = calls_for(plan, &instance).iter().any(Option::is_some);
    let label = match wanted == given {
        true => "Use an example that calls this code".into(),
        false => format!("Use a {} from {} as the input", plan.order().heap_name(), plan.convention().base),
    };
    Some(CodeReading {
        sentence: in_one_line(plan),
        question: question(findings, plan),
        menus: menus(findings, plan, given),
        names: [plan.name()].into_iter().chain(plan.jobs().map(|job| plan.function(job))).collect(),
        fitting_input: (wanted != given || !calls_the_code).then(|| (label, example_for(plan))),
        has_own_example: findings.driver_uses_the_heap(),
    })
}

fn heap_names(findings: Findings) -> Vec<String> {
    let mut names: Vec<String> = findings.heaps().map(Plan::name).collect();
    names.dedup();
    names
}

fn label_of_heap(name: &str) -> &str {
    if name.is_empty() { "the functions" } else { name }
}

/// Gives the first thing that the user should settle.
fn question(findings: Findings, plan: Plan) -> Option<String> {
    let names = heap_names(findings);
    if names.len() > 1 && !findings.has_chosen_a_heap() {
        let labels: Vec<&str> = names.iter().map(|name| label_of_heap(name)).collect();
        return Some(format!("This code has more than one heap. Should the picture follow {}?", series(&labels, "or")));
    }
    let open_jobs = plan.jobs().filter(|job| !findings.has_chosen(*job));
    let is_a_guess = |job: &Job| !plan.is_confirmed(*job) && !plan.is_standard();
    if let Some(job) = open_jobs.clone().find(is_a_guess) {
        let (function, verb) = (plan.function(job), job.verb());
        return Some(format!(
            "“{function}” never worked when it was tried, so only its name says that it {verb}. Is that its job?"
        ));
    }
    let variants = findings.plans().filter(|other| other.choice().is_some() && other.name() == plan.name());
    variants.flat_map(|other| other.jobs_to_test().into_iter().map(move |job| (job, other))).find_map(|(job, other)| {
        let (one, other) = (plan.function(job), other.function(job));
        let is_in_doubt = one != other && other != "__init__" && !findings.has_chosen(job);
        is_in_doubt.then(|| format!("“{one}” {0}, and so does “{other}”. Which should the picture follow?", job.verb()))
    })
}

fn menus(findings: Findings, plan: Plan, given: Convention) -> Vec<CorrectionMenu> {
    let choice = |subject: &str, name: &str| {
        Correction::Choice(format!("{subject}={}", if name.is_empty() { NONE } else { name }))
    };
    let mut menus = Vec::new();
    let names = heap_names(findings);
    if names.len() > 1 {
        menus.push(CorrectionMenu {
            label: "Heap".into(),
            options: names.iter().map(|name| (label_of_heap(name).into(), choice("class", name))).collect(),
            chosen: names.iter().position(|name| *name == plan.name()).unwrap_or(0),
        });
    }
    let in_order = |order: Order| {
        let mut convention = Draft::empty();
        Convention { order, ..given }.choose_in(&mut convention);
        (order.heap_name().into(), Correction::Convention(convention))
    };
    menus.push(CorrectionMenu {
        label: "Test it as a".into(),
        options: [Order::Min, Order::Max].map(in_order).into(),
        chosen: given.order as usize,
    });
    for job in Job::ALL {
        let mut functions = plan.functions();
        functions.insert(0, String::new());
        if !functions.contains(&plan.function(job)) {
            functions.push(plan.function(job));
        }
        let option =
            |name: &String| (if name.is_empty() { NONE.into() } else { name.clone() }, choice(job.name(), name));
        menus.push(CorrectionMenu {
            label: job.label().into(),
            options: functions.iter().map(option).collect(),
            chosen: functions.iter().position(|name| *name == plan.function(job)).unwrap_or(0),
        });
    }
    menus
}
