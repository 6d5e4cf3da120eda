//! Small pieces of English, shared by sentences, pictures and error messages.

use super::number::grouped;
use crate::Sentence;

/// Writes a number with its noun, such as "1 byte" or "2 bytes".
pub fn count(how_many: impl TryInto<u64>, noun: &str) -> String {
    let how_many = how_many.try_into().unwrap_or(0);
    let (stem, ending) = match noun.strip_suffix("ty") {
        _ if how_many == 1 => (noun, ""),
        Some(stem) => (stem, "ties"),
        None if noun.ends_with('s') => (noun, "es"),
        None => (noun, "s"),
    };
    format!("{} {stem}{ending}", grouped(how_many))
}

pub fn clipped(text: &str, chars: usize) -> String {
    if text.chars().nth(chars).is_none() {
        return text.into();
    }
    text.chars().take(chars.saturating_sub(1).max(1)).chain(['…']).collect()
}

/// Lists the first `most` items and counts the rest, as in "a, b, c and 4 more". The rest are never made.
pub fn listed(items: impl ExactSizeIterator<Item = String>, most: usize) -> String {
    let total = items.len();
    listed_of(items.take(most).collect(), total)
}

/// Lists the first few of `total` items, and counts the rest.
pub fn listed_of(shown: Vec<String>, total: usize) -> String {
    Sentence::listed_of(&shown.into_iter().map(Sentence::from).collect::<Vec<_>>(), total).into_plain()
}

/// Chooses one of three phrases, by whether `left` is below, equal to or above `right`.
pub fn relation(left: f64, right: f64, [below, equal, above]: [&'static str; 3]) -> &'static str {
    match left.partial_cmp(&right) {
        Some(std::cmp::Ordering::Less) => below,
        Some(std::cmp::Ordering::Greater) => above,
        _ => equal,
    }
}

/// Gives the known word that this one is likely to be a misspelling of, if there is one.
pub fn nearest<'a>(word: &str, known: &[&'a str]) -> Option<&'a str> {
    let word: String = word.to_ascii_lowercase().chars().take(40).collect();
    let (distance, nearest) =
        known.iter().map(|&candidate| (strsim::levenshtein(&word, candidate), candidate)).min()?;
    (distance <= 2.max(nearest.len() / 2) && distance < nearest.len()).then_some(nearest)
}

/// Gives a hint for a misspelt word: the nearest known one if it is close, and otherwise all of them.
pub fn suggestion(word: &str, known: &[&str]) -> String {
    match nearest(word, known) {
        Some(nearest) => format!("did you mean “{nearest}”?"),
        None if known.is_empty() => "none is expected here".into(),
        None => format!("use one of: {}", known.join(", ")),
    }
}

/// Joins the items as in "a, b or c", with the given word before the last.
pub fn series(items: &[&str], conjunction: &str) -> String {
    Sentence::series(&items.iter().copied().map(Sentence::from).collect::<Vec<_>>(), conjunction).into_plain()
}
