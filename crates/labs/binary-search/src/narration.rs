//! The sentence of each step, and the question that is asked before it.

use super::conditions::more;
use super::moves::{Event, SearchRecording};
use super::snapshot::SearchState;
use faultline_base::sentence;
use faultline_base::words::{count, relation};
use faultline_core::run::{Narration, Quiz};

pub const LISTING: &[&str] = &[
    "low, high = 0, len(keys) - 1",
    "while {more}:",
    "    middle = (low + high) // 2",
    "    if keys[middle] == target: return middle",
    "    keep the half that can hold the target",
    "return None",
];

pub fn narrate(run: &SearchRecording, step: usize) -> Narration {
    let SearchState { low, high, answer, .. } = run.at(step).state;
    let target = run.input.target;
    match (run.steps.event(step), answer) {
        (None, _) => Narration::new(1, format!("We look for {target} among {}.", count(run.input.keys.len(), "key"))),
        (Some(Event::Test { has_more }), _) => {
            let call = more(low, high);
            let size = count(high - low + 1, "key");
            let so = run.code.connective(call);
            let verb = if has_more { "goes on" } else { "stops" };
            Narration::new(2, sentence!("The range holds {size}{so} the search {verb}.")).asking(call)
        }
        (Some(Event::Compare { key, .. }), _) => {
            let is = relation(key.into(), target.into(), ["is smaller than", "is", "is larger than"]);
            Narration::new(3, format!("The middle key, {key}, {is} the target."))
        }
        (Some(Event::Narrow), _) => Narration::new(5, format!("Now low is {low}, and high is {high}.")),
        (Some(Event::Answer), Some(Some(index))) => Narration::new(4, format!("{target} is at index {index}.")),
        (Some(Event::Answer), _) => Narration::new(6, format!("The search says that {target} is not there.")),
    }
}

pub fn quiz(run: &SearchRecording, step: usize) -> Option<Quiz> {
    let Event::Test { has_more } = run.steps.event(step + 1)? else { return None };
    Some(Quiz::yes_or_no("Does the search go on?".into(), has_more, step))
}
