//! Runs the user's Python on a heap: a class or functions as people write them, or a `solve` for one delete.

mod built_in;
mod examples;
mod findings;
mod job;
mod list;
mod migration;
mod operations;
mod reading;
mod requests;
mod search;
mod solve;
mod starter;

pub use migration::migrated_python;
pub use search::HeapSearch;

use super::convention::Convention;
use super::instance::{Instance, Node};
use super::run::HeapRecording;
use super::schema::{is_script, operation_kinds};
use super::search::HeapSample;
use super::snapshot::{Highlight, IndexVariable, Snapshot};
use faultline_base::{Draft, Error, OrHalt, Result, Value, limits, map};
use faultline_core::algorithm::Algorithm;
use faultline_core::python::interpreter::{Program, Transcript};
use faultline_core::python::{CodeReading, PythonDriver, Signature, Starter};
use faultline_core::run::Check;
use faultline_core::search::space::Scope;
use findings::Findings;
use job::Job;
use list::PythonList;

/// The limit on operations for Python, which is low because each one is a call into the interpreter.
const MOST_OPERATIONS: usize = 5_000;
const NOTHING_FOUND: &str = "no heap was found in this code. It was searched for a class or functions that insert a key, \
    extract the top one, delete, change a key, build or sort. If one of them is here, name it in a last line such as \
    “# faultline: insert=add extract=poll”";

pub struct HeapDriver {
    run: HeapRecording,
    /// Each step at which the list's length changed, with the new length.
    lengths: Vec<(usize, usize)>,
    /// The steps at which an operation has ended.
    ends: Vec<usize>,
    /// What `solve` returned, if that was called.
    solved: Option<Value>,
    misreport: Option<Check>,
}

impl PythonDriver for HeapDriver {
    type Algorithm = crate::plain::HeapAlgorithm;
    type Space = super::search::SingleOperations;

    const SIGNATURES: &'static [Signature] = &[
        Signature { name: "delete", parameters: &["a", "i"] },
        Signature { name: "insert", parameters: &["a", "key"] },
        Signature { name: "extract", parameters: &["a"] },
        Signature { name: "build", parameters: &["a"] },
        Signature { name: "sort", parameters: &["a"] },
        Signature { name: "solve", parameters: &["d"] },
    ];
    const SCOPES: &'static [Scope<HeapSample>] = search::SCOPES;
    const EXAMINER: Option<&'static str> = Some("heap");

    fn starter(input: &Draft, starter: Starter) -> String {
        starter::program(input, starter)
    }

    fn check(instance: &Instance, defines: &dyn Fn(&str) -> bool) -> Result<()> {
        if !instance.is_script {
            return Ok(());
        } else if !Job::ALL.into_iter().any(|job| defines(job.name())) {
            return Err(Error::invalid(
                "solve(d) is for one delete; for a list of operations, write insert, extract, delete, build or sort",
            ));
        }
        limits::at_most(instance.commands.len(), MOST_OPERATIONS, "operations for Python")?;
        HeapRecording::correct(instance.clone()).refusal.map_or(Ok(()), Err)
    }

    fn functions_called(input: &Draft) -> Vec<&'static str> {
        if is_script(input) {
            operation_kinds(input).flatten().filter_map(starter::function_for).collect()
        } else {
            vec!["delete", "solve"]
        }
    }

    fn nothing_found(program: &Program) -> Option<String> {
        (Findings::of(program).heaps().next().is_none() && !program.defines("solve")).then(|| NOTHING_FOUND.into())
    }

    /// A question's `delete` takes an index, and its `sort` leaves the top key last.
    fn functions(program: &Program, input: &Draft) -> Vec<&'static str> {
        let order = Convention::or_default(input).order;
        let plan = Findings::of(program).plan_for(order);
        let jobs = plan.jobs().filter(|job| *job != Job::Sort || !plan.sorts_top_first(order));
        jobs.map(Job::name).chain(program.defines("solve").then_some("solve")).collect()
    }

    fn conventions_shown_by(program: &Program) -> Vec<Draft> {
        let findings = Findings::of(program);
        let first = findings.heaps().next().map(|plan| plan.convention()).unwrap_or_default();
        let other =
            Some(findings.plan_for(first.order.other()).convention()).filter(|other| other.order != first.order);
        let stated = |convention: Convention| {
            let mut draft = Draft::empty();
            convention.state_in(&mut draft);
            draft
        };
        [first].into_iter().chain(other.filter(|_| findings.heaps().next().is_some())).map(stated).collect()
    }

    fn input_suggested_by(source: &str) -> Option<Draft> {
        examples::suggested_by(source)
    }

    async fn own_example(program: &Program, input: &Draft) -> Result<Draft> {
        examples::own_example(program, Findings::of(program).plan_for(Convention::or_default(input).order)).await
    }

    fn reading(program: &Program, input: &Draft) -> Option<CodeReading> {
        reading::reading(Findings::of(program), Self::Algorithm::prepare(input).ok()?)
    }

    async fn drive(instance: Instance, transcript: &mut Transcript) -> (Self, OrHalt) {
        let program = transcript.program.clone();
        let plan = Findings::of(&program).plan_for(instance.order());
        let mut solved = None;
        let (mut elements, ended) = match instance.single_delete().filter(|_| program.defines("solve")) {
            Some(index) => {
                let mut elements = PythonList::new(instance, transcript.keep);
                let ended = solve::call(&mut elements, index, transcript).await.map(|(result, misreport)| {
                    solved = Some(result);
                    misreport
                });
                (elements, ended)
            }
            None => {
                let instance =
                    operations::with_visible_start(plan, requests::as_seen_by(plan, instance), transcript).await;
                let mut elements = PythonList::new(instance, transcript.keep);
                let ended = operations::carry_out_all(plan, &mut elements, transcript).await;
                (elements, ended)
            }
        };
        let lengths = std::mem::take(&mut elements.lengths);
        let ends = elements.ends.clone();
        let misreport = ended.clone().unwrap_or_default();
        (Self { run: elements.into_run(), lengths, ends, solved, misreport }, ended.map(|_| ()))
    }

    fn recording(&self) -> &HeapRecording {
        &self.run
    }

    fn snapshot<'a>(&'a self, transcript: &Transcript, step: usize) -> Snapshot<'a> {
        let history = &self.run.history;
        let is_at_rest = self.ends.binary_search(&step).is_ok();
        let is_last = step == transcript.last();
        let length = self.lengths[self.lengths.partition_point(|(from, _)| *from <= step) - 1].1;
        // The list that `solve` is given has no None in front, so its indexes count from 0 under either base.
        let base = if transcript.followed().is_some() { history.instance.convention.base } else { 0 };
        let variable = |(name, index): (String, usize)| Some(IndexVariable { name, index: index.checked_sub(base)? });
        let index_variables: Vec<IndexVariable> = transcript
            .indexes_at(step)
            .into_iter()
            .filter_map(variable)
            .filter(|variable| variable.index < length)
            .collect();
        Snapshot {
            history,
            step,
            is_last,
            focus: index_variables.first().map(|variable| variable.index),
            is_moving: !is_at_rest,
            highlight: match is_at_rest {
                true if is_last => Highlight::Done,
                true => Highlight::Plain,
                false => Highlight::Anywhere,
            },
            code: None,
            list: Some((length, index_variables)),
            swaps: &[],
        }
    }

    fn output(&self) -> Value {
        let history = &self.run.history;
        let keys =
            |nodes: Vec<Node>| -> Value { nodes.iter().map(|node| history.instance.scale.value(node.key)).collect() };
        let mut output = map! { "keys": keys(history.final_array()) };
        output.set(
            "popped",
            history
                .instance
                .is_script
                .then(|| keys(history.extracts.iter().map(|extraction| extraction.node).collect()))
                .into(),
        );
        self.solved.clone().unwrap_or(output)
    }

    fn misreport(&self) -> Option<Check> {
        self.misreport.clone()
    }
}
