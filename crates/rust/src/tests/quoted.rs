//! Checks, over all the recorded programs, that errors and the names of lifetimes quote no invented code.

use crate::check::check;
use crate::edition::Edition;
use crate::facts::{Facts, LifetimeKind};
use faultline_base::sentence::Emphasis;

const FILES: [&str; 5] = ["written", "generated", "course", "corners", "editions"];
/// The names of lifetimes and of borrows' users that are plainly not code.
const WORDS: [&str; 4] = ["the loop", "(a temporary)", "'static", "'_"];

pub fn sources(files: &[&str]) -> Vec<String> {
    let read = |name| {
        std::fs::read_to_string(format!("{}/../../tests/data/programs/{name}.jsonl", env!("CARGO_MANIFEST_DIR")))
    };
    let source = |row: &str| serde_json::from_str::<serde_json::Value>(row).unwrap()["source"].as_str().unwrap().into();
    files.iter().flat_map(|name| read(name).unwrap().lines().map(source).collect::<Vec<String>>()).collect()
}

/// Returns the strong parts of the errors, and the names of the lifetimes without their `&` and their line.
fn quoted(facts: &Facts) -> Vec<&str> {
    let in_errors = facts.problems.iter().flat_map(|problem| problem.diagnostic.message.spans());
    let names = facts.lifetimes.iter().map(|lifetime| {
        let name = &lifetime.name;
        let is_line = |end: &str| end.trim_end_matches(')').parse::<f64>().is_ok();
        let name = name.rsplit_once(" (").filter(|(_, end)| is_line(end)).map_or(name.as_str(), |(name, _)| name);
        if lifetime.kind == LifetimeKind::Borrow { name.strip_prefix("&mut ").unwrap_or(&name[1..]) } else { name }
    });
    in_errors.filter(|(emphasis, _)| **emphasis == Emphasis::Strong).map(|(_, text)| text).chain(names).collect()
}

/// Returns whether the place is a variable with fields, and is well typed somewhere in the program.
fn is_a_path_of_fields(place: &str, source: &str) -> bool {
    let is_well_typed_at = |at: usize| {
        let changed = format!("{} let _ = {place}; {}", &source[..=at], &source[at + 1..]);
        check(&changed, Edition::Rust2021).is_ok() || check(&changed, Edition::Rust2024).is_ok()
    };
    place.chars().all(|letter| letter.is_alphanumeric() || "._".contains(letter))
        && source.match_indices([';', '{']).any(|(at, _)| is_well_typed_at(at))
}

#[test]
fn every_quoted_place_is_written_in_the_program_or_is_a_path_of_its_fields() {
    let mut count = 0;
    let mut invented = Vec::new();
    for source in sources(&FILES) {
        for facts in Edition::ALL.into_iter().filter_map(|edition| check(&source, edition).ok()) {
            for place in quoted(&facts).into_iter().filter(|place| !WORDS.contains(place)) {
                count += 1;
                if !source.contains(place) && !is_a_path_of_fields(place, &source) {
                    invented.push(format!("{place} in\n{source}"));
                }
            }
        }
    }
    assert!(invented.is_empty(), "{}", invented.join("\n"));
    assert!(count > 4_000, "{count}");
}

#[test]
fn a_field_of_a_variant_does_not_pass_for_a_path_of_fields() {
    let source = "fn main() { let (nick, pair) = (Some(1), (1, 2)); }";
    assert!(is_a_path_of_fields("pair.0", source) && !is_a_path_of_fields("nick.0", source));
}
