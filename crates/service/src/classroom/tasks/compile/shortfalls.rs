//! The ways in which a program that compiles can still fail to answer “Make it compile”.

use super::expectations::{Expectations, KeptLine, tidied};
use super::kept_lines::quoted;
use crate::classroom::tasks::grade::Grade;
use faultline_base::words::clipped;
use faultline_core::lab::programs::{AttemptEnd, CodePlace, Compiled, Trial};

/// Finds the first line of the `given` program that had to stay, and is gone or no longer runs.
pub fn lost_line(expected: &Expectations, given: &str, answer: &Compiled, trial: &Trial) -> Option<Grade> {
    let mut taken: Vec<CodePlace> = Vec::new();
    for (KeptLine { number, must_run, function }, places) in expected.kept.iter().zip(&trial.places) {
        let is_in_its_function = |place: &CodePlace| {
            let there = answer.functions.get(place.line - 1).cloned().flatten();
            function.is_none() || there == *function
        };
        // A program with an error has not been run for its marks.
        let counts = |place: &&CodePlace| match must_run {
            true => place.has_run || !answer.errors.is_empty(),
            false => place.has_run || is_in_its_function(place),
        };
        let mut free = places.iter().filter(|place| !taken.contains(place)).peekable();
        let is_there = free.peek().is_some();
        // A line that need not run leaves the place that does to an equal line.
        match free.filter(counts).min_by_key(|place| place.has_run) {
            Some(place) => taken.push(*place),
            None if is_there => {
                let remark =
                    format!("This line had to stay as code that runs, but it never does: {}", quoted(given, *number));
                return Some(Grade::wrong("keeping a line from running", remark));
            }
            None => {
                let remark = format!("This line had to stay, as code that runs: {}", quoted(given, *number));
                return Some(Grade::wrong("changing a line that had to stay", remark));
            }
        }
    }
    None
}

fn how_it_ends(end: &AttemptEnd) -> String {
    match end {
        AttemptEnd::Finished => "should panic, and does not".into(),
        AttemptEnd::Panicked(message) => format!("panics: {}", clipped(&message.replace('\n', " "), 150)),
        AttemptEnd::Harmed(_) => "uses memory that is gone".into(),
        AttemptEnd::TooLong => "runs too long".into(),
        AttemptEnd::CannotBeRun(cause) => format!("cannot be run here: {cause}"),
    }
}

pub fn failed_run(expected: &Expectations, trial: &Trial) -> Option<Grade> {
    for name in &expected.tests {
        let Some(test) = trial.tests.iter().find(|test| test.name == *name) else {
            return Some(Grade::wrong("taking a test out", format!("The test “{name}” had to stay.")));
        };
        if !test.passes() && (expected.can_be_tested || test.end.is_natural()) {
            return Some(Grade::wrong(
                "failing a test",
                format!("It compiles, but the test “{name}” {}.", how_it_ends(&test.end)),
            ));
        }
    }
    match &trial.main {
        _ if !expected.must_run => None,
        None => Some(Grade::wrong("taking main out", "It compiles, but it has no main any more.")),
        Some(main) if main.end == AttemptEnd::Finished || (expected.may_panic && main.end.is_natural()) => None,
        Some(main) => Some(Grade::wrong(
            "a program that does not finish",
            format!("It compiles, but it {}.", how_it_ends(&main.end)),
        )),
    }
}

pub fn wrong_output(expected: &Expectations, trial: &Trial) -> Option<Grade> {
    let (printed, first) = (tidied(&trial.main.as_ref()?.printed), expected.outputs.first()?);
    if expected.outputs.contains(&printed) {
        return None;
    }
    let place = printed.lines().zip(first.lines()).take_while(|(one, other)| one == other).count();
    let line_of =
        |text: &str| text.lines().nth(place).map_or("nothing".into(), |line| format!("“{}”", clipped(line, 80)));
    let remark = format!(
        "It compiles, but on line {} of its output it prints {} in place of {}.",
        place + 1,
        line_of(&printed),
        line_of(first)
    );
    Some(Grade::wrong("changing what the program prints", remark))
}
