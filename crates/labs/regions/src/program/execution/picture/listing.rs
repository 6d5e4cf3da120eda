//! The program and its output, for a picture that has no editor beside it: in an embed, on a projector or on paper.

use super::Situation;
use super::layout::{HEADING, LABEL};
use faultline_core::picture::{Drawing, SMALL, Style, Tone, Viewport, fitted, text_width};

const ROW: f64 = 21.0;
const NUMBERS: f64 = 30.0;
const GAP: f64 = 14.0;
const MOST_OUTPUT_ROWS: usize = 4;
/// The height of the output under a narrow picture, which has only its last row.
pub const SHORT_OUTPUT_HEIGHT: f64 = LABEL + 8.0;
const CODE: Style = Style::START.union(Style::MONO);

/// Breaks a line of code or of output into rows that fit a width. Each row has its indentation and its text.
fn rows(line: &str, width: f64) -> Vec<(f64, String)> {
    let line = line.replace('\t', "    ");
    let spaces = line.len() - line.trim_start_matches(' ').len();
    let indent = text_width(&line[..spaces / 2], SMALL).min(width / 3.0);
    let mut rows = vec![(indent, String::new())];
    // SVG keeps no run of ordinary spaces.
    for word in line[spaces..].split_inclusive([' ', '.', '(']).map(|word| word.replace(' ', "\u{a0}")) {
        let is_too_long = text_width(&word, SMALL) > width * 0.6;
        let parts: Vec<String> = if is_too_long { word.chars().map(String::from).collect() } else { vec![word] };
        for part in parts {
            match rows.last_mut() {
                Some((indent, row))
                    if *indent + text_width(row, SMALL) + text_width(part.trim_end(), SMALL) <= width =>
                {
                    *row += &part
                }
                _ => rows.push((indent + GAP, part)),
            }
        }
    }
    rows
}

fn last_output_rows(console: &str, width: f64, most: usize) -> Vec<(f64, String)> {
    let lines: Vec<&str> = console.lines().rev().take(most).collect();
    let mut all: Vec<(f64, String)> = lines.into_iter().rev().flat_map(|line| rows(line, width)).collect();
    all.split_off(all.len().saturating_sub(most))
}

/// Draws the lines around the step's own, and under them the end of the output. Returns the width that this takes.
pub fn code_and_output(drawing: &mut Drawing, lines: &[String], situation: &Situation, viewport: Viewport) -> f64 {
    let longest = lines.iter().map(|line| text_width(line.trim_start(), SMALL) + 20.0).fold(0.0, f64::max);
    let width = (NUMBERS + longest).clamp(200.0, viewport.width * 0.4);
    let output = last_output_rows(&situation.console, width - 4.0, MOST_OUTPUT_ROWS);
    let output_height = HEADING + ROW * output.len().max(1) as f64;
    let room = (((viewport.height - output_height - 4.0) / ROW) as usize).max(1);

    let rows_of = |line: usize| rows(&lines[line - 1], width - NUMBERS);
    let (mut first, mut last, mut used) = (situation.line, situation.line, rows_of(situation.line).len());
    loop {
        let before = (first, last);
        if first > 1 && used + rows_of(first - 1).len() <= room {
            first -= 1;
            used += rows_of(first).len();
        }
        if last < lines.len() && used + rows_of(last + 1).len() <= room {
            last += 1;
            used += rows_of(last).len();
        }
        if before == (first, last) {
            break;
        }
    }
    let mut y = 2.0;
    for line in first..=last {
        let mut own = rows_of(line);
        own.truncate(room);
        let height = ROW * own.len() as f64;
        let lit = if situation.is_failing { Tone::BROKEN } else { Tone::NOW.inert() };
        let mark = drawing.mark("line", line, (0.0, y), if line == situation.line { lit } else { Tone::INERT });
        if line == situation.line {
            mark.rect((0.0, 0.0), (width, height), Style::SHADE);
        }
        mark.text((NUMBERS - 8.0, ROW / 2.0), SMALL, Style::END | Style::MONO | Style::MUTED, &line.to_string());
        for (index, (indent, text)) in own.iter().enumerate() {
            mark.text((NUMBERS + indent, ROW * (index as f64 + 0.5)), SMALL, CODE, text);
        }
        y += height;
    }

    let top = viewport.height - output_height;
    drawing.heading("output", (0.0, top + HEADING / 2.0), "Output");
    let mark = drawing.mark("printed", 0, (0.0, top + HEADING), Tone::INERT);
    if output.is_empty() {
        mark.text((0.0, ROW / 2.0), SMALL, Style::START | Style::MUTED, "Nothing yet.");
    }
    for (index, (indent, text)) in output.iter().enumerate() {
        mark.text((*indent, ROW * (index as f64 + 0.5)), SMALL, CODE, text);
    }
    width + GAP
}

/// Draws the last row of the output, under the memory.
pub fn short_output(drawing: &mut Drawing, situation: &Situation, top: f64) {
    const TITLE_WIDTH: f64 = 58.0;
    let y = top + SHORT_OUTPUT_HEIGHT / 2.0;
    let last = situation.console.lines().next_back().unwrap_or_default();
    let text = fitted(last.trim(), SMALL, drawing.width - TITLE_WIDTH);
    drawing.heading("output", (1.0, y), "Output").text((TITLE_WIDTH, 0.0), SMALL, CODE, &text);
}
