//! What the search found for some rules, and what the page may say about them.

use super::cases::Verdict;
use super::stage::Summary;
use crate::engine::rules::Rules;
use crate::engine::{Scene, Value, list, map};

/// The worker's call that searches with the scene's rules against `baseline`; none if they are the same.
pub fn question(scene: &Scene, baseline: &Rules) -> Option<Value> {
    let [own, other] = [&scene.rules, baseline].map(|rules| rules.compile(scene.about()).ok());
    let is_same = own.as_ref()? == other.as_ref()? || (own?.is_correct() && other?.is_correct());
    (!is_same).then(|| {
        list![
            "counterexample",
            map! { "lab": scene.about().id, "rules": scene.rules.to_value(), "compare": baseline.to_value() }
        ]
    })
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    /// The search has not answered.
    Searching,
    Broken,
    /// Other results than the correct rules', but no check breaks.
    Valid,
    Fixed,
}

/// `found` is the search's answer against the correct rules.
pub fn standing(summary: &Summary, found: Option<&Value>) -> Standing {
    let any = |verdict| summary.cases.iter().any(|case| case.verdict == verdict);
    match found {
        _ if any(Verdict::Fails) || (summary.outcome.fails() && summary.outcome.halt != Some("too-large")) => {
            Standing::Broken
        }
        None => Standing::Searching,
        Some(found) if found.has("failed") => Standing::Searching,
        Some(found) if found.has("breaks") => Standing::Broken,
        Some(found) if found.has("differs") || any(Verdict::Differs) => Standing::Valid,
        Some(_) => Standing::Fixed,
    }
}

/// "6 slots", for an input that the search found.
pub fn size_in_words(scene: &Scene, input: &Value) -> String {
    let table = scene.lab.form(input)[0];
    crate::engine::words::count(input.get(table.key).items().len(), table.layout().map_or("item", |rows| rows.noun))
}
