//! Fitting text, and writing coordinates.

/// The size of the smallest text in a picture.
pub const SMALL: f64 = 14.0;

/// Estimates a text's width, erring on the wide side. The estimate is close for the monospaced font.
pub fn text_width(text: &str, size: f64) -> f64 {
    text.chars().map(|c| if c < '\u{2e80}' { 0.61 } else { 1.1 }).sum::<f64>() * size
}

/// Cuts a text to fit a width. The cut is in the middle, since long names and keys tend to differ at their ends.
pub fn fitted(text: &str, size: f64, width: f64) -> String {
    let (needed, chars) = (text_width(text, size), text.chars().count());
    if needed <= width + 0.01 || chars < 3 {
        return text.into();
    }
    let kept = ((chars as f64 * width / needed) as usize).max(2) - 1;
    text.chars().take(kept.div_ceil(2)).chain(['…']).chain(text.chars().skip(chars - kept / 2)).collect()
}

/// Breaks prose into lines that fit a width.
pub fn wrapped(text: &str, size: f64, width: f64) -> Vec<String> {
    // Proportional letters are narrower than the estimate.
    let size = size * 0.92;
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if text_width(line, size) + text_width(word, size) + size / 2.0 <= width => {
                line.extend([" ", word])
            }
            _ => lines.push(fitted(word, size, width)),
        }
    }
    lines
}

/// Writes a coordinate, to a tenth of a pixel.
pub fn px(value: f64) -> String {
    let tenths = (value * 10.0).round() as i64;
    let sign = if tenths < 0 { "-" } else { "" };
    format!("{sign}{}.{}", tenths.abs() / 10, tenths.abs() % 10)
}

/// Writes SVG path data, which is a command and then its points.
pub fn path(command: char, points: &[Vec2]) -> String {
    points.iter().fold(command.into(), |data: String, (x, y)| data + &px(*x) + " " + &px(*y) + " ")
}

/// Gives the point at `distance` from `from`, on the way to `to`.
pub fn toward(from: Vec2, to: Vec2, distance: f64) -> Vec2 {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let length = (dx * dx + dy * dy).sqrt().max(0.001);
    (from.0 + dx / length * distance, from.1 + dy / length * distance)
}

/// A position or a size in a drawing, in pixels: across, then down.
pub type Vec2 = (f64, f64);
