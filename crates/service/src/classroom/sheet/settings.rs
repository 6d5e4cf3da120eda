//! The lines of a sheet that are settings of a question, and not its text.

use faultline_base::words::{clipped, suggestion};
use faultline_base::{Error, Result};

const KEYS: [&str; 11] =
    ["Task", "Scene", "Points", "Varies", "Ask", "Keep lines", "Output", "Callers", "Forbid", "Time", "Limit (…)"];

/// A line such as `- Points: 2`, with its value.
pub enum SettingLine<'a> {
    Task(&'a str),
    Points(&'a str),
    Varies(&'a str),
    Scene(&'a str),
    Keep(&'a str),
    Limit(String, &'a str),
    Ask(&'a str),
    Output(&'a str),
    Callers(&'a str),
    Forbid(&'a str),
    Time(&'a str),
}

fn bare(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || "*_`".contains(c))
}

fn without_its_bullet(line: &str) -> &str {
    bare(line.trim_start_matches(|c: char| c.is_whitespace() || "-+•".contains(c)))
}

fn key_and_value(line: &str) -> Option<(String, &str)> {
    let (key, value) = without_its_bullet(line).split_once(':').filter(|(key, _)| key.len() < 60)?;
    Some((bare(key).replace(char::is_whitespace, " ").to_ascii_lowercase(), bare(value)))
}

/// Reads a line that is a setting wherever in a question it stands.
pub fn setting(line: &str) -> Option<SettingLine<'_>> {
    if without_its_bullet(line).starts_with("[Scene]") {
        return Some(SettingLine::Scene(without_its_bullet(line)));
    }
    let (key, value) = key_and_value(line)?;
    Some(match &*key {
        "task" => SettingLine::Task(value),
        "points" => SettingLine::Points(value),
        "varies" => SettingLine::Varies(value),
        "scene" => SettingLine::Scene(value),
        "keep lines" => SettingLine::Keep(value),
        _ => SettingLine::Limit(key.strip_prefix("limit (")?.strip_suffix(')')?.into(), value),
    })
}

/// Reads a line that is a setting only within a list of settings. Elsewhere “Output: 5” is a part of the question's text.
fn listed_setting(line: &str) -> Option<SettingLine<'_>> {
    let (key, value) = key_and_value(line).filter(|_| is_listed(line))?;
    Some(match &*key {
        "ask" => SettingLine::Ask(value),
        "output" => SettingLine::Output(value),
        "callers" => SettingLine::Callers(value),
        "forbid" => SettingLine::Forbid(value),
        "time" => SettingLine::Time(value),
        _ => return None,
    })
}

fn is_listed(line: &str) -> bool {
    ["- ", "* ", "+ "].iter().any(|mark| line.trim_start().starts_with(mark))
}

/// Tells for each line whether it stands in a list of settings, or right beside one.
pub fn lists_of_settings(lines: &[&str]) -> Vec<bool> {
    let mut is_in_a_list = vec![false; lines.len()];
    let forwards: Vec<usize> = (0..lines.len()).collect();
    for indexes in [forwards.clone(), forwards.into_iter().rev().collect()] {
        let mut is_open = false;
        for index in indexes {
            is_in_a_list[index] |= is_open;
            let line = lines[index];
            is_open = (is_listed(line) && setting(line).is_some()) || (is_open && listed_setting(line).is_some());
        }
    }
    is_in_a_list
}

/// Reads a line of a question. In a list of settings an unknown key is refused: if it were taken for text, a misspelt
/// setting would go unnoticed.
pub fn setting_in_a_question(line: &str, is_in_a_list: bool) -> Result<Option<SettingLine<'_>>> {
    let found = setting(line).or_else(|| listed_setting(line).filter(|_| is_in_a_list));
    let is_an_option = ["[ ]", "[x]", "[X]"].iter().any(|mark| without_its_bullet(line).starts_with(mark));
    match line.split_once(':') {
        Some((key, _)) if found.is_none() && is_in_a_list && is_listed(line) && !is_an_option => {
            let key = key.trim_matches(|c: char| c.is_whitespace() || "-+*_".contains(c));
            Err(Error::invalid(format!(
                "“{}” is no setting of a question; {}",
                clipped(key, 40),
                suggestion(key, &KEYS)
            )))
        }
        _ => Ok(found),
    }
}
