//! A case of the Failure Map archive, as its JSON or as the text of its page. It has a program with a bug, and one
//! with a fix that fails.

use super::options::ReadOptions;
use super::python_source::scene_for;
use super::reading::Reading;
use faultline_base::words::count;
use faultline_base::{Error, Result};
use faultline_core::text::json;

/// Each program's key in the JSON, the end of its heading on the page, and our label.
const PROGRAMS: [[&str; 3]; 2] =
    [["broken", " / The failure", "The case’s bug"], ["attempt", " / The unsuccessful fix", "The case’s failed fix"]];

/// Returns None if the text is not a Failure Map case.
pub fn read(text: &str, options: &ReadOptions) -> Option<Result<Reading>> {
    Some(reading(programs_in(text)?, options))
}

pub fn recognises(text: &str) -> bool {
    programs_in(text).is_some()
}

/// Finds the programs of a case, each after its label.
fn programs_in(text: &str) -> Option<Vec<(&'static str, String)>> {
    in_json(text).or_else(|| on_page(text)).filter(|programs| !programs.is_empty())
}

fn reading(programs: Vec<(&str, String)>, options: &ReadOptions) -> Result<Reading> {
    let mut scenes = Vec::new();
    let mut warning = None;
    for (label, source) in programs {
        let not_ours = || Error::unreadable("this Failure Map case is about an algorithm that no lab has");
        let found = scene_for(&source, options).ok_or_else(not_ours)??;
        // Every case has a `solve`, which may happen to take as many arguments as a lab's. Only its tests show the lab.
        if found.scene.tests.is_empty() {
            return Err(not_ours());
        }
        warning = warning.or(found.warning);
        scenes.push((label.to_string(), found.scene));
    }
    let programs = count(scenes.len(), "program");
    let first = &scenes[0].1;
    let summary = format!(
        "Read a Failure Map case for the lab “{}”: {programs} and {}.",
        first.about().title,
        count(first.tests.len(), "test")
    );
    Ok(Reading::of_several(scenes, summary).stating_code(true).with_warnings(warning))
}

fn in_json(text: &str) -> Option<Vec<(&'static str, String)>> {
    let test = (text.trim_start().starts_with('{') && text.contains("\"implementations\""))
        .then(|| json::parse(text).ok())??;
    let program = |[key, _, label]: [&'static str; 3]| {
        Some((label, test.get("implementations").get(key).get("source").text()?.into()))
    };
    Some(PROGRAMS.into_iter().filter_map(program).collect())
}

/// A program stands between the line with its exit status and the table of its results.
fn on_page(text: &str) -> Option<Vec<(&'static str, String)>> {
    let text =
        text.contains(PROGRAMS[0][1]).then(|| text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " "))?;
    let program = |[_, heading, label]: [&'static str; 3]| {
        let after = text.lines().skip_while(|line| !line.trim_end().ends_with(heading)).skip(1);
        let mut lines = after.skip_while(|line| line.trim().is_empty());
        lines.next().filter(|status| status.starts_with("Exit "))?;
        let lines = lines.take_while(|line| !line.starts_with("Boundary fixture") && !line.starts_with("SHA-256"));
        Some((label, lines.flat_map(|line| [line, "\n"]).collect()))
    };
    Some(PROGRAMS.into_iter().filter_map(program).collect())
}
