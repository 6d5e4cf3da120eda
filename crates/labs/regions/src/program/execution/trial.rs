//! Runs a program's `main` and all its tests, and reports what the marking of homework goes by.

use super::same_code::{Isolated, places_of};
use faultline_base::Error;
use faultline_core::lab::programs::{Attempt, AttemptEnd, CodePlace, Harm, TestAttempt, Trial, TrialRequest};
use faultline_interpreter::ending::{Ending, FaultKind};
use faultline_interpreter::requests::{Subject, leave_traces, starts};
use faultline_rust::source::Span;
use faultline_rust::tokens::{Token, tokens_of};

/// Each run is given up after so many instructions, which take a fraction of a second.
const MOST_INSTRUCTIONS: usize = 5_000_000;
const MOST_TESTS: usize = 50;
/// The methods that make a copy of all that a value owns.
const CLONING: [&str; 6] = ["clone", "cloned", "clone_from", "to_owned", "to_vec", "to_string"];

pub fn trial(subject: &Subject, request: &TrialRequest) -> Trial {
    let ((text, tokens), (_, given)) = (tokens_of(&subject.program), tokens_of(&request.given));
    let places: Vec<Vec<Span>> = request.wanted_lines.iter().map(|line| places_of(*line, &given, &tokens)).collect();
    let isolated = Isolated::new(&text, places.iter().flatten().copied());

    let mut lines_run = vec![false; isolated.text.lines().count() + 2];
    let mut attempt = |test: Option<&String>| {
        let subject = Subject { program: isolated.text.clone(), edition: subject.edition, test: test.cloned() };
        match leave_traces(&subject, request.ignores_faults, MOST_INSTRUCTIONS) {
            Ok(traces) => {
                lines_run.iter_mut().zip(traces.lines_run).for_each(|(so_far, now)| *so_far |= now);
                Attempt { end: end_of(traces.ending), printed: traces.stdout }
            }
            Err(error) => Attempt { end: AttemptEnd::CannotBeRun(cause_of(&error)), printed: String::new() },
        }
    };
    let starts = starts(subject);
    let main = starts.has_main.then(|| attempt(None));
    let mut tests = Vec::new();
    for name in starts.tests.iter().take(MOST_TESTS).filter(|name| !has_attribute(&tokens, name, "ignore")) {
        let should_panic = has_attribute(&tokens, name, "should_panic");
        tests.push(TestAttempt { name: name.clone(), end: attempt(Some(name)).end, should_panic });
    }

    let place = |span: &Span| CodePlace {
        line: span.line() as usize,
        column: span.start.column as usize,
        has_run: isolated.lines_of(*span).any(|line| lines_run.get(line) == Some(&true)),
    };
    let places = places.iter().map(|found| found.iter().map(place).collect()).collect();
    Trial { main, tests, places, clones: count_clones(&tokens) }
}

/// The line that an error names is one of the text that was run, which has more lines than the user's.
fn cause_of(error: &Error) -> String {
    let message = error.to_string();
    let without_its_line = message.strip_prefix("line ").and_then(|rest| rest.split_once(": "));
    without_its_line.map_or(&*message, |(_, cause)| cause).into()
}

fn end_of(ending: Option<Ending>) -> AttemptEnd {
    match ending {
        Some(Ending::Finished) => AttemptEnd::Finished,
        Some(Ending::Panic(panic)) => AttemptEnd::Panicked(panic.message),
        Some(Ending::Fault(fault)) => AttemptEnd::Harmed(match fault.kind {
            FaultKind::Freed => Harm::Freed,
            FaultKind::OutOfScope => Harm::OutOfScope,
            FaultKind::Unassigned => Harm::Unassigned,
        }),
        Some(Ending::TooLong(_)) | None => AttemptEnd::TooLong,
    }
}

/// Tells whether this word stands among the attributes of the test with this path.
fn has_attribute(tokens: &[Token], test: &str, word: &str) -> bool {
    let name = test.rsplit("::").next().unwrap_or(test);
    let mut starts = (1..tokens.len()).filter(|&index| tokens[index - 1].text == "fn" && tokens[index].text == name);
    starts.any(|start| {
        let before = tokens[..start].iter().rev().take_while(|token| !["{", "}", ";"].contains(&token.text.as_str()));
        before.into_iter().any(|token| token.text == word)
    })
}

/// Making a `String` of a literal copies nothing that the program owns.
fn count_clones(tokens: &[Token]) -> usize {
    let clones = |three: &&[Token]| CLONING.contains(&three[2].text.as_str()) && !three[0].text.ends_with('"');
    tokens.windows(3).filter(clones).count()
}
