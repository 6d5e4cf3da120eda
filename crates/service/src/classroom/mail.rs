//! Finds the links in what a lecturer pastes: a list, a spreadsheet, or whole mails.

use faultline_base::{Result, limits};
use faultline_scene::link::up_to_version;
use std::borrow::Cow;

const MOST_HAND_INS: usize = 2_000;
const MOST_LINES: usize = 100_000;
const LONGEST_MAIL_LINE: usize = 998;

/// Each link with the number of its line. A line that holds none stands for itself.
pub fn links(text: &str) -> Result<Vec<(usize, String)>> {
    let (mut rows, mut links) = (Vec::new(), 0);
    for (number, line) in unwrapped(text) {
        let plain = undisguised(&line);
        let mut found: Vec<&str> = links_in(&plain).take(MOST_HAND_INS + 1).collect();
        // Markdown and mail give a link twice: as its text and as its target.
        found.dedup_by(|a, b| a == b && line.contains(['(', '<']));
        links += found.len();
        limits::at_most(links, MOST_HAND_INS, "hand-ins")?;
        rows.extend(if found.is_empty() { vec![&*line] } else { found }.into_iter().map(|link| (number, link.into())));
        limits::at_most(rows.len(), MOST_LINES, "lines")?;
    }
    Ok(rows)
}

/// Mail filters put a link, percent-encoded, into an address of their own.
fn undisguised(line: &str) -> String {
    let decoded = |word: &str| {
        let start = ["%23%2F", "%23%2f", "%23/"].into_iter().find_map(|mark| word.find(mark))?;
        let encoded = word[start..].split('&').next().filter(|_| !word.contains("#/"))?;
        let piece =
            |piece: &str| Some(format!("{}{}", char::from(u8::from_str_radix(piece.get(..2)?, 16).ok()?), &piece[2..]));
        encoded.split('%').skip(1).map(piece).collect::<Option<String>>()
    };
    let words = line.split_inclusive(|c: char| c.is_whitespace() || "<>\"".contains(c));
    words.map(|word| decoded(word).map_or(Cow::from(word), |link| Cow::from(link + " "))).collect()
}

/// The lines that are not empty, with their numbers. A link that mail has wrapped, and perhaps quoted, is joined again.
fn unwrapped(text: &str) -> Vec<(usize, Cow<'_, str>)> {
    const MOST_PIECES: usize = 200;
    let is_whole = |link: &str| {
        ["&v=", "&amp;v="].iter().filter_map(|mark| link.rsplit_once(mark)).any(|(_, version)| !version.is_empty())
    };
    let (mut rest, mut lines) = ((1..).zip(text.lines()), Vec::new());
    while let Some((number, line)) =
        rest.find(|(_, line)| !line.trim().is_empty()).filter(|_| lines.len() <= MOST_LINES)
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
                if joined.get(joined.len().saturating_sub(piece.len() + "&amp;v=".len())..).is_some_and(is_whole) {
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
