//! The user's Python on a heap: functions that change a list of keys, or the `solve` of one delete.

mod built_in;
mod elements;
mod operations;
mod scopes;
mod solve;
mod starter;

use super::convention::Convention;
use super::form::{is_script, verbs_in};
use super::instance::{Instance, Node};
use super::run::Run;
use super::search::Sample;
use super::snapshot::{Highlight, Pointer, Snapshot};
use elements::Elements;
use faultline_base::{Draft, Error, OrHalt, Result, Value, limits, map};
use faultline_core::python::PythonDriver;
use faultline_core::python::interpreter::Transcript;
use faultline_core::python::{Signature, Starter};
use faultline_core::search::space::Scope;

/// Each is a question to the interpreter.
const MOST_OPERATIONS: usize = 5_000;
const IN_PLACE: [&str; 5] = ["delete", "insert", "extract", "build", "sort"];

pub struct HeapDriver {
    run: Run,
    /// How long the list is, from each of these steps on.
    lengths: Vec<(usize, usize)>,
    /// The steps at which an operation has ended.
    ends: Vec<usize>,
    /// What `solve` returned, and what is wrong with its figures.
    returned: Option<(Value, Option<String>)>,
}

impl PythonDriver for HeapDriver {
    type Algorithm = crate::plain::HeapAlgorithm;
    type Space = super::search::Operations;

    const SIGNATURES: &'static [Signature] = &[
        Signature { name: "delete", parameters: &["a", "i"] },
        Signature { name: "insert", parameters: &["a", "key"] },
        Signature { name: "extract", parameters: &["a"] },
        Signature { name: "build", parameters: &["a"] },
        Signature { name: "sort", parameters: &["a"] },
        Signature { name: "solve", parameters: &["d"] },
    ];
    const SCOPES: &'static [Scope<Sample>] = scopes::SCOPES;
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
        Run::correct(instance.clone()).refusal.map_or(Ok(()), Err)
    }

    fn functions_called(input: &Draft) -> Vec<&'static str> {
        if is_script(input) {
            verbs_in(input).filter_map(operations::function_for).collect()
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

    /// Both orders get the same inputs, mirrored, so any difference counts. A wrong index often half fits the other base.
    fn doubt(usual: &Draft, other: &Draft) -> f64 {
        if Convention::or_default(usual).base == Convention::or_default(other).base { 1.0 } else { 3.0 }
    }

    async fn drive(instance: Instance, transcript: &mut Transcript) -> (Self, OrHalt) {
        let mut elements = Elements::new(instance, transcript.keep);
        let (returned, ended) = match elements.instance.single_erase().filter(|_| transcript.program.defines("solve")) {
            Some(slot) => match solve::call(&mut elements, slot, transcript).await {
                Ok(returned) => (Some(returned), Ok(())),
                Err(halt) => (None, Err(halt)),
            },
            None => (None, operations::carry_out_all(&mut elements, transcript).await),
        };
        let (lengths, ends) = (std::mem::take(&mut elements.lengths), elements.ends.clone());
        (Self { run: elements.into_run(), lengths, ends, returned }, ended)
    }

    fn recording(&self) -> &Run {
        &self.run
    }

    fn snapshot<'a>(&'a self, transcript: &Transcript, step: usize) -> Snapshot<'a> {
        let (history, is_at_rest) = (&self.run.history, self.ends.binary_search(&step).is_ok());
        let is_last = step == transcript.last();
        let length = self.lengths[self.lengths.partition_point(|(from, _)| *from <= step) - 1].1;
        // The list that `solve` is given has no None in front.
        let base = if transcript.changed_argument().is_some() { history.instance.convention.base } else { 0 };
        let pointer = |(name, index): (String, usize)| Some(Pointer { name, slot: index.checked_sub(base)? });
        let pointers: Vec<Pointer> = transcript
            .indexes_at(step)
            .into_iter()
            .filter_map(pointer)
            .filter(|pointer| pointer.slot < length)
            .collect();
        Snapshot {
            history,
            step,
            is_last,
            focus: pointers.first().map(|pointer| pointer.slot),
            is_moving: !is_at_rest,
            highlight: match is_at_rest {
                true if is_last => Highlight::Done,
                true => Highlight::Plain,
                false => Highlight::Anywhere,
            },
            code: None,
            list: Some((length, pointers)),
            swaps: &[],
        }
    }

    fn output(&self) -> Value {
        let history = &self.run.history;
        let keys =
            |nodes: Vec<Node>| -> Value { nodes.iter().map(|node| history.instance.scale.value(node.key)).collect() };
        let mut output = map! { "keys": keys(history.final_slots()) };
        output.set(
            "popped",
            history.instance.is_script.then(|| keys(history.pops.iter().map(|pop| pop.node).collect())).into(),
        );
        self.returned.as_ref().map_or(output, |(returned, _)| returned.clone())
    }

    fn misreport(&self) -> Option<String> {
        self.returned.as_ref()?.1.clone()
    }
}
