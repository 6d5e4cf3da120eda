//! Hides an algorithm's types behind `InputForm` and `Run`, so that the page can hold a run of any lab.

use super::{Algorithm, Recording, Snapshot};
use crate::code::{Code, CompiledCode};
use crate::draft::typed::from_options;
use crate::host::Runner;
use crate::lab::InputForm;
use crate::picture::{Drawing, Viewport};
use crate::run::trace::Trace;
use crate::run::{
    Check, Keep, Narration, Outline, Quiz, ResultRow, Run, RunOptions, SideTable, TraceTable, narrate_halt,
};
use async_trait::async_trait;
use faultline_base::memo::Memo;
use faultline_base::output::{json_within, too_much_output};
use faultline_base::{Draft, Result, Sentence, ViewOptions};
use serde::Serialize;
use std::any::Any;
use std::cell::OnceCell;
use std::marker::PhantomData;
use std::ops::Range;
use std::rc::Rc;

/// The form that runs a lab's own algorithm on its plain input. It never waits.
pub struct PlainForm<A>(PhantomData<fn() -> A>);

impl<A: Algorithm> PlainForm<A> {
    /// This is what `Lab::form` returns for the plain input. It refuses Python, which is a form of its own.
    pub fn under(code: &CompiledCode) -> Result<&'static dyn InputForm> {
        code.refuse_python()?;
        Ok(&Self(PhantomData))
    }
}

#[async_trait(?Send)]
impl<A: Algorithm> InputForm for PlainForm<A> {
    async fn check(&self, input: &Draft, _runner: &Runner) -> Result<Vec<String>> {
        check::<A>(input)
    }

    async fn run(&self, input: &Draft, options: RunOptions<'_>, _runner: &Runner) -> Result<Box<dyn Run>> {
        record::<A>(input, options)
    }

    async fn solve(&self, input: &Draft, options: RunOptions<'_>, limit: usize, _runner: &Runner) -> Result<String> {
        let output = A::solve(A::prepare(input)?, options)?;
        if A::least_output_bytes(&output) > limit as u64 {
            return Err(too_much_output(limit));
        }
        json_within(&output, limit)
    }

    fn is_costly(&self, input: &Draft) -> bool {
        A::is_costly(input)
    }
}

pub(crate) fn check<A: Algorithm>(input: &Draft) -> Result<Vec<String>> {
    let instance = A::prepare(input)?;
    let warnings = A::warnings(&instance);
    A::validate(instance)?;
    Ok(warnings)
}

fn record<A: Algorithm>(input: &Draft, options: RunOptions) -> Result<Box<dyn Run>> {
    let instance = A::prepare(input)?;
    Ok(Box::new(PlainRun {
        warnings: A::warnings(&instance),
        code: CompiledCode { words: A::words(&instance), ..options.code.clone() },
        recorded: from_options(options.recorded),
        recording: A::run(instance, options)?,
        final_checks: OnceCell::new(),
        view: Memo::default(),
    }))
}

/// Solves a typed input. It goes the way of any other, through its draft, so that it meets the same limits and gets the
/// same errors.
pub fn solve_input<A: Algorithm>(input: &impl Serialize, code: &Code) -> Result<A::Output> {
    let draft = Draft::of(input);
    let options = RunOptions::new(compile::<A>(code, &draft)?, Keep::OnlyTheEnd);
    A::solve(A::prepare(&draft)?, RunOptions { strategy: A::ABOUT.default_strategy(), ..options })
}

/// Traces a typed input, which goes through its draft as in [`solve_input`].
pub fn trace_input<A: Algorithm>(
    input: &impl Serialize,
    code: &Code,
    strategy: &str,
    steps: Range<usize>,
) -> Result<Trace> {
    let draft = Draft::of(input);
    let options = RunOptions::new(compile::<A>(code, &draft)?, Keep::UpTo(steps.end));
    Trace::of(&*record::<A>(&draft, RunOptions { strategy, ..options })?, steps)
}

fn compile<A: Algorithm>(code: &Code, input: &Draft) -> Result<CompiledCode> {
    let code = A::ABOUT.code_template_for(input)?.compile(code)?;
    code.refuse_python()?;
    Ok(code)
}

struct PlainRun<R: Recording> {
    recording: R,
    code: CompiledCode,
    warnings: Vec<String>,
    recorded: R::Recorded,
    final_checks: OnceCell<Vec<Check>>,
    /// The typed view is remembered, because a view can be large and seldom changes between steps.
    view: Memo<ViewOptions, R::View>,
}

impl<R: Recording> PlainRun<R> {
    fn view(&self, view: &ViewOptions) -> Rc<R::View> {
        self.view.get(view, || from_options(view))
    }
}

impl<R: Recording + 'static> Run for PlainRun<R> {
    fn outline(&self) -> &Outline {
        &self.recording.steps().outline
    }

    fn code(&self) -> &CompiledCode {
        &self.code
    }

    fn listing(&self) -> Vec<&'static str> {
        self.recording.listing()
    }

    fn narrate(&self, step: usize) -> Narration {
        match narrate_halt(self, step) {
            Some(narration) => self.recording.locate_halt(narration),
            None => self.recording.narrate(step),
        }
    }

    fn checks(&self, step: usize) -> Vec<Check> {
        let judge = || self.recording.snapshot(step).checks();
        if step >= self.outline().last { self.final_checks.get_or_init(judge).clone() } else { judge() }
    }

    fn result(&self) -> Vec<ResultRow> {
        self.recording.result()
    }

    fn draw(&self, step: usize, view: &ViewOptions, viewport: Viewport) -> Drawing {
        self.recording.snapshot(step).draw(&self.view(view), viewport)
    }

    fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn remark(&self, step: usize, view: &ViewOptions) -> Option<Sentence> {
        self.recording.snapshot(step).remark(&self.view(view))
    }

    fn side_tables(&self, step: usize, view: &ViewOptions) -> Vec<SideTable> {
        self.recording.side_tables(step, &self.view(view), &self.recorded)
    }

    fn trace_table(&self) -> Result<TraceTable> {
        self.recording.snapshot(0).trace_table()
    }

    fn quiz(&self, step: usize) -> Option<Quiz> {
        self.recording.quiz(step)
    }

    fn is_idle(&self, step: usize) -> bool {
        self.recording.is_idle(step)
    }

    fn first_difference(&self, other: &dyn Run) -> Option<usize> {
        let other: &Self = (other as &dyn Any).downcast_ref()?;
        self.recording.steps().first_difference(other.recording.steps())
    }
}
