//! Works out what some text is, and reads it. `docs/formats.md` lists the formats.

use super::options::ReadOptions;
use super::plain_inputs;
use super::reading::Reading;
use super::{data, failure_map, foreign, key_list, python_source, spreadsheet};
use faultline_base::words::series;
use faultline_base::{Error, ErrorCode, Result, limits};
use faultline_core::host::at_once;
use faultline_core::text::cell::APOSTROPHES;
use faultline_core::text::scan::start_of;
use faultline_core::text::table::Separator;
use faultline_core::text::{cell, json, python};
use faultline_scene::LabId;
use faultline_scene::link;

/// This many bytes hold the first two words of a line of the notation, even if every character of a name is escaped.
const OPENING_BYTES: usize = 16 * limits::NAME_CHARS;

/// The scenes are not validated, since an editor can open one that breaks its lab's contract.
pub fn read_text(text: &str, options: &ReadOptions) -> Result<Reading> {
    let reading = recognise(without_fence(text), options).map_err(|error| match foreign::what_it_is(text) {
        _ if error.code() != ErrorCode::Unreadable || is_tool_output(text) => error,
        _ if failure_map::recognises(text) || python_source::recognises(without_fence(text)) => error,
        Some(foreign::PYTHON) => python_source::defines_nothing(),
        Some(what) => Error::unreadable(format!("this is {what}, which Faultline does not read; {}", known_formats())),
        None => error,
    })?;
    // A name that is written once may stand in very many rows.
    let names = reading.scenes.iter().map(|scene| scene.input.text_bytes()).fold(0, usize::saturating_add);
    if let Err(error) = limits::at_most(names, limits::OUTPUT_BYTES, "bytes of names") {
        return Err(at_once(reading.validated(&plain_inputs::runner())).err().unwrap_or(error));
    }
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
    let sure = failure_map::read(text, options)
        .or_else(|| python_source::read(text.strip_prefix('\n').unwrap_or(text), options))
        .or_else(|| read_tool_output(text, first_line, options))
        .or_else(|| refuse_other_python(text, first_line))
        .or_else(|| read_literal(text, first_line, options))
        .or_else(|| link_in(first_line).and_then(|_| link_in(text)))
        .or_else(|| spreadsheet::read_delimited(text, options))
        .or_else(|| read_typed(text, options));
    if let Some(reading) = sure {
        return reading;
    }
    let notation = read_notation(text, options);
    if let Some(Ok(reading)) = notation {
        return Ok(reading);
    }
    spreadsheet::read_plain(text, options)
        .or_else(|| key_list::read(text, options))
        .or_else(|| spreadsheet::read_headless(text, options))
        .or_else(|| link_in(text))
        .or(notation)
        .unwrap_or_else(|| Err(spreadsheet::explain(text).unwrap_or_else(unknown_format)))
}

/// Refuses Python that no lab can call. Its docstrings must not be read as operations, or as a stack trace.
fn refuse_other_python(text: &str, first_line: &str) -> Option<Result<Reading>> {
    (python_source::recognises(text) && link_in(first_line).is_none()).then(|| Err(python_source::defines_nothing()))
}

fn read_tool_output(text: &str, first_line: &str, options: &ReadOptions) -> Option<Result<Reading>> {
    // Output copied from a web page has no-break spaces. Elsewhere they may be part of a name.
    let output = text.replace('\u{a0}', " ");
    let mut formats: Vec<_> = LabId::all()
        .flat_map(|lab| lab.whole().importing.tool_formats().iter().map(move |format| (lab, format)))
        .collect();
    formats.sort_by_key(|(_, format)| !format.is_unmistakable);
    let (lab, format) = formats.into_iter().find(|(_, format)| (format.recognises)(&output))?;

    let answer = format.ambiguity.and_then(|ambiguity| options.answer_to(ambiguity));
    let import = || (format.read)(&output, answer).map(|imported| Reading::of_imported(lab, format, imported));
    if format.is_unmistakable {
        return Some(import());
    }
    let table = || spreadsheet::read_delimited(text, options).and_then(Result::ok);
    Some(match json::parse(text) {
        // A log viewer exports its lines as JSON.
        Ok(value) => data::read(&value, options).or_else(|error| if value.has("lab") { Err(error) } else { import() }),
        // Any text can be taken as a program, so one that opens like a table is tried as that first.
        Err(_) if opens_with_a_cell(first_line) => table().map_or_else(import, Ok),
        Err(_) => import().or_else(|error| table().ok_or(error)),
    })
}

/// Tells whether a line starts with one word and a separator, as in a header or in a row with a parameter.
fn opens_with_a_cell(line: &str) -> bool {
    line.split_once(Separator::DELIMITERS.map(char::from)).is_some_and(|(first, _)| {
        first.trim_matches(['"', ' ']).chars().all(|sign| sign.is_alphanumeric() || sign == '_')
    })
}

/// Reads JSON or a Python literal.
fn read_literal(text: &str, first_line: &str, options: &ReadOptions) -> Option<Result<Reading>> {
    let literal = python::recognises(text).then(|| python::parse(text))?;
    let is_misspelt = literal.is_err();
    let error = match literal.and_then(|value| data::read(&value, options)) {
        Err(error) if error.code() == ErrorCode::Unreadable => error,
        reading => return Some(reading),
    };
    // Books' arrays, calls and constraints start with brackets too, and a table's title may look like a call.
    let other = link_in(text)
        .filter(|_| is_misspelt)
        .or_else(|| {
            (is_misspelt && !first_line.starts_with(['{', '['])).then(|| spreadsheet::read_delimited(text, options))?
        })
        .or_else(|| read_typed(text, options))
        .or_else(|| key_list::read(text, options));
    Some(other.unwrap_or(Err(error)))
}

fn is_tool_output(text: &str) -> bool {
    LabId::all().flat_map(|lab| lab.whole().importing.tool_formats()).any(|format| (format.recognises)(text))
}

/// Reads a text that a lab recognises as its own input, although it has none of the notation's keywords.
fn read_typed(text: &str, options: &ReadOptions) -> Option<Result<Reading>> {
    LabId::all().find(|lab| lab.whole().importing.is_typed_input(text)).map(|lab| typed_for(lab, text, options))
}

fn typed_for(lab: LabId, text: &str, options: &ReadOptions) -> Result<Reading> {
    let parsed = lab.whole().lab.editor().read_typed(text, options.convention_in(lab))?;
    Ok(Reading::completed(lab, parsed, "the notation", options))
}

fn unknown_format() -> Error {
    Error::unreadable(format!("this is in no format that Faultline reads; {}", known_formats()))
}

fn known_formats() -> String {
    let labs_own = LabId::all().flat_map(|lab| lab.whole().importing.also_reads().iter().copied());
    let formats: Vec<&str> = ["a link", "JSON", "a table with a header"].into_iter().chain(labs_own).collect();
    format!("give {}", series(&formats, "or"))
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
    let mut starts = text.match_indices("#/").map(|(at, _)| at).filter(opens_a_route);
    let link = &text[starts.next()?..];
    let link = link::up_to_version(link);
    let is_another = |at: usize| !text[at..].starts_with(link);
    let warning = starts.any(is_another).then(|| {
        "This text has several links, and only the first was opened. A lesson needs a ## heading for each page."
            .to_string()
    });
    Some(link::read(link).map(|scene| Reading::of(scene, "a link").stating_code(true).with_warnings(warning)))
}

/// Returns None if nothing in the text suggests the notation.
fn read_notation(text: &str, options: &ReadOptions) -> Option<Result<Reading>> {
    let opening = |line| cell::words(start_of(str::trim_start(line), OPENING_BYTES));
    let has_keyword = |lab: &LabId| {
        // Searching is much quicker than splitting every line into words.
        let keys: Vec<&str> =
            lab.about().inputs.fields.iter().map(|field| field.key).filter(|key| text.contains(key)).collect();
        let lines = text.lines().filter(|line| keys.iter().any(|key| line.contains(key)));
        !keys.is_empty() && lines.map(opening).any(|words| words.iter().take(2).any(|word| keys.contains(word)))
    };
    let mut labs: Vec<_> = options.labs().into_iter().filter(has_keyword).collect();
    // `size = 100` looks like the pair `a = b`, so pairs without a keyword are the last resort.
    let is_pair = |words: Vec<&str>| words.get(1).is_some_and(|word| cell::is_sign(word));
    let has_keyword = !labs.is_empty();
    let expects_pairs = options.labs()[0].about().inputs.fields.iter().any(|field| field.holds_pairs());
    if !has_keyword && !expects_pairs && key_list::read(text, options).is_some() {
        // `a[0] = 10` is no pair of names.
        return None;
    }
    if !has_keyword && text.lines().map(opening).find(|words| !words.is_empty()).is_some_and(is_pair) {
        labs.extend(
            options
                .lab
                .or_else(|| LabId::all().find(|lab| lab.about().inputs.fields.iter().any(|field| field.holds_pairs()))),
        );
    }
    let attempts = labs.iter().map(|&lab| typed_for(lab, text, options));
    let reading = attempts.reduce(|first, next| if first.is_err() && next.is_ok() { next } else { first })?;
    // With nothing but a sign to go by, a text that is no list of pairs may be anything.
    let is_expected = has_keyword || expects_pairs || text.split_whitespace().any(|word| word.starts_with(APOSTROPHES));
    let is_past_a_limit = reading.as_ref().is_err_and(|error| error.code() == ErrorCode::TooLarge);
    (reading.is_ok() || is_expected || is_past_a_limit).then_some(reading)
}
