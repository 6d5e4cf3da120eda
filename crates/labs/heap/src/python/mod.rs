//! Runs the user's Python on a heap. It has either functions that change a list of keys, or a `solve` for one delete.

mod built_in;
mod list;
mod operations;
mod scopes;
mod solve;
mod starter;

use super::convention::Convention;
use super::instance::{Instance, Node};
use super::run::HeapRecording;
use super::schema::{is_script, operation_kinds};
use super::search::HeapSample;
use super::snapshot::{Highlight, IndexVariable, Snapshot};
use faultline_base::{Draft, Error, OrHalt, Result, Value, limits, map};
use faultline_core::python::interpreter::Transcript;
use faultline_core::python::{PythonDriver, Signature, Starter};
use faultline_core::search::space::Scope;
use list::PythonList;

/// The limit on operations for Python, which is low because each one is a call into the interpreter.
const MOST_OPERATIONS: usize = 5_000;
const IN_PLACE: [&str; 5] = ["delete", "insert", "extract", "build", "sort"];

pub struct HeapDriver {
    run: HeapRecording,
    /// Each step at which the list's length changed, with the new length.
    lengths: Vec<(usize, usize)>,
    /// The steps at which an operation has ended.
    ends: Vec<usize>,
    /// What `solve` returned, with a sentence on the first of its fields that is wrong.
    returned: Option<(Value, Option<String>)>,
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
    const SCOPES: &'static [Scope<HeapSample>] = scopes::SCOPES;
    const POOR_WITNESSES: &'static [&'static str] = &["sort"];

    fn starter(input: &Draft, starter: Starter) -> String {
        starter::program(input, starter)
    }

    fn check(instance: &Instance, defines: &dyn Fn(&str) -> bool) -> Result<()> {
        if !instance.is_script {
            return Ok(());
        } else if !IN_PLACE.into_iter().any(defines) {
            return Err(Error::invalid(
                "solve(d) is for one delete; for a list of operations, write insert, extract, delete, build or sort",
            ));
        }
        limits::at_most(instance.commands.len(), MOST_OPERATIONS, "operations for Python")?;
        HeapRecording::correct(instance.clone()).refusal.map_or(Ok(()), Err)
    }

    fn functions_called(input: &Draft) -> Vec<&'static str> {
        if is_script(input) {
            operation_kinds(input).flatten().filter_map(operations::function_for).collect()
        } else {
            vec!["delete", "solve"]
        }
    }

    fn convention_in_full(convention: &Draft) -> Draft {
        let Convention { order, base } = Convention::or_default(convention);
        Draft(map! { "order": order.pick("min", "max"), "base": base })
    }

    fn convention_in_words(convention: &Draft) -> String {
        let Convention { order, base } = Convention::or_default(convention);
        format!("a {} with its root at index {base}", order.heap_name())
    }

    /// Both orders are tried on the same inputs, mirrored, so any difference between them counts. Code with a wrong
    /// index often half fits the other base, so that needs stronger evidence.
    fn doubt(usual: &Draft, other: &Draft) -> f64 {
        if Convention::or_default(usual).base == Convention::or_default(other).base { 1.0 } else { 3.0 }
    }

    async fn drive(instance: Instance, transcript: &mut Transcript) -> (Self, OrHalt) {
        let mut elements = PythonList::new(instance, transcript.keep);
        let (returned, ended) = match elements.instance.single_delete().filter(|_| transcript.program.defines("solve"))
        {
            Some(index) => match solve::call(&mut elements, index, transcript).await {
                Ok(returned) => (Some(returned), Ok(())),
                Err(halt) => (None, Err(halt)),
            },
            None => (None, operations::carry_out_all(&mut elements, transcript).await),
        };
        let lengths = std::mem::take(&mut elements.lengths);
        let ends = elements.ends.clone();
        (Self { run: elements.into_run(), lengths, ends, returned }, ended)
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
        let base = if transcript.changed_argument().is_some() { history.instance.convention.base } else { 0 };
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
        self.returned.as_ref().map_or(output, |(returned, _)| returned.clone())
    }

    fn misreport(&self) -> Option<String> {
        self.returned.as_ref()?.1.clone()
    }
}
