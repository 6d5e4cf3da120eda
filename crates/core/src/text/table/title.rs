//! The titles of columns.

use super::numbers::unit;
use faultline_base::words::{clipped, listed};

/// The most bytes of a title, with its unit.
const LONGEST_TITLE: usize = 200;

/// Splits a title such as `Size (KiB)` or `size_kb` into its name and its unit. The name is in lower case, without
/// spaces and signs.
pub fn split_title(title: &str) -> (String, &str) {
    if title.len() > LONGEST_TITLE {
        return (String::new(), "");
    }
    let in_brackets = title.split_once(['(', '[']).map(|(name, unit)| (name, unit.trim_end_matches([')', ']', ':'])));
    let last_word = || title.rsplit_once([' ', '_', '/', '-']).filter(|(_, word)| unit(word).is_some());
    let (name, unit) = in_brackets.or_else(last_word).unwrap_or((title, ""));
    let name = name.trim_end().trim_end_matches(" in").trim_end_matches("_in");
    (
        name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect(),
        unit.trim().trim_start_matches("in "),
    )
}

pub fn listed_titles(titles: &[&str]) -> String {
    listed(titles.iter().map(|title| format!("“{}”", clipped(title, 30))), 8)
}
