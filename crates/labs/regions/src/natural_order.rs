//! Puts points in the order in which people read them, with `bb0[2]` before `bb0[10]`, and writes consecutive ones as
//! ranges.

use faultline_base::Name;
use faultline_base::sorting::{indices_by, sort_numbers};

pub struct NaturalOrder {
    /// The points, in the order in which people read them.
    pub points: Vec<u32>,
    /// The position of each point in `points`.
    pub rank: Vec<u32>,
}

/// Puts zeros in front of each run of digits, so that sorting as text agrees with sorting as numbers.
fn padded(name: &Name) -> Name {
    let Name::Text(text) = name else { return name.clone() };
    let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let pad = |run: &[u8]| {
        "0".repeat(if run[0].is_ascii_digit() { 10_usize.saturating_sub(run.len()) } else { 0 })
            + &String::from_utf8_lossy(run)
    };
    Name::Text(runs.map(pad).collect::<String>().into())
}

/// Splits a name into the text before its last number, that number, and the text after it.
fn split(name: &Name) -> Option<(&str, i64, &str)> {
    let text = match name {
        Name::Number(number) => return Some(("", *number, "")),
        Name::Text(text) => text,
    };
    let head = text.trim_end_matches(|c: char| !c.is_ascii_digit());
    let before = head.trim_end_matches(|c: char| c.is_ascii_digit());
    Some((before, head[before.len()..].parse().ok()?, &text[head.len()..])).filter(|_| !before.is_empty())
}

impl NaturalOrder {
    pub fn new(names: &[Name]) -> Self {
        let keys: Vec<Name> = names.iter().map(padded).collect();
        let points = indices_by(names.len(), |point| &keys[point]);
        let mut rank = vec![0; names.len()];
        for (place, &point) in points.iter().enumerate() {
            rank[point as usize] = place as u32;
        }
        Self { points, rank }
    }

    pub fn sort(&self, points: &mut [u32]) {
        sort_numbers(points, &|a, b| self.rank[a as usize].cmp(&self.rank[b as usize]));
    }

    /// Writes points as ranges, such as `0–3, 7` or `bb0[6–12]`. Returns None if that takes more than `room`
    /// characters.
    pub fn ranges(&self, names: &[Name], mut points: Vec<u32>, room: usize) -> Option<String> {
        self.sort(&mut points);
        let follows = |a: &u32, b: &u32| {
            split(&names[*a as usize])
                .zip(split(&names[*b as usize]))
                .is_some_and(|(a, b)| (a.0, a.2) == (b.0, b.2) && b.1.checked_sub(1) == Some(a.1))
        };
        let mut text = String::new();
        for run in points.chunk_by(follows) {
            let (first, last) = (&names[run[0] as usize], &names[run[run.len() - 1] as usize]);
            text += if text.is_empty() { "" } else { ", " };
            text += &match split(first).zip(split(last)).filter(|_| run.len() > 1) {
                Some(((before, from, after), (_, to, _))) => format!("{before}{from}–{to}{after}"),
                None => first.to_string(),
            };
            if text.chars().count() > room {
                return None;
            }
        }
        Some(text)
    }
}
