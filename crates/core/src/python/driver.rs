use super::interpreter::Transcript;
use super::signature::{Signature, Starter};
use crate::algorithm::{Algorithm, InstanceOf, RecordingOf, SnapshotOf};
use crate::search::SearchSpace;
use crate::search::space::Scope;
use faultline_base::{Draft, OrHalt, Result, Value};

pub type SampleOf<D> = <<D as PythonDriver>::Space as SearchSpace>::Sample;

/// A lab's part in running Python: it makes the calls, and turns what they did into one of the lab's own recordings.
pub trait PythonDriver: Sized + 'static {
    type Algorithm: Algorithm;
    type Space: SearchSpace<Algorithm = Self::Algorithm>;

    const SIGNATURES: &'static [Signature];
    /// What the search tries. A scope's `only_for` names functions here.
    const SCOPES: &'static [Scope<SampleOf<Self>>];
    /// The functions that people write either way round. They show a convention only if the code has no others.
    const POOR_WITNESSES: &'static [&'static str] = &[];

    fn starter(input: &Draft, starter: Starter) -> String;

    /// Refuses an input that code which `defines` these functions cannot be run on.
    fn check(_instance: &InstanceOf<Self::Algorithm>, _defines: &dyn Fn(&str) -> bool) -> Result<()> {
        Ok(())
    }

    /// Those that have a part in a valid input.
    fn functions_called(_input: &Draft) -> Vec<&'static str> {
        Self::SIGNATURES.iter().map(|signature| signature.name).collect()
    }

    /// The convention with its defaults stated too.
    fn convention_in_full(convention: &Draft) -> Draft {
        convention.clone()
    }

    /// Goes on from "the code is right for".
    fn convention_in_words(_convention: &Draft) -> String {
        String::new()
    }

    /// How many times less often code has to fail under `other` than under `usual`, to count as written for it.
    fn doubt(_usual: &Draft, _other: &Draft) -> f64 {
        1.0
    }

    /// The search's inputs leave out what no condition can tell apart. This puts some of that in.
    fn varied(input: Draft) -> Draft {
        input
    }

    fn drive(
        instance: InstanceOf<Self::Algorithm>,
        transcript: &mut Transcript,
    ) -> impl Future<Output = (Self, OrHalt)>;
    /// It has a history, but no events.
    fn recording(&self) -> &RecordingOf<Self::Algorithm>;
    fn snapshot<'a>(&'a self, transcript: &Transcript, step: usize) -> SnapshotOf<'a, Self::Algorithm>;

    /// Only asked of a run that finished.
    fn output(&self) -> Value;

    /// A figure in the result that is wrong, and that none of the lab's checks looks at.
    fn misreport(&self) -> Option<String> {
        None
    }
}
