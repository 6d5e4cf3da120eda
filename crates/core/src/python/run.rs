//! A finished run of the user's Python.

use super::driver::PythonDriver;
use super::interpreter::{Program, Transcript, narrate};
use super::reading::CodeReading;
use crate::algorithm::{Algorithm, InstanceOf, Recording, Snapshot, ViewOf};
use crate::code::{CompiledCode, PYTHON};
use crate::draft::typed::from_options;
use crate::host::Runner;
use crate::picture::{Drawing, Viewport};
use crate::run::{Check, DebuggerView, Keep, Narration, Outline, ResultRow, Run, ShownVariable, TraceTable};
use faultline_base::memo::Memo;
use faultline_base::{Draft, Error, Place, Result, ViewOptions, sentence};
use std::rc::Rc;

const MOST_VARIABLES_SHOWN: usize = 40;
/// Of what has been printed, only about so many characters at the end are shown.
const OUTPUT_SHOWN: usize = 4_000;

pub struct PythonRun<D: PythonDriver> {
    pub driver: D,
    pub transcript: Transcript,
    /// The checks as they stand at the end of the run.
    pub checks: Vec<Check>,
    code: CompiledCode,
    /// The last so many of those checks are only there because they are broken.
    misreports: usize,
    warnings: Vec<String>,
    reading: Option<CodeReading>,
    view: Memo<ViewOptions, ViewOf<D::Algorithm>>,
}

/// Loads the code. Fails if it cannot be run at all, as on a syntax error.
pub async fn load_any<D: PythonDriver>(code: &CompiledCode, runner: &Runner) -> Result<Rc<Program>> {
    let wanted: Vec<_> = D::SIGNATURES.iter().map(|wanted| (wanted.name, wanted.parameters)).collect();
    runner.programs.load(&runner.host, code.python.as_deref().unwrap_or_default(), &wanted, D::EXAMINER).await
}

/// Loads the code, and also fails if it has none of the lab's functions.
pub async fn load<D: PythonDriver>(code: &CompiledCode, runner: &Runner) -> Result<Rc<Program>> {
    let program = load_any::<D>(code, runner).await?;
    let Some(mut message) = D::nothing_found(&program) else { return Ok(program) };
    for misfit in program.misfits() {
        message += &format!("; its {misfit}");
    }
    Err(Error::invalid(message).at(Place::field(PYTHON)))
}

impl<D: PythonDriver> PythonRun<D> {
    pub async fn new(input: &Draft, code: CompiledCode, keep: Keep, runner: &Runner) -> Result<Self> {
        let instance = D::Algorithm::prepare(input)?;
        let mut run = Self::of(instance, load::<D>(&code, runner).await?, code, keep).await?;
        run.warnings.extend(run.transcript.program.notes());
        run.reading = D::reading(&run.transcript.program, input).filter(|_| run.transcript.records());
        run.transcript.refusal.take().map_or(Ok(run), Err)
    }

    pub async fn of(
        instance: InstanceOf<D::Algorithm>,
        program: Rc<Program>,
        code: CompiledCode,
        keep: Keep,
    ) -> Result<Self> {
        D::check(&instance, &|name| program.defines(name))?;
        let warnings = D::Algorithm::warnings(&instance);
        let mut transcript = Transcript::new(program, keep);
        let (driver, ended) = D::drive(instance, &mut transcript).await;
        transcript.finish(ended);
        let mut checks = driver.snapshot(&transcript, transcript.last()).checks();
        let mut misreports = 0;
        if transcript.outline.halt.is_some() {
            checks = undecided(&checks, "the run did not finish");
        } else if let Some(check) = driver.misreport() {
            checks.push(check);
            misreports = 1;
        }
        Ok(Self { driver, transcript, checks, misreports, code, warnings, reading: None, view: Memo::default() })
    }

    fn verdict(&self) -> String {
        let about = D::Algorithm::ABOUT;
        match self.checks.iter().find(|check| check.is_broken()) {
            Some(Check { name, detail, .. }) => {
                format!("That breaks the check “{}”: {detail}.", about.shown_name(name))
            }
            None => "Every check holds.".into(),
        }
    }

    fn output_up_to(&self, step: usize) -> String {
        let (mut parts, mut bytes) = (Vec::new(), 0);
        for part in (0..=step).rev().map(|step| self.transcript.output_at(step)).filter(|part| !part.is_empty()) {
            if bytes >= OUTPUT_SHOWN {
                break;
            }
            parts.push(&part[part.char_indices().nth_back(OUTPUT_SHOWN).map_or(0, |(at, _)| at)..]);
            bytes += part.len();
        }
        parts.into_iter().rev().collect()
    }
}

/// Marks every check as open. In the middle of a call, right code may well hold an element in a variable, or have it
/// twice.
fn undecided(checks: &[Check], why: &str) -> Vec<Check> {
    let open = |check: &Check| Check { name: check.name.clone(), ..Check::judge("", None, Some(why.into())) };
    checks.iter().map(open).collect()
}

impl<D: PythonDriver> Run for PythonRun<D> {
    fn outline(&self) -> &Outline {
        &self.transcript.outline
    }

    fn code(&self) -> &CompiledCode {
        &self.code
    }

    fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn listing(&self) -> Vec<&str> {
        self.transcript.program.lines.iter().map(String::as_str).collect()
    }

    fn narrate(&self, step: usize) -> Narration {
        let Outline { last, halt, .. } = self.outline();
        let sentence = match halt {
            Some(halt) if step == *last => halt.sentence(),
            None if step == *last => sentence!("{} {}", narrate(&self.transcript, step, true), self.verdict()),
            _ => narrate(&self.transcript, step, false),
        };
        Narration {
            truth: self.transcript.truth_at(step),
            output: self.transcript.output_at(step).into(),
            ..Narration::new(self.transcript.line_at(step), sentence)
        }
    }

    fn checks(&self, step: usize) -> Vec<Check> {
        if step >= self.outline().last {
            self.checks.clone()
        } else {
            undecided(&self.checks[..self.checks.len() - self.misreports], "checked at the last step")
        }
    }

    fn result(&self) -> Vec<ResultRow> {
        self.driver.recording().result()
    }

    fn draw(&self, step: usize, view: &ViewOptions, viewport: Viewport) -> Drawing {
        let view = self.view.get(view, || from_options(view));
        self.driver.snapshot(&self.transcript, step).draw(&view, viewport)
    }

    fn trace_table(&self) -> Result<TraceTable> {
        self.driver.snapshot(&self.transcript, 0).trace_table()
    }

    fn is_idle(&self, step: usize) -> bool {
        self.transcript.is_idle(step)
    }

    fn code_reading(&self) -> Option<CodeReading> {
        self.reading.clone()
    }

    fn debugger(&self, step: usize) -> Option<DebuggerView> {
        let Outline { last, halt, .. } = self.outline();
        // Arguments that never change are of least interest, so they come last.
        let (changing, given): (Vec<_>, Vec<_>) =
            self.transcript.variables_at(step).partition(|(variable, _)| self.transcript.is_ever_set(variable));
        let in_view = [changing, given].concat();
        let variables = in_view.into_iter().take(MOST_VARIABLES_SHOWN).map(|(variable, write)| ShownVariable {
            name: variable.name.clone(),
            value: write.shown.clone().unwrap_or_default(),
            is_new: write.step == step && step > 0,
        });
        Some(DebuggerView {
            variables: variables.collect(),
            output: self.output_up_to(step),
            failure: halt.as_ref().map(|halt| (self.transcript.line_at(*last), halt.sentence().into_plain())),
        })
    }
}
