//! Reads constraints as papers and Rust write them, by respelling them in the lab's notation.

use super::schema::{FIELDS, FORBIDDEN, LIFETIMES, LIVE_AT, UNIVERSAL};
use faultline_base::{Result, limits};
use faultline_core::text::cell::{APOSTROPHES, split_outside_quotes};
use faultline_core::text::parsed::Parsed;
use faultline_core::text::scan::start_of;
use faultline_core::text::{cell, notation};

const LOCATIONS: &str = "A constraint holds at every point here, so the places after “@” were left out.";

pub fn read_typed(text: &str) -> Result<Parsed> {
    limits::text_size(text.len())?;
    let mut has_locations = false;
    let mut respell = |statement: &str| {
        has_locations |= without_location(statement).len() < statement.len();
        respelled(statement)
    };
    let lines = text.lines().map(|line| statements(line).map(&mut respell).collect());
    let mut parsed = notation::read_statements(&FIELDS, lines)?;
    if has_locations {
        parsed.warnings.push(LOCATIONS.into());
    }
    Ok(parsed)
}

/// Tells whether the text starts with a statement about a lifetime.
pub fn recognises(text: &str) -> bool {
    let lines = text.lines().map(|line| start_of(line, 4 * limits::NAME_CHARS));
    let Some(first) = lines.flat_map(statements).map(respelled).find(|statement| !statement.is_empty()) else {
        return false;
    };
    let [lifetime, second, ..] = cell::words(&first)[..] else { return false };
    let is_about_it = cell::is_sign(second) || FIELDS.iter().any(|field| field.key == second);
    is_lifetime(lifetime) && is_about_it
}

pub fn is_lifetime(word: &str) -> bool {
    word.starts_with(APOSTROPHES) && !word.ends_with(APOSTROPHES)
}

/// Splits a line into statements, which may stand between semicolons or be the bounds of a `where` clause.
fn statements(line: &str) -> impl Iterator<Item = &str> {
    let starts_a_bound = |rest: &str| {
        let words = cell::words(start_of(rest, 4 * limits::NAME_CHARS).split(',').next().unwrap_or_default());
        words.get(1).is_some_and(|second| cell::is_sign(second)) && !words[0].ends_with("..")
    };
    let is_comment = |c: char, rest: &str| c == '/' && rest.starts_with("/ ");
    let code = split_outside_quotes(cell::without_comment(line), is_comment).next().unwrap_or_default();
    let ends = move |c: char, rest: &str| match c {
        ',' => starts_a_bound(rest),
        ' ' => rest.strip_prefix("and ").is_some_and(|rest| rest.starts_with(APOSTROPHES) && starts_a_bound(rest)),
        ';' => rest.trim().is_empty() || rest.trim_start().starts_with(APOSTROPHES) || starts_a_bound(rest),
        _ => false,
    };
    split_outside_quotes(code, ends).map(str::trim)
}

/// Removes the location from a constraint that is written `('a: 'b) @ P`, as in RFC 2094.
fn without_location(statement: &str) -> &str {
    split_outside_quotes(statement, |c, _| c == '@')
        .next()
        .filter(|start| start.ends_with([' ', ')']))
        .unwrap_or(statement)
}

fn respelled(statement: &str) -> String {
    let statement = without_location(statement).trim_end().trim_end_matches([',', '{']).trim_end();
    let numbering = statement
        .split_once(' ')
        .map(|(first, _)| first)
        .filter(|first| first.trim_end_matches(['.', ')']).parse::<u32>().is_ok() && first.ends_with(['.', ')']));
    let statement = ["where", "and", "-", "*", "•"]
        .into_iter()
        .chain(numbering)
        .find_map(|word| after_word(statement, word))
        .unwrap_or(statement);
    let statement = cell::without_markup(statement);
    let statement = statement.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).unwrap_or(statement);
    let statement = split_outside_quotes(statement, |c, _| c == '：').collect::<Vec<_>>().join(":");
    let Some((lifetime, rest)) = cell::first_word(&statement) else { return String::new() };
    let after_any = |phrases: &[&str]| phrases.iter().find_map(|phrase| after_phrase(rest, phrase));
    let contained = after_any(&[":", "outlives", "contains", "⊇", ">="]);
    match (contained.or_else(|| after_any(&["="])), contained) {
        // In RFC 2094, braces hold points.
        (Some(points), _) if points.starts_with('{') => format!("{lifetime} {} {points}", LIVE_AT.key),
        (_, Some(others)) => {
            format!("{lifetime}: {}", others.strip_suffix('.').filter(|_| is_lifetime(others)).unwrap_or(others))
        }
        _ => match (after_any(&["is live at", "live on entry to", "live at", "live"]), after_any(&["=="])) {
            _ if lifetime == LIFETIMES.key => statement.clone(),
            (Some(points), _) => format!("{lifetime} {} {points}", LIVE_AT.key),
            (_, Some(other)) => format!("{lifetime} = {other}"),
            _ => [&UNIVERSAL, &FORBIDDEN]
                .into_iter()
                .find_map(|field| Some(format!("{lifetime} {} {}", field.key, after_phrase(rest, field.label)?)))
                .unwrap_or_else(|| statement.clone()),
        },
    }
}

/// Returns what follows a leading word such as `where`, unless that word is itself the name of a lifetime.
fn after_word<'a>(statement: &'a str, word: &str) -> Option<&'a str> {
    after_phrase(statement, word)
        .filter(|rest| rest.is_empty() || rest.starts_with('(') || rest.starts_with(APOSTROPHES))
}

fn after_phrase<'a>(text: &'a str, phrase: &str) -> Option<&'a str> {
    let rest = text.trim_start().strip_prefix(phrase)?;
    let runs_on = phrase.ends_with(char::is_alphabetic) && rest.starts_with(|c: char| !c.is_whitespace());
    (!runs_on).then(|| rest.trim_start())
}
