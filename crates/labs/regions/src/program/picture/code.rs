//! The lines of the program, the jumps between them, and the words beside them.

use super::focus::{Highlights, ProgramSnapshot};
use super::layout::{LETTER, NUMBER_GAP, ProgramLayout, ProgramRow, line_text};
use crate::program::run::beats::ProgramStep;
use faultline_base::sorting::indices_by;
use faultline_base::words::clipped;
use faultline_core::picture::{Drawing, SMALL, Style, Tone, Vec2, fitted, path};

const KEYWORDS: [&str; 22] = [
    "as", "break", "const", "continue", "else", "enum", "fn", "for", "if", "impl", "in", "let", "loop", "match", "mut",
    "ref", "return", "static", "struct", "use", "where", "while",
];
/// The number of jump arrows that can run side by side.
const LANES: usize = 3;

pub fn lit_lines(drawing: &mut Drawing, focus: &Highlights, layout: &ProgramLayout) {
    for (index, &(line, tone)) in focus.lit.iter().enumerate() {
        if let Some(y) = layout.y_of_line(line) {
            let size = (layout.right - 2.0, layout.row_height - 2.0);
            drawing.mark("lit", index, (2.0, y), tone.inert()).rect((0.0, -size.1 / 2.0), size, Style::SHADE);
        }
    }
}

pub fn lines(drawing: &mut Drawing, snapshot: &ProgramSnapshot, focus: &Highlights, layout: &ProgramLayout) {
    let facts = snapshot.solved.facts;
    for (index, row) in layout.rows.iter().enumerate() {
        let at = (layout.code, layout.y(index));
        match row {
            ProgramRow::Line(line) => {
                let is_elsewhere =
                    focus.function.is_some_and(|function| !facts.functions[function].lines.contains(line))
                        && focus.lit.iter().all(|(lit, _)| lit != line);
                let text = line_text(&facts.lines[*line as usize - 1]);
                // If the lines do not fit, their indentation is halved.
                let indent = text.len() - text.trim_start_matches(' ').len();
                let text = clipped(&text[if layout.is_tight { indent / 2 } else { 0 }..], layout.letters);
                code_line(drawing, *line, &text, is_elsewhere, at, layout.size);
            }
            ProgramRow::Gap => {
                drawing.mark("gap", index, at, Tone::INERT).text((0.0, 0.0), SMALL, Style::START | Style::MUTED, "…");
            }
            ProgramRow::Caller => {
                let mark = drawing.mark("caller", 0, at, Tone::INERT);
                mark.text((0.0, 0.0), SMALL, Style::START | Style::MUTED, "back in the caller");
            }
            ProgramRow::Note(note, text) => {
                let (_, tone) = focus.notes[*note];
                drawing.mark("under", index, at, tone.inert()).text((8.0, 0.0), SMALL, note_style(tone), text);
            }
        }
    }
    for (index, (note, tone)) in focus.notes.iter().enumerate() {
        let is_under = layout.rows.iter().any(|row| matches!(row, ProgramRow::Note(own, _) if *own == index));
        if let Some(at) = layout.notes.zip(layout.y_of_line(note.line)).filter(|_| !is_under) {
            // A note that is too long and got no row of its own is cut short.
            let text = fitted(&note.text, SMALL * 0.9, layout.right - at.0);
            drawing.mark("note", note.line as usize, at, tone.inert()).text(
                (0.0, 0.0),
                SMALL,
                note_style(*tone),
                &text,
            );
        }
    }
}

pub fn note_style(tone: Tone) -> Style {
    Style::START | Style::TINT | if tone == Tone::BROKEN { Style::BOLD } else { Style::PLAIN }
}

/// Draws a line of code from `at` on, with its number to the left. Each word is placed separately, since SVG does not
/// keep runs of spaces.
pub fn code_line(drawing: &mut Drawing, line: u32, text: &str, is_elsewhere: bool, at: Vec2, size: f64) {
    let mark = drawing.mark("line", line as usize, at, Tone::PROMOTED.plain().inert());
    mark.text((-NUMBER_GAP, 0.0), SMALL, Style::END | Style::MONO | Style::MUTED, &line.to_string());
    let mut x = 0.0;
    let mut is_comment = false;
    let mut quotes = 0;
    for word in text.split(' ') {
        is_comment |= word.starts_with("//") && quotes % 2 == 0;
        let style = match word {
            _ if is_comment || is_elsewhere => Style::MUTED,
            _ if quotes % 2 == 0 && KEYWORDS.contains(&word) => Style::TINT,
            _ => Style::PLAIN,
        };
        mark.text((x, 0.0), size, Style::START | Style::MONO | style, word);
        quotes += word.matches('"').count();
        x += word.chars().chain([' ']).map(|letter| if letter < '\u{2e80}' { LETTER } else { 1.1 }).sum::<f64>() * size;
    }
}

pub fn jumps(drawing: &mut Drawing, snapshot: &ProgramSnapshot, focus: &Highlights, layout: &ProgramLayout) {
    let Some(function) =
        focus.function.filter(|_| layout.has_jumps && (snapshot.step.is_some() || snapshot.solver_step > 0))
    else {
        return;
    };
    let mut lanes: [Vec<(u32, u32)>; LANES] = Default::default();
    let jumps = &snapshot.solved.facts.functions[function].jumps;
    for index in indices_by(jumps.len(), |index| jumps[index].0.abs_diff(jumps[index].1)) {
        let (index, (from, to)) = (index as usize, jumps[index as usize]);
        let Some((start, end)) = layout.y_of_line(from).zip(layout.y_of_line(to)) else { continue };
        let is_clear =
            |lane: &Vec<(u32, u32)>| lane.iter().all(|&(low, high)| high < from.min(to) || from.max(to) < low);
        let lane = lanes.iter().position(is_clear).unwrap_or(LANES - 1);
        lanes[lane].push((from.min(to), from.max(to)));
        let is_now = focus.jump == Some((from, to)) || matches!(snapshot.step, Some(ProgramStep::Flow { .. }));
        // The arrow leaves from the lower half of its line, so that it does not meet one that arrives there.
        let x = |from_the_tip: f64| if layout.is_in_a_margin { 3.0 + from_the_tip } else { 27.0 - from_the_tip };
        let side = x(13.0 + 5.0 * lane as f64);
        let start = start + 6.0;
        let mark = drawing.mark("jump", index, (0.0, 0.0), if is_now { Tone::NOW } else { Tone::NEUTRAL }.inert());
        mark.path(
            path('M', &[(x(0.0), start), (side, start), (side, end - 2.0), (x(6.0), end - 2.0)]),
            Style::WIRE | Style::THIN,
        );
        mark.path(path('M', &[(x(0.0), end - 2.0), (x(7.0), end - 6.0), (x(7.0), end + 2.0)]) + "Z", Style::HEAD);
    }
}
