use super::about::About;
use super::any_run::AnyRun;
use super::importers::Importers;
use super::python_form::PythonForm;
use super::search_space::SearchSpace;
use super::teaching::Teaching;
use crate::picture::{Drawing, Viewport};
use crate::rules::{CompiledRules, Words};
use crate::run::{Check, Keep, Narration, Quiz, ResultRow, SideTable, Steps};
use faultline_base::{Draft, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Reads source code, and gives the bytes of what its lab needs to run it. In a browser it is the `checker` module.
pub type FrontEnd = fn(&str) -> Vec<u8>;

/// One algorithm, with all that is known about it. The functions stand in the order in which data flows:
///
/// ```text
/// Draft --parse--> Input --prepare--> Instance --run--> Run --snapshot--> Snapshot --> checks, draw
/// ```
pub trait Lab: Sync + 'static {
    const ABOUT: &'static About;
    const TEACHING: &'static Teaching;
    const IMPORTERS: &'static Importers = &Importers::NONE;
    /// What reads its source code. At most one lab has one.
    const FRONT_END: Option<FrontEnd> = None;
    /// What runs the user's Python in place of its algorithm.
    const PYTHON: Option<&'static dyn PythonForm> = None;

    /// The input as the API has it.
    type Input: Serialize;
    /// An input that is known to be valid, in the form that the algorithm works on.
    type Instance;
    /// What the algorithm does in one step.
    type Event: Copy + PartialEq;
    /// All that a run leaves behind.
    type Run;
    /// The result as the API has it.
    type Output: Serialize;
    /// The state at one step, with what to highlight. It shows no event and no rules, so other code can make one
    /// too. It may offer a picture a way to ask the code what it would do on another input.
    type Snapshot<'a>;
    /// The options of the picture.
    type View: DeserializeOwned + Default;
    /// What a real system did with an input.
    type Recorded: DeserializeOwned + Default;
    type Search: SearchSpace<Input = Self::Input, Instance = Self::Instance, Run = Self::Run>;

    /// For a draft that is source code: what runs it, in place of all that follows.
    fn source_form(_draft: &Draft) -> Option<&'static dyn SourceForm> {
        None
    }

    fn parse(draft: &Draft) -> Result<Self::Input>;
    /// Checks what the form cannot.
    fn prepare(input: Self::Input) -> Result<Self::Instance>;

    /// Refuses an instance whose fault shows only when it is run.
    fn validate(_instance: Self::Instance) -> Result<()> {
        Ok(())
    }

    fn warnings(_instance: &Self::Instance) -> Vec<String> {
        Vec::new()
    }

    /// If the keys are words: those words, in order.
    fn words(_instance: &Self::Instance) -> Words {
        Words::default()
    }

    /// Whether even a run of few steps could take long on this draft, though it is small.
    fn is_costly(_draft: &Draft) -> bool {
        false
    }

    /// A run that halts is no error: it ends early, and its outline says why.
    fn run(instance: Self::Instance, options: RunOptions) -> Result<Self::Run>;
    /// Tells a new run what a real system recorded, for a lab in which that changes what may be said of the run.
    fn note_recorded(_run: &Self::Run, _recorded: &Self::Recorded) {}
    fn steps(run: &Self::Run) -> &Steps<Self::Event>;
    /// Only asked of a run that finished.
    fn output(run: &Self::Run) -> Self::Output;

    /// The output alone, by the quickest way.
    fn solve(instance: Self::Instance, rules: CompiledRules, strategy: &str) -> Result<Self::Output> {
        let run = Self::run(instance, RunOptions { rules, strategy, keep: Keep::OnlyTheEnd })?;
        Self::steps(&run).outline.finished()?;
        Ok(Self::output(&run))
    }

    /// For an output that can be far larger than its input, so that it is refused before it is written.
    fn least_output_bytes(_output: &Self::Output) -> u64 {
        0
    }

    fn snapshot(run: &Self::Run, step: usize) -> Self::Snapshot<'_>;
    fn checks(snapshot: &Self::Snapshot<'_>) -> Vec<Check>;
    fn draw(snapshot: &Self::Snapshot<'_>, view: &Self::View, viewport: Viewport) -> Drawing;

    /// A sentence to follow the step's own, for which the view's annotations are needed.
    fn remark(_snapshot: &Self::Snapshot<'_>, _view: &Self::View) -> Option<String> {
        None
    }

    fn side_tables(_run: &Self::Run, _step: usize, _view: &Self::View, _recorded: &Self::Recorded) -> Vec<SideTable> {
        Vec::new()
    }

    /// The code as it is shown, with `{name}` where a condition goes.
    fn listing(run: &Self::Run) -> Vec<&'static str>;
    /// Never asked about the step at which a run halts.
    fn narrate(run: &Self::Run, step: usize) -> Narration;
    /// The result in words. Only asked of a run that finished.
    fn result(run: &Self::Run) -> Vec<ResultRow>;
    /// The question to ask at a step about the next one, if that is a decision.
    fn quiz(run: &Self::Run, step: usize) -> Option<Quiz>;

    /// Whether the step leaves everything as it was, so that the player may skip it.
    fn is_idle(_run: &Self::Run, _step: usize) -> bool {
        false
    }

    /// Adds the lab's types to `faultline.d.ts`. A lab that adds no form of input is left out of it.
    #[cfg(feature = "typescript")]
    fn declare_types(_types: &mut super::typescript::Declarations) {}
}

/// A form of input that is a program's text. It has steps and a picture of its own around the lab's algorithm.
pub trait SourceForm {
    fn check(&self, draft: &Draft) -> Result<()>;
    fn record(&self, draft: &Draft, options: RunOptions) -> Result<Box<dyn AnyRun>>;
    /// The output, as JSON text of at most `limit` bytes.
    fn solve_to_json(&self, draft: &Draft, rules: CompiledRules, strategy: &str, limit: usize) -> Result<String>;
}

pub struct RunOptions<'a> {
    pub rules: CompiledRules,
    /// One of the lab's strategies, or empty if it has none.
    pub strategy: &'a str,
    pub keep: Keep,
}

pub fn instance_of<L: Lab>(draft: &Draft) -> Result<L::Instance> {
    L::prepare(L::parse(draft)?)
}
