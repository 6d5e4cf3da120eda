//! Finds the links in what a lecturer pastes: a list, a spreadsheet, or whole mails.

use super::link_filters::with_links_decoded;
use faultline_base::{Result, limits};
use faultline_scene::link::up_to_version;
use std::borrow::Cow;
use std::collections::HashSet;

pub const MOST_HAND_INS: usize = 2_000;
const MOST_LINES: usize = 100_000;
const LONGEST_MAIL_LINE: usize = 998;
/// The most lines over which one link is followed.
const MOST_PIECES: usize = 200;

/// What was found on a line.
pub enum Pasted {
    /// A link from `#/` on. It may be damaged.
    Link(String),
    /// A whole line that holds no link.
    Text(String),
}

/// Lists the links in a text, and the lines that hold none, each after the number of its line.
pub fn find_links(text: &str) -> Result<Vec<(usize, Pasted)>> {
    limits::text_size(text.len())?;
    let mut found = Vec::new();
    let mut link_count = 0;
    // The source of a page gives a link several times, on lines of their own.
    let (is_html, mut seen) = (text.contains("href="), HashSet::new());
    for (number, line) in unwrapped_lines(text) {
        let decoded = with_links_decoded(&line);
        let mut links: Vec<&str> = links_in(&decoded).take(MOST_HAND_INS + 1).collect();
        // Markdown and mail give a link twice: as its text and as its target.
        if line.contains(['(', '<']) {
            links.dedup();
        }
        let is_without_a_link = links.is_empty();
        links.retain(|link| !is_html || seen.insert(link.replace("&amp;", "&")));
        link_count += links.len();
        limits::at_most(link_count, MOST_HAND_INS, "hand-ins")?;
        if is_without_a_link {
            found.push((number, Pasted::Text(line.into())));
        }
        for link in links {
            found.push((number, Pasted::Link(link.into())));
        }
        limits::at_most(found.len(), MOST_LINES, "lines")?;
    }
    Ok(found)
}

/// Lists the lines that are not empty, with their numbers. A link that mail has wrapped is joined into one line again.
fn unwrapped_lines(text: &str) -> Vec<(usize, Cow<'_, str>)> {
    let mut lines = Vec::new();
    let mut rest = text.lines().enumerate();
    while let Some((index, line)) = rest.next() {
        let line = line.trim_end();
        if line.is_empty() {
            continue;
        }
        match rejoined(line, rest.clone().map(|(_, line)| line)) {
            Some((joined, further_lines)) => {
                lines.push((index + 1, joined.into()));
                rest.nth(further_lines - 1);
            }
            None => lines.push((index + 1, line.into())),
        }
        if lines.len() > MOST_LINES {
            break;
        }
    }
    lines
}

/// If a line ends within a link, this completes it from the following lines, which may be quoted with `>`. It gives the
/// whole line, and how many of the following lines that took.
fn rejoined<'a>(line: &str, following: impl Iterator<Item = &'a str>) -> Option<(String, usize)> {
    let (_, link) = line.rsplit_once("#/")?;
    if has_a_version(link) || link.contains(char::is_whitespace) {
        return None;
    }
    let mut joined = line.to_string();
    for (index, next) in following.take(MOST_PIECES).enumerate() {
        let piece = next.trim_start_matches(['>', ' ']).trim_end();
        if piece.is_empty() || piece.len() > LONGEST_MAIL_LINE || piece.contains("#/") {
            return None;
        }
        joined += piece;
        // The version mark may have begun on the line before.
        let tail = joined.len().saturating_sub(piece.len() + "&amp;v=".len());
        if joined.get(tail..).is_some_and(has_a_version) {
            return Some((joined, index + 1));
        }
    }
    None
}

/// A whole link ends in its version.
fn has_a_version(link: &str) -> bool {
    ["&v=", "&amp;v="].iter().filter_map(|mark| link.rsplit_once(mark)).any(|(_, version)| !version.is_empty())
}

fn links_in(line: &str) -> impl Iterator<Item = &str> {
    let ends = |c: char| c.is_whitespace() || "#\"<>()[]|".contains(c);
    line.match_indices("#/").map(move |(start, _)| {
        let end = line[start + 1..].find(ends).map_or(line.len(), |length| start + 1 + length);
        up_to_version(line[start..end].split("&nbsp;").next().unwrap_or_default())
    })
}
