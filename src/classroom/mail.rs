//! Finds the links in what a lecturer pastes: a list, a spreadsheet, or whole mails.

use crate::engine::{Result, limits};
use crate::formats::read::up_to_version;
use std::borrow::Cow;

const MOST_HAND_INS: usize = 2_000;
const LONGEST_MAIL_LINE: usize = 998;

/// Each link with the number of its line. A line that holds none stands for itself.
pub fn links(text: &str) -> Result<Vec<(usize, String)>> {
    let mut links = Vec::new();
    for (number, line) in unwrapped(text) {
        let line = undisguised(&line).map_or(line, Cow::from);
        let mut found: Vec<&str> = links_in(&line).take(MOST_HAND_INS + 1).collect();
        // Markdown and mail give a link twice: as its text and as its target.
        found.dedup_by(|a, b| a == b && line.contains(['(', '<']));
        links.extend(if found.is_empty() { vec![&*line] } else { found }.into_iter().map(|link| (number, link.into())));
        limits::at_most(links.len(), MOST_HAND_INS, "hand-ins")?;
    }
    Ok(links)
}

/// Mail filters put a link, percent-encoded, into an address of their own.
fn undisguised(line: &str) -> Option<String> {
    let start =
        ["%23%2F", "%23%2f", "%23/"].into_iter().find_map(|mark| line.find(mark)).filter(|_| !line.contains("#/"))?;
    let encoded = line[start..].split(|c: char| c == '&' || c.is_whitespace()).next()?;
    let mut pieces = encoded.split('%');
    pieces.next();
    pieces
        .map(|piece| Some(format!("{}{}", char::from(u8::from_str_radix(piece.get(..2)?, 16).ok()?), &piece[2..])))
        .collect()
}

/// The lines that are not empty, with their numbers. A link that mail has wrapped, and perhaps quoted, is joined again.
fn unwrapped(text: &str) -> Vec<(usize, Cow<'_, str>)> {
    const MOST_PIECES: usize = 200;
    let is_whole = |link: &str| link.rsplit_once("&v=").is_some_and(|(_, version)| !version.is_empty());
    let (mut rest, mut lines) = ((1..).zip(text.lines()), Vec::new());
    while let Some((number, line)) =
        rest.find(|(_, line)| !line.trim().is_empty()).filter(|_| lines.len() <= MOST_HAND_INS)
    {
        let mut line = Cow::from(line.trim_end());
        if line.rsplit_once("#/").is_some_and(|(_, link)| !is_whole(link) && !link.contains(char::is_whitespace)) {
            let (mut ahead, mut joined) = (rest.clone(), line.to_string());
            for _ in 0..MOST_PIECES {
                let next = ahead.next().map_or("", |(_, next)| next);
                let piece = next.trim_start_matches(['>', ' ']).trim_end();
                if piece.is_empty() || piece.len() > LONGEST_MAIL_LINE || piece.contains("#/") {
                    break;
                }
                joined += piece;
                if joined.get(joined.len().saturating_sub(piece.len() + 3)..).is_some_and(is_whole) {
                    (line, rest) = (joined.into(), ahead);
                    break;
                }
            }
        }
        lines.push((number, line));
    }
    lines
}

fn links_in(line: &str) -> impl Iterator<Item = &str> {
    let ends = |c: char| c.is_whitespace() || "#\"<>()[]|".contains(c);
    line.match_indices("#/").map(move |(start, _)| {
        let end = line[start + 1..].find(ends).map_or(line.len(), |length| start + 1 + length);
        up_to_version(&line[start..end])
    })
}
