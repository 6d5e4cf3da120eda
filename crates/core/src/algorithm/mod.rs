//! A lab's own algorithm, with its types. [`PlainForm`] turns it into an input form. The data flows like this:
//!
//! ```text
//! Draft --prepare--> Instance --run--> Recording --snapshot--> Snapshot --> checks, picture
//! ```

mod form;

pub(crate) use form::check;
pub use form::{PlainForm, solve_input, trace_input};

use crate::code::Words;
use crate::lab::About;
use crate::picture::{Drawing, Viewport};
use crate::run::{Check, Narration, Quiz, ResultRow, RunOptions, SideTable, Steps, TraceTable, no_trace_table};
use faultline_base::{Draft, Result, Sentence};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The algorithm that a lab teaches, on the lab's plain input.
pub trait Algorithm: 'static {
    const ABOUT: &'static About;

    /// An input that is known to be valid, in the form that the algorithm works on.
    type Instance;
    type Recording: Recording;
    /// The result as the API gives it.
    type Output: Serialize;

    /// Checks a draft, first cell by cell and then as a whole.
    fn prepare(draft: &Draft) -> Result<Self::Instance>;

    /// A run that halts is no error: it ends early, and its outline says why.
    fn run(instance: Self::Instance, options: RunOptions) -> Result<Self::Recording>;

    /// Gives the output of a run. This is only asked of a run that finished.
    fn output(recording: &Self::Recording) -> Self::Output;

    /// Gives the output alone. A lab overrides this if it knows a quicker way than running every step.
    fn solve(instance: Self::Instance, options: RunOptions) -> Result<Self::Output> {
        let recording = Self::run(instance, options)?;
        recording.steps().outline.finished()?;
        Ok(Self::output(&recording))
    }

    /// Refuses an instance whose fault shows only when it is run.
    fn validate(_instance: Self::Instance) -> Result<()> {
        Ok(())
    }

    fn warnings(_instance: &Self::Instance) -> Vec<String> {
        Vec::new()
    }

    /// If the input's keys are words, gives those words in order, so that a condition can be shown with them.
    fn words(_instance: &Self::Instance) -> Words {
        Words::default()
    }

    /// See `InputForm::is_costly`.
    fn is_costly(_draft: &Draft) -> bool {
        false
    }

    /// Gives a lower bound on the size of the output's JSON, so that a huge one is refused before it is written.
    fn least_output_bytes(_output: &Self::Output) -> u64 {
        0
    }
}

/// All that one run of an algorithm leaves behind.
pub trait Recording {
    /// What the algorithm does in one step.
    type Event: Copy + PartialEq;
    /// The options of the picture.
    type View: DeserializeOwned + Default;
    /// What a real system did with the same input.
    type Recorded: DeserializeOwned + Default;
    type Snapshot<'a>: Snapshot<View = Self::View>
    where
        Self: 'a;

    fn steps(&self) -> &Steps<Self::Event>;

    fn snapshot(&self, step: usize) -> Self::Snapshot<'_>;

    /// Gives the code as it is shown, with `{name}` where a condition goes.
    fn listing(&self) -> Vec<&'static str>;

    /// Says what happens in a step. This is never asked about the step at which a run halts.
    fn narrate(&self, step: usize) -> Narration;

    /// Is given what is said of the step at which a run halts, and may correct its line and its row.
    fn locate_halt(&self, narration: Narration) -> Narration {
        narration
    }

    /// Gives the result in words. This is only asked of a run that finished.
    fn result(&self) -> Vec<ResultRow>;

    /// If the next step is a decision, gives the question to ask about it.
    fn quiz(&self, step: usize) -> Option<Quiz>;

    /// Tells whether the step leaves everything as it was, so that the player may skip it.
    fn is_idle(&self, _step: usize) -> bool {
        false
    }

    fn side_tables(&self, _step: usize, _view: &Self::View, _recorded: &Self::Recorded) -> Vec<SideTable> {
        Vec::new()
    }
}

/// The state at one step, with what to highlight. It shows no event and no condition, so the user's Python can make
/// one too, and is then drawn and judged in the same way.
pub trait Snapshot {
    type View;

    fn checks(&self) -> Vec<Check>;

    fn draw(&self, view: &Self::View, viewport: Viewport) -> Drawing;

    /// Gives a sentence to follow the step's own, for which the view's annotations are needed.
    fn remark(&self, _view: &Self::View) -> Option<Sentence> {
        None
    }

    /// Gives the table of the whole run that this snapshot is from.
    fn trace_table(&self) -> Result<TraceTable> {
        Err(no_trace_table())
    }
}

pub type InstanceOf<A> = <A as Algorithm>::Instance;
pub type RecordingOf<A> = <A as Algorithm>::Recording;
pub type SnapshotOf<'a, A> = <RecordingOf<A> as Recording>::Snapshot<'a>;
pub type ViewOf<A> = <RecordingOf<A> as Recording>::View;
