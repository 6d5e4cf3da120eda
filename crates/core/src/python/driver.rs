use super::interpreter::Transcript;
use super::signature::{Signature, Starter};
use crate::algorithm::{Algorithm, InstanceOf, RecordingOf, SnapshotOf};
use crate::search::SearchSpace;
use crate::search::space::Scope;
use faultline_base::{Draft, OrHalt, Result, Value};

pub type DrivenSample<D> = <<D as PythonDriver>::Space as SearchSpace>::Sample;

/// A lab's part in running Python: it makes the calls, and turns what they did into one of the lab's own recordings.
pub trait PythonDriver: Sized + 'static {
    type Algorithm: Algorithm;
    type Space: SearchSpace<Algorithm = Self::Algorithm>;

    const SIGNATURES: &'static [Signature];
    /// The kinds of input that the search tries. Here a scope's `only_for` names Python functions, not conditions.
    const SCOPES: &'static [Scope<DrivenSample<Self>>];
    /// The functions that people write for either convention. They decide the convention only if the code has no other
    /// functions.
    const POOR_WITNESSES: &'static [&'static str] = &[];

    fn starter(input: &Draft, starter: Starter) -> String;

    /// Refuses an input that code which `defines` these functions cannot be run on.
    fn check(_instance: &InstanceOf<Self::Algorithm>, _defines: &dyn Fn(&str) -> bool) -> Result<()> {
        Ok(())
    }

    /// Lists the functions that are called when this input is run. The input is valid.
    fn functions_called(_input: &Draft) -> Vec<&'static str> {
        Self::SIGNATURES.iter().map(|signature| signature.name).collect()
    }

    /// Gives the convention with its defaults stated too.
    fn convention_in_full(convention: &Draft) -> Draft {
        convention.clone()
    }

    /// Describes a convention in words that can follow "the code is right for".
    fn convention_in_words(_convention: &Draft) -> String {
        String::new()
    }

    /// Tells how many times less often code has to fail under `other` than under `usual`, to count as written for
    /// `other`.
    fn doubt(_usual: &Draft, _other: &Draft) -> f64 {
        1.0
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

    /// Describes a figure in the result that is wrong, but that none of the lab's checks looks at.
    fn misreport(&self) -> Option<String> {
        None
    }
}
