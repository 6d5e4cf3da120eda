//! The API's call `mark`.

use super::files::{UNPACKER, encoded};
use crate::classroom::marking::files::{FileInfo, collect};
use crate::classroom::marking::marks::{MarkRow, Marks};
use crate::classroom::marking::roster::{self, RosterChoices};
use crate::classroom::marking::{self, Batch};
use faultline_base::value::to_json;
use faultline_base::words::clipped;
use faultline_base::{Error, Result, Value};
use faultline_core::draft::typed::{from_object, read_count};
use faultline_core::host::{Runner, Unit};
use faultline_unpack::exact::ExactText;
use faultline_unpack::{Request, Unpacked};
use serde::{Deserialize, Serialize};

/// What the hand-ins of homework are marked against, and where the marks go.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, expecting = "the options")]
pub(super) struct MarkOptions {
    /// The lecturer's own sheet: its Markdown, or its link.
    #[cfg_attr(feature = "typescript", ts(optional, type = "string | Uint8Array"))]
    sheet: Option<Value>,
    /// The number of the one question to mark, counted from 1. Files of code need it if several questions take them.
    #[cfg_attr(feature = "typescript", ts(optional, type = "number"))]
    question: Option<Value>,
    /// The CSV that a gradebook has exported, as text or as the bytes of its file.
    #[cfg_attr(feature = "typescript", ts(optional, type = "string | Uint8Array"))]
    roster: Option<String>,
    /// The title of the roster's column for the marks. An empty text asks for a new column.
    #[cfg_attr(feature = "typescript", ts(optional))]
    column: Option<String>,
    /// For the `file` or the `name` of a row, the id or the name that its student has in the roster.
    #[cfg_attr(feature = "typescript", ts(optional, type = "Record<string, string>"))]
    matches: Option<Value>,
}

/// The marks of a class. All that is about a roster is there only if one was given.
#[serde_with::skip_serializing_none]
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "MarkSheet", optional_fields))]
pub(super) struct MarksJson {
    #[serde(flatten)]
    marks: Marks,
    /// The roster with the marks filled in, and nothing else changed.
    roster: Option<String>,
    /// If the roster was given as bytes, this is the same in its own encoding.
    #[cfg_attr(feature = "typescript", ts(optional, type = "Uint8Array"))]
    roster_bytes: Option<Vec<u8>>,
    /// The title of the column that has the marks.
    column: Option<String>,
    /// The rows that belong to no one in the roster, or to more than one.
    unmatched: Option<Vec<MarkRow>>,
    /// What to know before the roster is imported.
    warnings: Option<Vec<String>>,
}

/// The arguments that a caller has given as bytes, which JSON cannot hold.
#[derive(Default)]
pub struct GivenFiles {
    /// Each file of hand-ins, after its name.
    pub hand_ins: Vec<(String, Vec<u8>)>,
    pub sheet: Option<Vec<u8>>,
    pub roster: Option<Vec<u8>>,
}

/// `links` is one text, or a list of them. `options` is null for exercises.
pub async fn mark(links: &Value, options: &Value, files: GivenFiles, runner: &Runner) -> Result<String> {
    let runner = &runner.clone().counting(Unit::MarkedHandIn);
    let lines = if links.is_list() { links.items() } else { std::slice::from_ref(links) };
    let lines: Option<Vec<&str>> = lines.iter().map(Value::text).collect();
    let lines = lines
        .ok_or_else(|| Error::invalid("mark takes a text with links in it, a list of links, or the bytes of a zip"))?;
    let options: MarkOptions =
        if options.is_null() { MarkOptions::default() } else { from_object(options, "the options")? };
    let mut batch = Batch { pasted: lines.join("\n").into(), ..Batch::default() };
    batch.sheet = sheet(options.sheet.as_ref(), files.sheet, runner)
        .await
        .map_err(|error| error.within("sheet"))?
        .map(Into::into);
    batch.question = options.question.as_ref().map(read_count).transpose().map_err(|error| error.within("question"))?;

    let of_the_roster = |error: Error| error.within("roster");
    let roster = match &files.roster {
        Some(bytes) => Some(runner.call(UNPACKER, &Request::DecodeExactly.with(bytes)).await.map_err(of_the_roster)?),
        None => options.roster.map(|text| ExactText { text, encoding: String::new() }),
    };
    let mut choices = RosterChoices { column: options.column, matches: Vec::new() };
    if let Some(roster) = &roster {
        // A roster that cannot be used is refused before the marking, which may take minutes.
        roster::fill(&roster.text, &Marks::default(), &choices).map_err(of_the_roster)?;
    }

    let infos: Vec<FileInfo> =
        files.hand_ins.iter().map(|(name, bytes)| FileInfo { name: name.clone(), size: bytes.len() }).collect();
    let all: Vec<u8> = files.hand_ins.into_iter().flat_map(|(_, bytes)| bytes).collect();
    batch.files = collect(&all, &infos, runner).await?.files.into();
    let marks = marking::mark(&batch, runner).await?;

    let mut result =
        MarksJson { marks, roster: None, roster_bytes: None, column: None, unmatched: None, warnings: None };
    if let Some(roster) = roster {
        choices.matches = stated_matches(&options.matches.unwrap_or_default(), &result.marks.rows)?;
        let filled = roster::fill(&roster.text, &result.marks, &choices).map_err(of_the_roster)?;
        if files.roster.is_some() {
            result.roster_bytes = Some(encoded(&filled.text, &roster.encoding, runner).await?);
        }
        result.unmatched = Some(filled.unmatched.iter().map(|row| result.marks.rows[*row].clone()).collect());
        (result.roster, result.column, result.warnings) =
            (Some(filled.text), Some(filled.column), Some(filled.warnings));
    }
    // As a `Value`, a whole score is written as `1` and not `1.0`, so that a Rust caller can read it as an integer.
    Ok(to_json(&Value::of(&result)))
}

async fn sheet(given: Option<&Value>, file: Option<Vec<u8>>, runner: &Runner) -> Result<Option<String>> {
    match (file, given) {
        (Some(bytes), _) => match super::files::unpack(&bytes, runner).await? {
            Unpacked::Text(decoded) => Ok(Some(decoded.text)),
            Unpacked::Sheets(_) => Err(Error::invalid("must be its Markdown or its link, not a workbook")),
        },
        (None, Some(given)) if given.text().is_none() => {
            Err(Error::invalid(format!("must be its Markdown or its link, not {}", given.describe())))
        }
        (None, given) => Ok(given.and_then(Value::text).map(String::from)),
    }
}

fn stated_matches(matches: &Value, rows: &[MarkRow]) -> Result<Vec<(usize, String)>> {
    let mut stated = Vec::new();
    for (key, student) in matches.entries() {
        let is_it = |row: &MarkRow| [&row.file, &row.name].iter().any(|text| text.as_deref() == Some(&**key));
        let row = rows.iter().rposition(is_it);
        let row = row.ok_or_else(|| {
            Error::invalid(format!("matches: no row has the file or the name “{}”", clipped(key, 80)))
        })?;
        stated.push((row, student.text().map_or_else(|| student.to_string(), String::from)));
    }
    Ok(stated)
}
