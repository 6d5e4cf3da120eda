//! Works out what some text is, and reads it. `docs/formats.md` lists the formats.

use super::options::ReadOptions;
use super::reading::Reading;
use super::{data, link, number_list, spreadsheet};
use crate::base::words::series;
use crate::base::{Error, Result, limits};
use crate::labs::LabId;
use crate::text::scan::start_of;
use crate::text::{cell, json, notation, python};

/// Holds the first two words of a line of the notation, even if every character of a name is escaped.
const OPENING_BYTES: usize = 16 * limits::NAME_CHARS;

/// The scenes are not validated, since an editor can open one that breaks its lab's contract.
pub fn read_text(text: &str, options: &ReadOptions) -> Result<Reading> {
    let reading = recognise(without_fence(text), options)?;
    let stranger = options.lab.and_then(|lab| Some((reading.scenes.iter().find(|scene| scene.lab != lab)?.lab, lab)));
    match stranger {
        Some((found, asked)) => {
            Err(Error::invalid(format!("lab: this is for the {} lab, not for {}", found.id(), asked.id())))
        }
        None => Ok(reading),
    }
}

/// The formats with the surest signs come first.
fn recognise(text: &str, options: &ReadOptions) -> Result<Reading> {
    let first_line = text
        .trim_start()
        .lines()
        .next()
        .ok_or_else(|| Error::unreadable("there is nothing to read: the text is empty"))?;
    let sure = read_tool_output(text, options)
        .or_else(|| read_literal(text, first_line, options))
        .or_else(|| link_in(first_line).and_then(|_| link_in(text)))
        .or_else(|| spreadsheet::read_delimited(text, options));
    if let Some(reading) = sure {
        return reading;
    }
    let notation = read_notation(text, options);
    if let Some(Ok(reading)) = notation {
        return Ok(reading);
    }
    spreadsheet::read_plain(text, options)
        .or_else(|| number_list::read(text, options))
        .or_else(|| spreadsheet::read_headless(text, options))
        .or_else(|| link_in(text))
        .or(notation)
        .unwrap_or_else(|| Err(spreadsheet::explain(text).unwrap_or_else(unknown_format)))
}

fn read_tool_output(text: &str, options: &ReadOptions) -> Option<Result<Reading>> {
    // Output copied from a web page has no-break spaces. Elsewhere they may be part of a name.
    let output = text.replace('\u{a0}', " ");
    let mut formats: Vec<_> =
        LabId::all().flat_map(|lab| lab.importers().tool_formats.iter().map(move |format| (lab, format))).collect();
    formats.sort_by_key(|(_, format)| !format.is_unmistakable);
    let (lab, format) = formats.into_iter().find(|(_, format)| (format.recognises)(&output))?;

    let answer = format.ambiguity.and_then(|ambiguity| options.answer_to(ambiguity));
    let import = || (format.read)(&output, answer).map(|imported| Reading::of_imported(lab, format, imported));
    if format.is_unmistakable {
        return Some(import());
    }
    Some(match json::parse(text) {
        Ok(value) => data::read(&value, options),
        Err(_) => {
            import().or_else(|error| spreadsheet::read_delimited(text, options).and_then(Result::ok).ok_or(error))
        }
    })
}

/// JSON or Python.
fn read_literal(text: &str, first_line: &str, options: &ReadOptions) -> Option<Result<Reading>> {
    python::recognises(text).then(|| match python::parse(text) {
        Ok(value) => data::read(&value, options),
        Err(error) if first_line.starts_with(['{', '[']) => link_in(text).unwrap_or(Err(error)),
        // A table's title may look like a call.
        Err(error) => spreadsheet::read_delimited(text, options).or_else(|| link_in(text)).unwrap_or(Err(error)),
    })
}

fn unknown_format() -> Error {
    let labs_own = LabId::all().flat_map(|lab| lab.importers().also_reads.iter().copied());
    let formats: Vec<&str> = ["a link", "JSON", "a table with a header"].into_iter().chain(labs_own).collect();
    Error::unreadable(format!("this is in no format that Faultline reads; give {}", series(&formats, "or")))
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
    Some(link::read(link::up_to_version(link)).map(|scene| Reading::of(scene, "a link")))
}

/// None if nothing in the text suggests the notation.
fn read_notation(text: &str, options: &ReadOptions) -> Option<Result<Reading>> {
    let opening = |line| cell::words(start_of(str::trim_start(line), OPENING_BYTES));
    let has_keyword = |lab: &LabId| {
        // Searching is much quicker than splitting every line into words.
        let keys: Vec<&str> =
            lab.about().fields.iter().map(|field| field.key).filter(|key| text.contains(key)).collect();
        let lines = text.lines().filter(|line| keys.iter().any(|key| line.contains(key)));
        !keys.is_empty() && lines.map(opening).any(|words| words.iter().take(2).any(|word| keys.contains(word)))
    };
    let mut labs: Vec<_> = options.labs().into_iter().filter(has_keyword).collect();
    // `size = 100` looks like the pair `a = b`, so pairs without a keyword are the last resort.
    let is_pair = |words: Vec<&str>| words.get(1).is_some_and(|word| cell::is_sign(word));
    if labs.is_empty() && text.lines().map(opening).find(|words| !words.is_empty()).is_some_and(is_pair) {
        labs.extend(
            options.lab.or_else(|| LabId::all().find(|lab| lab.about().fields.iter().any(|field| field.holds_pairs()))),
        );
    }
    let attempt =
        |lab: LabId| Ok(Reading::completed(lab, notation::read(lab.about().fields, text)?, "the notation", options));
    labs.into_iter().map(attempt).reduce(|first, next| if first.is_err() && next.is_ok() { next } else { first })
}
