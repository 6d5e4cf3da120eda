//! Writes a failing input as a few lines of Python, which the user can paste under their own code and run.

use super::judge::Trial;
use super::screening::{Mistake, Script};
use crate::plain::HeapAlgorithm;
use crate::python::job::Job;
use crate::python::requests::{Outcome, to_record};
use faultline_base::number::number;
use faultline_base::words::clipped;
use faultline_base::{Draft, Result};
use faultline_core::algorithm::Algorithm;
use faultline_core::python::interpreter::{PythonReply, printable};

/// The adapter keeps each result in this variable.
const KEPT: &str = "result = ";
/// So many calls in a row that differ only in their number are written as a loop.
const LOOP_FROM: usize = 3;
const LONGEST_LINE: usize = 50_000;
const LONGEST_REMARK: usize = 120;

/// Returns None if the failure cannot be shown in this way, as when it stops the interpreter.
pub async fn of(trial: &Trial<'_>, input: &Draft) -> Result<Option<String>> {
    let Some(script) = Script::new(trial.plan, HeapAlgorithm::prepare(input)?) else { return Ok(None) };
    let program = trial.program();
    let request = to_record(trial.plan, &script.instance, script.start(), &script.calls, false);
    let answers = program.ask(&request).await?.calls;
    let finished = answers.iter().skip(1).take_while(|answer| answer.failure.is_none());
    let mistake = script.first_mistake(finished.map(|answer| Outcome(answer.result.at(0))));
    let shown = &answers[..mistake.as_ref().map_or(answers.len(), |(position, _)| position + 2)];
    let Some((last, earlier)) = shown.split_last() else { return Ok(None) };

    let mut lines: Vec<String> = earlier.iter().flat_map(|answer| typed(answer, false)).collect();
    let prints_the_result = matches!(mistake, Some((_, Mistake::Result(_) | Mistake::Unsorted(_))));
    lines.extend(typed(last, prints_the_result || script.instance.kinds.sorts));
    let list =
        |keys: &[f64]| clipped(&keys.iter().map(|key| number(*key)).collect::<Vec<_>>().join(", "), LONGEST_REMARK);
    let place = trial.plan.place().unwrap_or("h".into());
    let (printed, remark) = match (mistake, &last.failure) {
        (Some((_, Mistake::Keys(keys))), _) if keys.is_empty() => (Some(place), "It should hold no key.".into()),
        (Some((_, Mistake::Keys(keys))), _) => (Some(place), format!("It should hold {}.", list(&keys))),
        (Some((_, Mistake::Disorder { parent, child })), _) => {
            (Some(place), format!("{} is above {}.", number(parent), number(child)))
        }
        (Some((_, Mistake::Result(key))), _) => (Some("result".into()), format!("It should be {}.", number(key))),
        (Some((_, Mistake::Unsorted(keys))), _) => (Some("result".into()), format!("It should be {}.", list(&keys))),
        (Some((_, Mistake::Peek(key))), _) => {
            (Some(trial.plan.spelt_call(Job::Peek)), format!("It should be {}.", number(key)))
        }
        (None, Some(failure)) => {
            (None, format!("Here {}.", clipped(program.halt(failure).cause.plain(), LONGEST_REMARK)))
        }
        (None, None) => return Ok(None),
    };
    match (printed, lines.last_mut()) {
        (Some(printed), Some(last)) if printed == "result" && last.starts_with(KEPT) => {
            *last = format!("print({})", &last[KEPT.len()..])
        }
        (Some(printed), _) => lines.push(format!("print({printed})")),
        (None, _) => {}
    }
    Ok(Some(format!("{}  # {}\n", with_loops(&lines).join("\n"), remark.replace('\n', " "))))
}

fn typed(answer: &PythonReply, keeps_the_result: bool) -> Vec<String> {
    let lines = answer.typed.iter().filter(|line| !line.starts_with("global ") && *line != "pass");
    let shown = lines.map(|line| line.strip_prefix(KEPT).filter(|_| !keeps_the_result).unwrap_or(line));
    shown.map(|line| printable(line, LONGEST_LINE)).collect()
}

/// Splits a call whose last argument is a whole number, into the text before that number and the number.
fn split_call(line: &str) -> Option<(&str, &str)> {
    let inside = line.strip_suffix(')')?;
    let (before, key) = inside.split_at(inside.rfind(['(', ' '])? + 1);
    key.parse::<i64>().is_ok().then_some((before, key))
}

fn with_loops(lines: &[String]) -> Vec<String> {
    let call = |line: &'_ String| split_call(line).map(|(before, _)| before.to_string());
    let mut shortened = Vec::new();
    for alike in lines.chunk_by(|one, other| call(one).is_some() && call(one) == call(other)) {
        match call(&alike[0]).filter(|_| alike.len() >= LOOP_FROM) {
            Some(before) => {
                let keys: Vec<&str> = alike.iter().filter_map(|line| Some(split_call(line)?.1)).collect();
                shortened.extend([format!("for x in [{}]:", keys.join(", ")), format!("    {before}x)")]);
            }
            None => shortened.extend_from_slice(alike),
        }
    }
    shortened
}
