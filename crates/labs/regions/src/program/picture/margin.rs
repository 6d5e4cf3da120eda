//! Lays the bars out in the margin of the program's editor, which shows the lines themselves.

use super::code::note_style;
use super::focus::Highlights;
use super::layout::{BarColumn, ProgramLayout, ProgramRow, chosen_lifetimes, drawn, has_a_caller};
use crate::program::run::solved::Solved;
use faultline_core::picture::margin::{LineMark, ROW, TOP, middle_of};
use faultline_core::picture::{Drawing, SMALL, Style, Tone, Viewport, text_width};

const JUMPS_WIDTH: f64 = 30.0;
const NARROWEST_COLUMN: f64 = 36.0;
/// A step is about two lifetimes at most, and a question about the next step may name a third. These are shown even if
/// the margin has to grow for them.
const FEWEST_COLUMNS: usize = 3;

/// Gives each bar a column that is as wide as its name, and puts the name just above the bar.
pub fn layout(solved: Solved, focus: &Highlights, viewport: Viewport) -> ProgramLayout {
    let facts = solved.facts;
    let function = focus.function.map(|function| &facts.functions[function]);
    let has_jumps = function.is_some_and(|function| !function.jumps.is_empty());
    let left = if has_jumps { JUMPS_WIDTH } else { 0.0 };
    let width_of =
        |lifetime: u32| (text_width(&facts.lifetimes[lifetime as usize].name, SMALL) + 10.0).max(NARROWEST_COLUMN);
    let all = function.map(|function| drawn(facts, function)).unwrap_or_default();
    let fits =
        |shown: &Vec<u32>| left + shown.iter().map(|&lifetime| width_of(lifetime)).sum::<f64>() <= viewport.width;
    let most = all.len().min((viewport.width / NARROWEST_COLUMN) as usize);
    let fitting = (FEWEST_COLUMNS..=most).rev().map(|count| chosen_lifetimes(all.clone(), focus, count)).find(fits);

    let mut right = left;
    let mut columns = Vec::new();
    for lifetime in fitting.unwrap_or_else(|| chosen_lifetimes(all, focus, FEWEST_COLUMNS)) {
        let (own, width) = (&facts.lifetimes[lifetime as usize], width_of(lifetime));
        let first_line = solved.lines(solved.history.least().of(lifetime)).first().copied().unwrap_or(own.line);
        let name_y = middle_of(first_line) - ROW / 2.0 - SMALL / 2.0;
        columns.push(BarColumn { lifetime, x: right + width / 2.0, name: own.name.clone(), name_y, width });
        right += width;
    }
    let last = function.map_or(0, |function| *function.lines.end());
    let mut rows: Vec<ProgramRow> = (1..=last).map(ProgramRow::Line).collect();
    rows.extend(function.filter(|function| has_a_caller(facts, function)).map(|_| ProgramRow::Caller));
    ProgramLayout {
        rows,
        top: TOP,
        row_height: ROW,
        size: SMALL,
        is_in_a_margin: true,
        has_jumps,
        code: 0.0,
        letters: 0,
        is_tight: false,
        columns,
        notes: Some(right + 8.0),
        right,
    }
}

/// Adds the words beside the lines, and leaves it to the editor to highlight lines and to show words that have no room.
pub fn notes(drawing: &mut Drawing, focus: &Highlights, layout: &ProgramLayout, viewport: Viewport) {
    let left = layout.notes.unwrap_or(layout.right);
    drawing.is_in_a_margin = true;
    drawing.width = layout.right;
    drawing.least_width = if layout.columns.len() <= FEWEST_COLUMNS { layout.right } else { 0.0 };
    drawing.line_marks = focus.lit.iter().map(|&(line, tone)| LineMark { line, hue: tone.hue, words: None }).collect();
    let mut beside = |key: &str, line: u32, tone: Tone, style: Style, text: &str| {
        // Proportional letters are narrower than the estimate.
        let right = left + text_width(text, SMALL * 0.92);
        if right <= viewport.width {
            drawing.mark(key, line as usize, (left, middle_of(line)), tone.inert()).text(
                (0.0, 0.0),
                SMALL,
                style,
                text,
            );
            drawing.width = drawing.width.max(right);
        }
        right <= viewport.width
    };
    if layout.rows.last() == Some(&ProgramRow::Caller) {
        beside("caller", layout.rows.len() as u32, Tone::NEUTRAL, Style::START | Style::MUTED, "back in the caller");
    }
    let without_room: Vec<LineMark> = (focus.notes.iter())
        .filter(|(note, tone)| !beside("note", note.line, *tone, note_style(*tone), &note.text))
        .map(|(note, tone)| LineMark { line: note.line, hue: tone.hue, words: Some(note.text.clone()) })
        .collect();
    drawing.line_marks.extend(without_room);
    drawing.focus = layout.columns.first().map(|column| (column.x, column.name_y));
}
