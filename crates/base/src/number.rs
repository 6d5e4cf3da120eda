//! Numbers as text, and back.

use serde::Serializer;

/// Past this, doubles no longer hold every whole number.
pub const EXACT: f64 = 9_007_199_254_740_992.0;

/// Writes the shortest text that reads back as the same number.
pub fn number(value: f64) -> String {
    if is_whole(value) {
        (value as i64).to_string()
    } else if value.abs() > EXACT || value.abs() < 1e-6 {
        format!("{value:e}")
    } else {
        value.to_string()
    }
}

/// Reads decimal notation only: Rust's own parser also takes `inf` and `NaN`, which are fine names.
pub fn parse_number(text: &str) -> Option<f64> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    let is_decimal = digits.starts_with(|c: char| c.is_ascii_digit() || c == '.')
        && digits.bytes().all(|byte| byte.is_ascii_digit() || b".eE+-".contains(&byte));
    text.parse().ok().filter(|_| is_decimal)
}

/// Groups the digits in threes, so that `1234567` becomes `1,234,567`.
pub fn grouped(value: u64) -> String {
    if value < 1000 { value.to_string() } else { format!("{},{:03}", grouped(value / 1000), value % 1000) }
}

/// Writes a size briefly enough for a chart, such as `950`, `12k` or `12.5M`.
pub fn compact(value: u64) -> String {
    match [(1_000_000_000_000, 'T'), (1_000_000_000, 'G'), (1_000_000, 'M'), (1_000, 'k')]
        .into_iter()
        .find(|(unit, _)| value >= 10_000.max(*unit))
    {
        Some((unit, letter)) if value < 100 * unit && value % unit >= unit / 10 => {
            format!("{}.{}{letter}", value / unit, value % unit * 10 / unit)
        }
        Some((unit, letter)) => format!("{}{letter}", value / unit),
        None => value.to_string(),
    }
}

/// Writes a number of bytes briefly, such as `950 B` or `12 kB`.
pub fn short_bytes(value: u64) -> String {
    let figure = compact(value);
    let (digits, unit) = figure.split_at(figure.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len());
    format!("{digits} {unit}B")
}

/// Writes a size in kB, MB or GB, if it is short and still exact in that unit. It must be exact, so that a sentence can
/// compare two sizes.
pub fn round_size(bytes: u64) -> Option<String> {
    let units = [(1_000_000_000, "GB"), (1_000_000, "MB"), (1_000, "kB")];
    let (unit, name) = units.into_iter().find(|(unit, _)| bytes >= *unit)?;
    (bytes >= 10_000 && bytes.is_multiple_of((unit / 100).max(1_000)))
        .then(|| format!("{} {name}", number(bytes as f64 / unit as f64)))
}

/// Writes a whole number as `3` rather than `3.0`.
pub fn serialize_number<S: Serializer>(value: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if is_whole(*value) { serializer.serialize_i64(*value as i64) } else { serializer.serialize_f64(*value) }
}

/// Tells whether the value is a whole number that a double holds exactly.
pub fn is_whole(value: f64) -> bool {
    value.fract() == 0.0 && value.abs() <= EXACT
}
