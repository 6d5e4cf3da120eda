//! What the interpreter can be asked. It is in a wasm module of its own, so most answers are given as bytes.

use crate::ending::{Ending, Fault};
use crate::library::library;
use crate::narration::{narrate, still_pointing};
use crate::recording::Recording;
use crate::snapshot::MemorySnapshot;
use crate::snapshot::changes::mark_changes;
use crate::snapshot::gather::snapshot;
use faultline_base::{Error, Result, Sentence, sentence};
use faultline_rust::edition::Edition;
use faultline_rust::runnable::{RunnableProgram, starts_of};
use serde::{Deserialize, Serialize};
use std::cell::RefCell;

/// So many of the latest runs are kept, so that stepping does not start them again.
const KEPT_RECORDINGS: usize = 2;
/// A step is shown with at most so many bytes of the end of the output.
const MOST_OUTPUT_SHOWN: usize = 4_000;

/// What is to be run.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Subject {
    pub program: String,
    pub edition: Edition,
    /// The test to run in place of `main`.
    pub test: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub enum Question {
    /// Asks for the [`Starts`] of the program.
    Starts,
    /// Runs to the end, keeps nothing, and asks for the [`Ending`] and for the standard output.
    Execute,
    /// Runs until the count of instructions has reached this, and asks for a [`RunSummary`].
    Run(usize),
    /// Asks for the [`StepReport`] of a step.
    Report(u32),
}

/// The functions that a run can start from.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Starts {
    pub has_main: bool,
    pub tests: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct RunSummary {
    /// This is None if the run has not ended yet.
    pub ending: Option<Ending>,
    pub last_step: u32,
    pub instructions: usize,
    /// Each line of the outermost function that the run reaches for the first time, with the step at which it does.
    pub milestones: Vec<(u32, u32)>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct StepReport {
    pub line: u32,
    pub sentence: Sentence,
    /// What the step prints, on either stream.
    pub printed: String,
    /// The end of all that has been printed so far.
    pub console: String,
    pub has_panicked: bool,
}

thread_local! {
    /// The latest recording is last.
    static RECORDINGS: RefCell<Vec<(Subject, Recording)>> = RefCell::default();
}

/// Gives the answer as a `Result` in postcard's encoding.
pub fn answer(subject: Subject, question: Question) -> Vec<u8> {
    match question {
        Question::Starts => encoded(Ok(starts(&subject))),
        Question::Execute => encoded(execute(&subject)),
        Question::Run(most_work) => encoded(with_recording(subject, most_work, |recording, ending| RunSummary {
            ending,
            last_step: recording.last_step(),
            instructions: recording.work(),
            milestones: recording.milestones.clone(),
        })),
        Question::Report(step) => {
            encoded(with_recording(subject, usize::MAX, |recording, ending| report(recording, step, ending)))
        }
    }
}

pub fn encoded<T: Serialize>(answer: Result<T>) -> Vec<u8> {
    postcard::to_allocvec(&answer).unwrap_or_default()
}

pub fn starts(Subject { program, edition, .. }: &Subject) -> Starts {
    let (has_main, tests) = starts_of(program, *edition);
    Starts { has_main, tests }
}

fn record(Subject { program, edition, test }: &Subject) -> Result<Recording> {
    Ok(Recording::new(RunnableProgram::new(program, *edition, test.as_deref(), library())?))
}

/// Runs a program to its end, and returns that with its standard output.
pub fn execute(subject: &Subject) -> Result<(Ending, String)> {
    let mut recording = record(subject)?.without_checkpoints();
    let ending = recording.run(usize::MAX)?.ok_or_else(|| Error::invalid("the run has not ended"))?;
    Ok((ending, recording.world.stdout))
}

/// What a run has left behind.
pub struct Traces {
    /// This is None if the run had not ended when it was given up.
    pub ending: Option<Ending>,
    pub stdout: String,
    /// This has an item for each line of the program, by its number.
    pub lines_run: Vec<bool>,
}

/// Runs a program for at most so many instructions, and notes which of its lines it carries out.
pub fn leave_traces(subject: &Subject, ignores_faults: bool, most_work: usize) -> Result<Traces> {
    let mut recording = record(subject)?.without_checkpoints();
    recording.world.lines_run = vec![false; subject.program.lines().count() + 1];
    if ignores_faults {
        recording.ignore_faults();
    }
    let ending = recording.run(most_work)?;
    Ok(Traces { ending, stdout: recording.world.stdout, lines_run: recording.world.lines_run })
}

fn with_recording<T>(
    subject: Subject,
    most_work: usize,
    ask: impl FnOnce(&mut Recording, Option<Ending>) -> T,
) -> Result<T> {
    // They are taken out meanwhile, so that a call which runs out of memory leaves none half changed.
    let mut kept = RECORDINGS.take();
    let known = kept.iter().position(|(known, _)| *known == subject).map(|index| kept.remove(index).1);
    kept.drain(..(kept.len() + 1).saturating_sub(KEPT_RECORDINGS));
    let answer = known.map_or_else(|| record(&subject), Ok).and_then(|mut recording| {
        let ending = recording.run(most_work)?;
        let answer = ask(&mut recording, ending);
        kept.push((subject, recording));
        Ok(answer)
    });
    RECORDINGS.set(kept);
    answer
}

fn report(recording: &mut Recording, step: u32, ending: Option<Ending>) -> StepReport {
    recording.seek(step);
    let Recording { world, cursor, .. } = recording;
    let mut sentence = narrate(world, cursor);
    if let Some(Ending::Fault(Fault { block: Some(block), ended_at_step, .. })) = ending
        && ended_at_step == Some(step)
        && let Some(warning) = still_pointing(&snapshot(&mut world.linker, cursor), block)
    {
        sentence = sentence!("{sentence} {warning}");
    }
    let console = &world.console[..cursor.printed];
    let start =
        (console.len().saturating_sub(MOST_OUTPUT_SHOWN)..).find(|&start| console.is_char_boundary(start)).unwrap_or(0);
    let observed = cursor.observations.clone().unwrap_or_default();
    StepReport {
        line: cursor.last_line,
        sentence,
        printed: console[observed.printed_before.min(console.len())..].into(),
        console: format!("{}{}", if start > 0 { "…" } else { "" }, &console[start..]),
        has_panicked: observed.has_panicked,
    }
}

pub fn memory_at(subject: &Subject, step: u32) -> Result<MemorySnapshot> {
    with_recording(subject.clone(), usize::MAX, |recording, _| memory(recording, step))
}

fn memory(recording: &mut Recording, step: u32) -> MemorySnapshot {
    let mut now = recording.snapshot_at(step);
    let before = step.checked_sub(1).map(|earlier| recording.snapshot_at(earlier)).unwrap_or_default();
    mark_changes(&mut now, &before);
    now
}
