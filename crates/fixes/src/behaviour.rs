//! What a program does when it is run, as far as a short run can tell.

use faultline_interpreter::ending::Ending;
use faultline_interpreter::library;
use faultline_interpreter::recording::Recording;
use faultline_rust::edition::Edition;
use faultline_rust::runnable::{RunnableProgram, starts_of};

const MOST_INSTRUCTIONS: usize = 1_000_000;
/// Besides `main`, so many of the tests are run.
const MOST_TESTS: usize = 4;

/// The run of `main` and of each test. It is None where that cannot be run.
pub struct Behaviour(Vec<Option<Outcome>>);

struct Outcome {
    /// This is None if the run takes too long.
    ending: Option<Ending>,
    printed: String,
}

/// How a fixed program behaves, beside the program that it was made from. The worse cases come last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Comparison {
    /// No run has shown a difference.
    Same,
    Changed,
    /// It panics or never ends, where the original ended well.
    Broken,
}

impl Behaviour {
    pub fn of(program: &str, edition: Edition) -> Self {
        let tests = starts_of(program, edition).1;
        let starts = [None].into_iter().chain(tests.iter().take(MOST_TESTS).map(|name| Some(name.as_str())));
        Self(starts.map(|test| outcome(program, edition, test)).collect())
    }

    pub fn compared_with(&self, fixed: &Self) -> Comparison {
        let pairs = self.0.iter().zip(&fixed.0).filter_map(|(before, after)| before.as_ref().zip(after.as_ref()));
        pairs.map(|(before, after)| compare(before, after)).max().unwrap_or(Comparison::Same)
    }
}

fn outcome(program: &str, edition: Edition, test: Option<&str>) -> Option<Outcome> {
    let mut recording =
        Recording::new(RunnableProgram::new(program, edition, test, library()).ok()?).without_checkpoints();
    let ending = recording.run(MOST_INSTRUCTIONS).ok()?.filter(|ending| !matches!(ending, Ending::TooLong(_)));
    Some(Outcome { ending, printed: recording.stdout().into() })
}

fn compare(before: &Outcome, after: &Outcome) -> Comparison {
    let is_the_same = match (&before.ending, &after.ending) {
        (Some(Ending::Finished), Some(Ending::Finished)) | (Some(Ending::Panic(_)), Some(Ending::Panic(_))) => {
            after.printed == before.printed
        }
        (Some(Ending::Finished), _) => return Comparison::Broken,
        (Some(Ending::Fault(_)), Some(Ending::Panic(_))) => false,
        // One of the runs was cut short, so only the start of what they print can be compared.
        (None, _) | (_, None) => {
            after.printed.starts_with(&before.printed) || before.printed.starts_with(&after.printed)
        }
        _ => after.printed.starts_with(&before.printed),
    };
    if is_the_same { Comparison::Same } else { Comparison::Changed }
}
