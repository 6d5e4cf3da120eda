//! Prints the lanes, and what may be done with each variable.

use super::{enclosed, indented, list};
use crate::facts::Facts;

pub fn lanes(facts: &Facts) -> String {
    let all = &facts.lanes;
    let mut text = String::new();
    for (index, lane) in all.lanes.iter().enumerate() {
        let owner = enclosed(" of lane ", list(lane.owner, |owner| owner.to_string()), "");
        let tie = enclosed(" for ", list(lane.tie, |tie| all.named_lifetimes[tie as usize].clone()), "");
        let stretches = list(&lane.stretches, |(first, last)| format!("{first} to {last}"));
        let mut lines = enclosed("", list(&lane.events, |(line, event)| format!("{event:?} on {line}")), "\n");
        for note in all.notes.iter().filter(|note| note.lane as usize == index) {
            lines += &format!("line {}: {}\n", note.line, note.text);
        }
        text += &format!("{index} {}: {:?}{owner}{tie}, {stretches}\n{}", lane.name, lane.kind, indented(&lines));
    }
    for fault in &all.faults {
        text += &format!(
            "error on line {}: lane {:?}, forbidden by {:?}\n",
            fault.span.line(),
            fault.accessed,
            fault.borrow
        );
    }
    let mut mentions = all.mentions.clone();
    mentions.sort();
    for (span, index) in mentions {
        let permissions = &all.permissions[index as usize];
        let refusals =
            ["read", "write", "move"].iter().zip(&permissions.answers).filter(|(_, answer)| !answer.is_granted);
        let lines: String = refusals.map(|(action, answer)| format!("no {action}: {}\n", answer.reason)).collect();
        text += &format!("{}:{} {}\n{}", span.line(), span.start.column + 1, permissions.name, indented(&lines));
    }
    text
}
