//! Works out what some text is, and reads it. `docs/formats.md` lists the formats.

pub use super::mir::looks_like_rust;
pub use super::reading::Reading;

use super::options::Options;
use super::scan::start_of;
use super::{cell, data, decode, gc_log, json, keys, link, mir, notation, python, table};
use crate::engine::lab::Lab;
use crate::engine::{Error, Result, Value, limits};
use crate::labs::regions::Regions;

/// Holds the first two words of a line of the notation, even if every character of a name is escaped.
const OPENING_BYTES: usize = 16 * limits::NAME_CHARS;

pub fn read(bytes: &[u8], options: &Value) -> Result<Reading> {
    read_unvalidated(bytes, options)?.validated()
}

/// For an editor, which can open an input that breaks the contract, such as a list that is not a heap.
pub fn read_unvalidated(bytes: &[u8], options: &Value) -> Result<Reading> {
    limits::text_size(bytes.len())?;
    let options = Options::read(options)?;
    let (text, doubt) = decode::text(bytes)?;
    let reading = recognise(without_fence(&text), &options)?;
    match (reading.scenes.iter().find(|scene| !options.allows(scene.lab)), options.lab) {
        (Some(scene), Some(lab)) => {
            Err(Error::invalid(format!("lab: this is for the {} lab, not for {}", scene.about().id, lab.about().id)))
        }
        _ => Ok(reading.with_warnings(doubt.map(String::from))),
    }
}

/// The formats with the surest signs come first.
fn recognise(text: &str, options: &Options) -> Result<Reading> {
    let first_line = text
        .trim_start()
        .lines()
        .next()
        .ok_or_else(|| Error::unreadable("there is nothing to read: the text is empty"))?;
    // Output copied from a web page has no-break spaces. Elsewhere they may be part of a name.
    let output = text.replace('\u{a0}', " ");
    if mir::recognises(&output) {
        return mir::read(&output);
    }
    if gc_log::recognises(&output) {
        // Logs start with brackets too, and a name in a scene or a table may quote a log.
        let table = |error| table::read_delimited(text, options).and_then(Result::ok).ok_or(error);
        return match json::parse(text) {
            Ok(value) => data::read(&value, options),
            Err(_) => gc_log::read(&output, options.pairing).or_else(table),
        };
    }
    if looks_like_rust(text) {
        return Err(mir::refuse_source());
    }
    if python::recognises(text) {
        // A table's title may look like a call.
        return match python::parse(text) {
            Ok(value) => data::read(&value, options),
            Err(error) if first_line.starts_with(['{', '[']) => link_in(text).unwrap_or(Err(error)),
            Err(error) => table::read_delimited(text, options).or_else(|| link_in(text)).unwrap_or(Err(error)),
        };
    }
    if let Some(reading) =
        link_in(first_line).and_then(|_| link_in(text)).or_else(|| table::read_delimited(text, options))
    {
        return reading;
    }
    let notation = read_notation(text, options);
    if let Some(Ok(reading)) = notation {
        return Ok(reading);
    }
    (table::read_plain(text, options))
        .or_else(|| keys::read(text, options))
        .or_else(|| table::read_headless(text, options))
        .or_else(|| link_in(text))
        .or(notation)
        .unwrap_or_else(|| Err(table::explain(text).unwrap_or_else(unknown_format)))
}

fn unknown_format() -> Error {
    Error::unreadable(
        "this is in no format that Faultline reads; give a link, JSON, a list of keys (1 4 2), constraints ('a: 'b), \
         a table with a header (id, age, size; or id, key), a GC log or a rustc dump",
    )
}

/// Text copied from a chat or a README often keeps its Markdown fence.
fn without_fence(text: &str) -> &str {
    let inside = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    inside.and_then(|inside| inside.find('\n').map(|line_end| &inside[line_end..])).unwrap_or(text)
}

/// A link may stand in an address, and that in a sentence.
fn link_in(text: &str) -> Option<Result<Reading>> {
    let opens_a_route = |at: &usize| {
        let rest = text[at + 2..].trim_start_matches(|c: char| c.is_ascii_alphabetic());
        rest.starts_with('?') || rest.trim_start().is_empty()
    };
    let link = &text[text.match_indices("#/").map(|(at, _)| at).find(opens_a_route)?..];
    Some(link::read(up_to_version(link)).map(|scene| Reading::of(scene, "a link")))
}

/// A link without what follows it, such as a closing quote or the next cell of a CSV.
pub fn up_to_version(link: &str) -> &str {
    let Some(mark) = ["&v=", "&amp;v="].iter().filter_map(|mark| Some(link.find(mark)? + mark.len())).min() else {
        return link;
    };
    // Further parts stay, so that a misplaced mark is refused and nothing is lost in silence.
    let rest = link[mark..].trim_start_matches(|c: char| c.is_ascii_alphanumeric() || matches!(c, '.' | '&' | '='));
    &link[..link.len() - rest.len()]
}

/// None if nothing in the text suggests the notation.
fn read_notation(text: &str, options: &Options) -> Option<Result<Reading>> {
    let opening = |line| cell::words(start_of(str::trim_start(line), OPENING_BYTES));
    let has_keyword = |lab: &&dyn Lab| {
        // Searching is much quicker than splitting every line into words.
        let keys: Vec<&str> =
            lab.about().fields.iter().map(|field| field.key).filter(|key| text.contains(key)).collect();
        let lines = text.lines().filter(|line| keys.iter().any(|key| line.contains(key)));
        !keys.is_empty() && lines.map(opening).any(|words| words.iter().take(2).any(|word| keys.contains(word)))
    };
    let mut labs: Vec<_> = options.labs().into_iter().filter(has_keyword).collect();
    // `capacity = 100` is an equality too, so constraints without a keyword are the last resort.
    let is_constraint = |words: Vec<&str>| words.get(1).is_some_and(|word| cell::is_sign(word));
    if labs.is_empty() && text.lines().map(opening).find(|words| !words.is_empty()).is_some_and(is_constraint) {
        labs.push(options.lab.unwrap_or(&Regions));
    }
    let attempts =
        labs.into_iter().map(|lab| Ok(Reading::completed(lab, notation::read(lab, text)?, "the notation", options)));
    attempts.reduce(|first, next| if first.is_err() && next.is_ok() { next } else { first })
}
