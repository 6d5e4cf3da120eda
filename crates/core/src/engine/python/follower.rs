use crate::engine::judge::Sample;
use crate::engine::lab::Lab;
use crate::engine::python_form::{Signature, Starter};
use crate::engine::search_space::Scope;
use crate::interpreter::Transcript;
use faultline_base::{Draft, OrHalt, Result, Value};

pub trait PythonLab: Lab {
    type Follower: for<'a> Follower<
            Instance = Self::Instance,
            Run = Self::Run,
            Snapshot<'a> = Self::Snapshot<'a>,
            Sample = Sample<Self>,
        >;
}

/// A lab's part in running Python: it makes the calls, and turns what they did into one of its own runs.
pub trait Follower: Sized + 'static {
    // These are the lab's types of the same names.
    type Instance;
    type Run;
    type Snapshot<'a>;
    type Sample: 'static;

    const SIGNATURES: &'static [Signature];
    /// What the search tries. A scope's `only_for` names functions here.
    const SCOPES: &'static [Scope<Self::Sample>];
    /// The functions that people write either way round. They show a convention only if the code has no others.
    const POOR_WITNESSES: &'static [&'static str] = &[];

    fn starter(input: &Draft, starter: Starter) -> String;

    /// Refuses an input that code which `defines` these functions cannot be run on.
    fn check(_instance: &Self::Instance, _defines: &dyn Fn(&str) -> bool) -> Result<()> {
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

    fn follow(instance: Self::Instance, transcript: &mut Transcript) -> impl Future<Output = (Self, OrHalt)>;
    /// It has a history, but no events.
    fn run(&self) -> &Self::Run;
    fn snapshot<'a>(&'a self, transcript: &Transcript, step: usize) -> Self::Snapshot<'a>;

    /// Only asked of a run that finished.
    fn output(&self) -> Value;

    /// A figure in the result that is wrong, and that none of the lab's checks looks at.
    fn misreport(&self) -> Option<String> {
        None
    }
}
