//! A program's own run, as the stage and the API use any run. The interpreter keeps the steps, and is asked for each.

use super::harm::{fault_in_words, fault_name, harmless, preventing};
use super::interpreter::{INSTRUCTIONS_AT_ONCE, Interpreter};
use super::picture::Situation;
use crate::program::run::narration::heading;
use crate::program::run::recorded::ProgramRun;
use crate::view::{BORROWS, RUN};
use faultline_base::number::grouped;
use faultline_base::sentence::strong;
use faultline_base::{Button, Edit, Error, ErrorCode, Halt, Result, Sentence, Value, ViewOptions, sentence};
use faultline_core::code::CompiledCode;
use faultline_core::host::Progress;
use faultline_core::picture::{Drawing, Viewport};
use faultline_core::run::recorder::Phase;
use faultline_core::run::{Check, DebuggerView, Execution, Narration, Outline, ResultRow, Run, SourceNotes, Start};
use faultline_interpreter::ending::{Ending, Fault};
use faultline_interpreter::limits::Limit;
use faultline_interpreter::requests::{RunSummary, StepReport};
use std::cell::{Cell, RefCell};

const ONLY_LIVING_MEMORY: &str = "Only memory that is alive is used";

/// After its first instructions, a run reports its progress each time that it has done so many more.
const INSTRUCTIONS_TO_A_REPORT: usize = 5_000_000;

/// Only a run of at most so many steps is looked through, to see whether its picture can be enlarged.
const MOST_STEPS_TO_ENLARGE: usize = 24;

pub struct ExecutionRun {
    /// The borrow checker's run, which has the errors.
    check: ProgramRun,
    interpreter: Interpreter,
    ending: Ending,
    outline: Outline,
    starts: (Vec<Start>, usize),
    /// The report that was last asked for, with its step. One frame needs it several times.
    latest_report: RefCell<Option<(usize, StepReport)>>,
    /// The viewport that was last drawn for, and the room that was chosen in it.
    latest_room: Cell<Option<(Viewport, Viewport)>>,
}

impl ExecutionRun {
    pub fn new(check: ProgramRun, interpreter: Interpreter, wanted: Execution, progress: &Progress) -> Result<Self> {
        let starts = interpreter.starts()?;
        // While a test is being renamed, the run falls back on the first thing that there is to run.
        let is_wanted = |start: &Start| match (start, wanted.test) {
            (Start::Test(name), Some(test)) => name == test || name.ends_with(&format!("::{test}")),
            _ => false,
        };
        let chosen = starts.iter().position(is_wanted).unwrap_or(0);
        let interpreter = interpreter.starting_from(&starts[chosen]);
        let (ending, summary) = run_to_the_end(&interpreter, progress).map_err(with_a_way_back)?;
        let phases =
            summary.milestones.iter().map(|&(line, start)| Phase { start, name: "line", number: line }).collect();
        let halt = match &ending {
            Ending::Fault(fault) => {
                Some(Halt::new(ErrorCode::Fault, fault_in_words(fault).into_plain().trim_end_matches('.')))
            }
            Ending::TooLong(limit) => Some(Halt::new(ErrorCode::TooLarge, past(*limit))),
            Ending::Finished | Ending::Panic(_) => None,
        };
        let outline = Outline { last: summary.last_step as usize, phases, halt, ..Outline::default() };
        Ok(Self {
            check,
            interpreter,
            ending,
            outline,
            starts: (starts, chosen),
            latest_report: RefCell::default(),
            latest_room: Cell::default(),
        })
    }

    fn report(&self, step: usize) -> StepReport {
        let mut latest = self.latest_report.borrow_mut();
        latest.take_if(|(known, _)| *known != step);
        let failure = |error: Error| StepReport {
            line: 1,
            sentence: sentence!("This step cannot be shown: {error}."),
            ..StepReport::default()
        };
        latest.get_or_insert_with(|| (step, self.interpreter.report(step).unwrap_or_else(failure))).1.clone()
    }

    /// Returns the room that all steps are drawn in, so that the picture keeps one scale throughout the run.
    fn room(&self, viewport: Viewport) -> Viewport {
        match self.latest_room.get() {
            _ if self.outline.last > MOST_STEPS_TO_ENLARGE || !viewport.is_beside_the_program => viewport,
            Some((given, room)) if given == viewport => room,
            _ => {
                let room = self.interpreter.room(self.outline.last, viewport).unwrap_or(viewport);
                self.latest_room.set(Some((viewport, room)));
                room
            }
        }
    }

    fn fault_at(&self, step: usize) -> Option<&Fault> {
        match &self.ending {
            Ending::Fault(fault) if step == self.outline.last => Some(fault),
            _ => None,
        }
    }

    /// Returns the line of a step, and whether the program goes wrong there.
    fn line_at(&self, step: usize) -> (usize, bool) {
        let report = self.report(step);
        let line = self.fault_at(step).map_or(report.line, |fault| fault.line) as usize;
        (line.clamp(1, self.check.solved().facts.lines.len()), report.has_panicked || self.fault_at(step).is_some())
    }

    /// Names the error that rustc gives for what this line does, if there is one.
    fn error_on(&self, line: usize) -> Option<String> {
        let mut errors = self.check.solved().facts.problems.iter().map(|problem| &problem.diagnostic);
        errors.find(|error| error.span.line() as usize == line && error.conflict.line as usize == line).map(heading)
    }

    /// Words the last step, with what the borrow checker has to say of how the run has ended.
    fn conclusion(&self, told: Sentence) -> Sentence {
        let solved = self.check.solved();
        match (&self.ending, solved.facts.problems.first()) {
            (Ending::Fault(fault), _) => {
                let (access, name) = (fault_in_words(fault), fault_name(fault));
                match preventing(&solved.facts.problems, fault)
                    .map(|problem| (solved.is_reported(problem), strong(heading(&problem.diagnostic))))
                {
                    Some((true, error)) => {
                        sentence!("{access} This is {name}. To prevent it, rustc refuses the program with {error}.")
                    }
                    Some((false, error)) => sentence!(
                        "{access} This is {name}, which the wrong checker has let through. The correct one gives {error}."
                    ),
                    None => sentence!("{access} This is {name}."),
                }
            }
            (Ending::TooLong(limit), _) => {
                sentence!("The run is stopped here, because {}. Its earlier steps can still be seen.", past(*limit))
            }
            (Ending::Finished, Some(problem)) if !problem.diagnostic.is_cautious => {
                sentence!(
                    "The program ends, though rustc refuses it with {}. {}",
                    strong(heading(&problem.diagnostic)),
                    harmless(&problem.diagnostic)
                )
            }
            (Ending::Finished, Some(problem)) => sentence!("{told} {}", harmless(&problem.diagnostic)),
            (Ending::Finished, None) | (Ending::Panic(_), _) => told,
        }
    }
}

fn run_to_the_end(interpreter: &Interpreter, progress: &Progress) -> Result<(Ending, RunSummary)> {
    let mut summary = interpreter.run(INSTRUCTIONS_AT_ONCE)?;
    let mut reported = 0;
    loop {
        if let Some(ending) = summary.ending.take() {
            return Ok((ending, summary));
        } else if !progress.advance((summary.last_step - reported) as usize) {
            return Err(Error::too_large("the run was cancelled").of_the_host());
        }
        reported = summary.last_step;
        summary = interpreter.run(summary.instructions + INSTRUCTIONS_TO_A_REPORT)?;
    }
}

/// A program that cannot be run can still be checked.
fn with_a_way_back(error: Error) -> Error {
    let back = vec![Edit::View(RUN.key.into(), Value::Null), Edit::View(BORROWS.key.into(), 1.0.into())];
    error.with_remedy(Button::new("Show its borrows", Edit::All(back)))
}

fn past(limit: Limit) -> String {
    let most = grouped(limit.most() as u64);
    match limit {
        Limit::Steps => format!("it has taken {most} steps, and may never end"),
        Limit::Instructions => format!("it has carried out {most} instructions, and may never end"),
        Limit::Frames => format!("{most} calls are under way at once, so its recursion may never end"),
        Limit::AllFrames => format!("{most} calls are under way at once within the standard library"),
        Limit::Cells => format!("it needs memory for more than {most} numbers, pointers and bytes of text"),
        Limit::Output => format!("it has printed {most} bytes"),
        Limit::Instances => format!("it uses its generic functions with {most} different types"),
    }
}

impl Run for ExecutionRun {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn code(&self) -> &CompiledCode {
        self.check.code()
    }

    fn listing(&self) -> Vec<&str> {
        self.check.solved().facts.lines.iter().map(String::as_str).collect()
    }

    /// The listing is the user's program, whose braces stand for no condition.
    fn filled_line(&self, line: usize) -> String {
        self.check.solved().facts.lines[line - 1].clone()
    }

    fn narrate(&self, step: usize) -> Narration {
        let StepReport { sentence, printed, .. } = self.report(step);
        let sentence = match self.error_on(self.line_at(step).0) {
            _ if step == self.outline.last => self.conclusion(sentence),
            Some(error) => sentence!("{sentence} This line gets {} from rustc.", strong(error)),
            None => sentence,
        };
        Narration { output: printed, ..Narration::new(self.line_at(step).0, sentence) }
    }

    fn checks(&self, step: usize) -> Vec<Check> {
        let breach = self.fault_at(step).map(|fault| fault_in_words(fault).into_plain());
        vec![Check::judge(ONLY_LIVING_MEMORY, breach, None)]
    }

    fn result(&self) -> Vec<ResultRow> {
        self.check.result()
    }

    fn draw(&self, step: usize, _view: &ViewOptions, viewport: Viewport) -> Drawing {
        let (line, is_failing) = self.line_at(step);
        let situation = Situation {
            line,
            is_failing,
            console: self.report(step).console,
            harmed_block: self.fault_at(self.outline.last).and_then(|fault| fault.block),
            faulted_variable: self.fault_at(step).and_then(|fault| fault.variable.clone()),
        };
        // If the interpreter fails here, the sentence of the step says so.
        self.interpreter.draw(step, situation, self.room(viewport)).unwrap_or_else(|_| Drawing::new(viewport, &[]))
    }

    fn is_idle(&self, _step: usize) -> bool {
        false
    }

    fn source_notes(&self) -> Option<SourceNotes> {
        Some(SourceNotes { starts: Some(self.starts.clone()), ..self.check.source_notes()? })
    }

    fn debugger(&self, step: usize) -> Option<DebuggerView> {
        let (line, is_failing) = self.line_at(step);
        let failure = is_failing.then(|| (line, self.narrate(step).sentence.into_plain()));
        Some(DebuggerView { variables: Vec::new(), output: self.report(step).console, failure })
    }
}
