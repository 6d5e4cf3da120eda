//! The two buttons with which the reader of a lesson moves one line of a program up and down.

use crate::schema::PROGRAM;
use faultline_base::{Edit, Place};
use faultline_core::picture::margin::{LineMark, middle_of};
use faultline_core::picture::{Drawing, HAND, Hue, Style, Tone};

const BUTTON: f64 = 30.0;
/// The room that the two buttons take, to the left of the lanes.
pub const WIDTH: f64 = 2.0 * BUTTON + 8.0;

/// Moves the lanes aside, and adds the buttons beside the line with this number. The line stays between the program's
/// first line and its last, which open and close `main`.
pub fn add_buttons(drawing: &mut Drawing, lines: &[String], line: usize) {
    let inner = 2..lines.iter().rposition(|text| !text.trim().is_empty()).unwrap_or(0) + 1;
    if !inner.contains(&line) {
        return;
    }
    drawing.marks.iter_mut().for_each(|mark| mark.x += WIDTH);
    drawing.width += WIDTH;
    drawing.least_width += WIDTH;
    drawing.line_marks.insert(0, LineMark { line: line as u32, hue: Hue::Now, words: None });
    for (place, (to, word, tip)) in [(line - 1, "up", -7.0), (line + 1, "down", 7.0)].into_iter().enumerate() {
        let at = ((place as f64 + 0.5) * (BUTTON + 2.0), middle_of(line as u32));
        let mark = drawing.mark("move", place, at, if inner.contains(&to) { Tone::BUTTON } else { Tone::EMPTY });
        mark.rect((-BUTTON / 2.0, -13.0), (BUTTON, 26.0), Style::BOX).arrowhead((0.0, -tip), (0.0, tip));
        // A button that can go no further stays a button, so that it keeps the keyboard's focus.
        let to = if inner.contains(&to) { to } else { line };
        let edits = vec![
            Edit::Set(Place::field(PROGRAM.key), moved(lines, line, to).as_str().into()),
            Edit::View(HAND.key.into(), to.to_string().as_str().into()),
        ];
        mark.press(format!("Move the line {word}"), Edit::All(edits));
    }
}

/// Gives the program with two neighbouring lines exchanged. The line that moves is indented to suit its new place.
fn moved(lines: &[String], from: usize, to: usize) -> String {
    let mut lines = lines.to_vec();
    lines.swap(from - 1, to - 1);
    let above = &lines[to - 2];
    let indent = above.len() - above.trim_start().len() + if above.trim_end().ends_with('{') { 4 } else { 0 };
    lines[to - 1] = " ".repeat(indent) + lines[to - 1].trim_start();
    lines.join("\n")
}
