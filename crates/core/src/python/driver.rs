use super::interpreter::{Program, Transcript};
use super::reading::CodeReading;
use super::signature::{Signature, Starter};
use crate::algorithm::{Algorithm, InstanceOf, RecordingOf, SnapshotOf};
use crate::run::Check;
use crate::search::SearchSpace;
use crate::search::space::Scope;
use faultline_base::{Draft, Error, OrHalt, Result, Value};

/// The name of the check on the figures that a `solve` returns.
pub const FIGURES: &str = "The result’s figures are right";

pub type DrivenSample<D> = <<D as PythonDriver>::Space as SearchSpace>::Sample;

/// A lab's part in running Python: it makes the calls, and turns what they did into one of the lab's own recordings.
pub trait PythonDriver: Sized + 'static {
    type Algorithm: Algorithm;
    type Space: SearchSpace<Algorithm = Self::Algorithm>;

    const SIGNATURES: &'static [Signature];
    /// The kinds of input that the search tries. Here a scope's `only_for` names Python functions, not conditions.
    const SCOPES: &'static [Scope<DrivenSample<Self>>];
    /// The part of `web/python/runner/` that finds the functions whatever they are called, if the lab has one.
    const EXAMINER: Option<&'static str> = None;

    fn starter(input: &Draft, starter: Starter) -> String;

    /// Refuses an input that code which `defines` these functions cannot be run on.
    fn check(_instance: &InstanceOf<Self::Algorithm>, _defines: &dyn Fn(&str) -> bool) -> Result<()> {
        Ok(())
    }

    /// Lists the functions that are called when this input is run. The input is valid.
    fn functions_called(_input: &Draft) -> Vec<&'static str> {
        Self::SIGNATURES.iter().map(|signature| signature.name).collect()
    }

    /// Says what was looked for in code that has none of it.
    fn nothing_found(program: &Program) -> Option<String> {
        let is_empty = !Self::SIGNATURES.iter().any(|wanted| program.defines(wanted.name));
        is_empty.then(|| format!("the code must define a function {}", Signature::choice(Self::SIGNATURES)))
    }

    /// Lists the lab's functions that the code has, as a question under this input's convention asks for them.
    fn functions(program: &Program, _input: &Draft) -> Vec<&'static str> {
        Self::SIGNATURES.iter().map(|wanted| wanted.name).filter(|name| program.defines(name)).collect()
    }

    /// Lists the conventions that the code was written for, the likeliest first.
    fn conventions_shown_by(_program: &Program) -> Vec<Draft> {
        Vec::new()
    }

    /// Gives an input for source that has none of the `SIGNATURES`, if its text suggests that it is for this lab.
    fn input_suggested_by(_source: &str) -> Option<Draft> {
        None
    }

    /// Gives the input that does what the code's own driver does, under the convention of `input` if the code has that.
    fn own_example(_program: &Program, _input: &Draft) -> impl Future<Output = Result<Draft>> {
        async { Err(Error::invalid("this lab does not follow a driver")) }
    }

    /// Says what was found in the code, for a run on this input.
    fn reading(_program: &Program, _input: &Draft) -> Option<CodeReading> {
        None
    }

    /// The search's inputs leave out details that no condition could tell apart, but Python could. This puts some of
    /// them in.
    fn varied(input: Draft) -> Draft {
        input
    }

    fn drive(
        instance: InstanceOf<Self::Algorithm>,
        transcript: &mut Transcript,
    ) -> impl Future<Output = (Self, OrHalt)>;
    /// Gives the lab's recording of the run. It has the history of the state, but no events, since the steps are lines
    /// of Python.
    fn recording(&self) -> &RecordingOf<Self::Algorithm>;
    fn snapshot<'a>(&'a self, transcript: &Transcript, step: usize) -> SnapshotOf<'a, Self::Algorithm>;

    /// Gives the output as the API has it. This is only asked of a run that finished.
    fn output(&self) -> Value;

    /// Gives a broken check for something that the code reports wrongly, and that none of the lab's checks looks at.
    fn misreport(&self) -> Option<Check> {
        None
    }
}
