//! Says what a line of the user's code did, from the variables that it changed.

use super::shapes::spelt;
use super::transcript::{TracedStep, Transcript};
use super::variable::TracedVariable;
use faultline_base::sentence::{monospace, strong};
use faultline_base::words::clipped;
use faultline_base::{Sentence, Value, sentence};

const MOST_CHANGES_TOLD: usize = 3;

/// Gives the sentence of a step. `is_last` tells that the run ends well with this step.
pub fn narrate(transcript: &Transcript, step: usize, is_last: bool) -> Sentence {
    let TracedStep { output, note, .. } = &transcript.steps[step];
    let printed = Some(output.trim()).filter(|output| !output.is_empty()).map(|output| {
        let who = if step == 0 { "The rest of the code has printed" } else { "It prints" };
        sentence!("{who} {}.", monospace(clipped(output, 50).replace('\n', " ")))
    });
    let ending = is_last.then(|| "Your function returns here.".into());
    let told = note.clone().or(ending).or_else(|| what_happens(transcript, step));
    let sentences: Vec<Sentence> = told.into_iter().chain(printed).collect();
    if sentences.is_empty() { "This line changes no variable.".into() } else { Sentence::joined(&sentences, " ") }
}

fn what_happens(transcript: &Transcript, step: usize) -> Option<Sentence> {
    let TracedStep { function, is_start_of_a_call, truth, ends_a_loop, changed, line, .. } = &transcript.steps[step];
    let changed = changed.iter().map(|&variable| &transcript.variables[variable]);
    let changed = changed.filter(|variable| variable.function == *function && variable.at(step).is_some());
    let as_sentence = |parts: Vec<Sentence>| Sentence::series(&parts, "and");
    let has_moved = step.checked_sub(1).is_some_and(|before| transcript.steps[before].function != *function);
    if function.is_empty() {
        return Some(sentence!("Line {line} runs. Its variables were not kept, since the run is long."));
    } else if *is_start_of_a_call {
        let given = transcript.variables_at(step).take(MOST_CHANGES_TOLD + 1);
        let given =
            given.map(|(variable, write)| monospace(format!("{} = {}", variable.name, brief(write.shown.as_deref()))));
        let given: Vec<Sentence> = given.collect();
        let is_short = given.iter().map(|shown| shown.plain().len() + 2).sum::<usize>() < 90 && !given.is_empty();
        let with = if is_short { sentence!(" with {}", as_sentence(given)) } else { Sentence::default() };
        return Some(sentence!("Your function {} is called{with}.", monospace(function)));
    }
    let changes: Vec<Sentence> = changed.take(MOST_CHANGES_TOLD).map(|variable| change(variable, step)).collect();
    let word = transcript.program.lines[line - 1].trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next();
    let jump = match word {
        Some("for") if *ends_a_loop => Some("The loop has no more items."),
        Some("break") => Some("The loop ends here."),
        Some("continue") => Some("The loop goes on to its next round."),
        _ => None,
    };
    let sentences = [
        jump.map(Sentence::from),
        truth.map(|truth| {
            let lines = if truth { "run" } else { "are skipped" };
            sentence!("The condition is {}, so the lines under it {lines}.", strong(truth))
        }),
        has_moved.then(|| sentence!("The run goes on in {}.", monospace(function))),
        (!has_moved && !changes.is_empty()).then(|| sentence!("{}.", as_sentence(changes))),
    ];
    Some(Sentence::joined(&sentences.into_iter().flatten().collect::<Vec<_>>(), " ")).filter(|told| !told.is_empty())
}

fn brief(shown: Option<&str>) -> String {
    clipped(shown.unwrap_or_default(), 44)
}

/// Says how a variable changed in a step. Of a list or a dict, only the part that changed is named.
fn change(variable: &TracedVariable, step: usize) -> Sentence {
    let (name, now) = (&variable.name, variable.at(step));
    let part = |index: &dyn std::fmt::Display| monospace(format!("{name}[{index}]"));
    let told = match (variable.at(step - 1).map(|before| &before.data), now.map(|now| &now.data)) {
        (Some(Value::List(old)), Some(Value::List(new))) if old.len() == new.len() => {
            match (0..new.len()).filter(|&index| old[index] != new[index]).take(3).collect::<Vec<_>>()[..] {
                [only] => Some(sentence!("{} becomes {}", part(&only), strong(spelt(&new[only])))),
                [one, other] if old[one] == new[other] && old[other] == new[one] => {
                    Some(sentence!("{} and {} swap", part(&one), part(&other)))
                }
                _ => None,
            }
        }
        (Some(Value::List(old)), Some(Value::List(new))) => match (old.split_last(), new.split_last()) {
            (Some((last, rest)), _) if rest == &new[..] => {
                Some(sentence!("{} loses its last item, {}", monospace(name), strong(spelt(last))))
            }
            (_, Some((last, rest))) if rest == &old[..] => {
                Some(sentence!("{} gains {}", monospace(name), strong(spelt(last))))
            }
            _ => None,
        },
        (Some(Value::Map(old)), Some(Value::Map(new))) if old.len() == new.len() => {
            match old.iter().zip(&**new).filter(|(old, new)| old != new).take(2).collect::<Vec<_>>()[..] {
                [(_, (key, value))] => {
                    let key =
                        if key.parse::<i64>().is_ok() { key.to_string() } else { spelt(&Value::Text(key.clone())) };
                    Some(sentence!("{} now holds {}", part(&key), strong(spelt(value))))
                }
                _ => None,
            }
        }
        _ => None,
    };
    told.unwrap_or_else(|| {
        sentence!("{} becomes {}", monospace(name), strong(brief(now.and_then(|now| now.shown.as_deref()))))
    })
}
