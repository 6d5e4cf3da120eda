//! Fits the lines, the bars and the words beside them into the room that there is.

use super::focus::Highlights;
use faultline_base::sorting::sorted_by;
use faultline_core::picture::{SMALL, Viewport, fitted, text_width, wrapped};
use faultline_rust::facts::{Facts, FunctionFacts, LifetimeKind};

/// The width of a letter of the monospaced font, as a share of the font's size.
pub const LETTER: f64 = 0.6;
/// The room between a line's number and its code.
pub const NUMBER_GAP: f64 = 12.0;
const LEAST_ROW: f64 = 20.0;
const TALLEST_ROW: f64 = 38.0;
const NAME_ROW: f64 = 20.0;
const NARROWEST_COLUMN: f64 = 30.0;
/// The width that notes need beside the lines. If there is less, they go under their lines.
const NOTES_WIDTH: f64 = 245.0;
const LONGEST_NAME: f64 = 118.0;

#[derive(Clone, PartialEq)]
pub enum ProgramRow {
    Line(u32),
    /// Some lines that are left out.
    Gap,
    /// A part of the note with this index, under its line.
    Note(usize, String),
    /// The row for the time after the function has returned.
    Caller,
}

pub struct BarColumn {
    pub lifetime: u32,
    pub x: f64,
    pub name: String,
    pub name_y: f64,
    pub width: f64,
}

pub struct ProgramLayout {
    pub rows: Vec<ProgramRow>,
    pub top: f64,
    pub row_height: f64,
    pub size: f64,
    /// Whether the lines are those of an editor to the left, so that they are not drawn.
    pub is_in_a_margin: bool,
    pub has_jumps: bool,
    /// The x at which the code starts.
    pub code: f64,
    /// The number of letters of a line that fit.
    pub letters: usize,
    /// Whether some line has more letters than fit.
    pub is_tight: bool,
    pub columns: Vec<BarColumn>,
    /// The x at which the notes start, or None if they go under the lines.
    pub notes: Option<f64>,
    pub right: f64,
}

impl ProgramLayout {
    pub fn new(facts: &Facts, focus: &Highlights, viewport: Viewport) -> Self {
        let function = focus.function.map(|function| &facts.functions[function]);
        let last = facts.lines.iter().rposition(|line| !line.is_empty()).map_or(1, |index| index as u32 + 1);
        let right = viewport.width - viewport.margin();
        let has_jumps = facts.functions.iter().any(|function| !function.jumps.is_empty());
        let numbers =
            viewport.margin() + if has_jumps { 24.0 } else { 0.0 } + text_width(&last.to_string(), SMALL) + 4.0;
        let code = numbers + NUMBER_GAP;
        let lifetimes = function.map(|function| drawn(facts, function)).unwrap_or_default();

        // The width of the code depends on the whole program, so that nothing moves from one function to the next.
        let is_about_one_function = facts.functions.len() == 1
            && facts.problems.iter().all(|problem| facts.function_at(problem.diagnostic.conflict.line).is_some());
        let own_lines = |(line, _): &(u32, &String)| !is_about_one_function || facts.functions[0].lines.contains(line);
        let longest = (1..)
            .zip(&facts.lines)
            .filter(own_lines)
            .map(|(_, line)| line)
            .map(|line| line_text(line).chars().count())
            .max()
            .unwrap_or(0)
            .max(10) as f64;
        let most_bars = facts.functions.iter().map(|function| drawn(facts, function).len()).max().unwrap_or(0) as f64;
        let room = right - code;
        let least_bars = (most_bars * NARROWEST_COLUMN + 24.0).min(room * 0.45);
        let has_side_notes = room - least_bars - NOTES_WIDTH >= (longest * LETTER * SMALL).min(380.0);
        let room = if has_side_notes { room - NOTES_WIDTH } else { room };
        let tallest = ((viewport.height - 2.0 * NAME_ROW) / f64::from(last + 1) / 1.5).floor();
        let size = ((room - (most_bars * 62.0 + 24.0)) / (longest * LETTER)).min(tallest).floor().clamp(SMALL, 19.0);
        let code_width = (longest * LETTER * size).min(room - least_bars);
        let bars_room = room - code_width - 12.0;

        let shown =
            chosen_lifetimes(lifetimes, focus, ((bars_room - 12.0) / NARROWEST_COLUMN + 0.01).max(1.0) as usize);
        let widest = shown
            .iter()
            .map(|&lifetime| text_width(&facts.lifetimes[lifetime as usize].name, SMALL))
            .fold(0.0, f64::max)
            .min(LONGEST_NAME);
        let column_width = (widest + 14.0)
            .max(56.0)
            .min((bars_room - 12.0) / shown.len().max(1) as f64)
            .max(NARROWEST_COLUMN.min(bars_room));
        // Names that are wider than their columns are staggered over several rows.
        let name_rows = ((widest + 6.0) / column_width).ceil().clamp(1.0, 3.0);
        let column = |(index, &lifetime): (usize, &u32)| {
            let x = code + code_width + 12.0 + (index as f64 + 0.5) * column_width;
            let name = fitted(
                &facts.lifetimes[lifetime as usize].name,
                SMALL,
                (name_rows * column_width - 6.0).min(LONGEST_NAME),
            );
            BarColumn {
                lifetime,
                x,
                name,
                name_y: (index as f64 % name_rows + 0.5) * NAME_ROW + 2.0,
                width: column_width,
            }
        };
        let columns: Vec<BarColumn> = shown.iter().enumerate().map(column).collect();
        let notes = has_side_notes.then_some(code + code_width + 28.0 + shown.len() as f64 * column_width);

        let top = name_rows * NAME_ROW + 6.0;
        // Proportional letters are narrower than the estimate.
        let fits_beside = |text: &str| notes.is_some_and(|left| text_width(text, SMALL * 0.9) <= right - left);
        let under = focus.notes.iter().map(|(note, _)| &note.text);
        let under = under
            .map(|text| if fits_beside(text) { Vec::new() } else { wrapped(text, SMALL * 0.92, code_width) })
            .collect();
        let rows = rows(facts, focus, last, under, (((viewport.height - top) / LEAST_ROW) as usize).max(5));
        let row_height =
            ((viewport.height - top - 2.0) / rows.len() as f64).clamp(LEAST_ROW, TALLEST_ROW.min(size * 2.0));
        let letters = (code_width / (LETTER * size) + 0.01).max(2.0) as usize;
        Self {
            rows,
            top,
            row_height,
            size,
            is_in_a_margin: false,
            has_jumps,
            code,
            letters,
            is_tight: longest > letters as f64,
            columns,
            notes,
            right,
        }
    }

    /// Returns the y of the middle of a row.
    pub fn y(&self, row: usize) -> f64 {
        self.top + (row as f64 + 0.5) * self.row_height
    }

    pub fn y_of_line(&self, line: u32) -> Option<f64> {
        self.rows.iter().position(|row| *row == ProgramRow::Line(line)).map(|row| self.y(row))
    }

    pub fn x_of(&self, lifetime: u32) -> Option<f64> {
        self.columns.iter().find(|column| column.lifetime == lifetime).map(|column| column.x)
    }
}

pub fn drawn(facts: &Facts, function: &FunctionFacts) -> Vec<u32> {
    function
        .lifetimes
        .clone()
        .filter(|&lifetime| facts.lifetimes[lifetime as usize].kind != LifetimeKind::Unnamed)
        .collect()
}

/// Returns whether any of a function's lifetimes goes on after it has returned.
pub fn has_a_caller(facts: &Facts, function: &FunctionFacts) -> bool {
    function.lifetimes.clone().any(|lifetime| facts.lifetimes[lifetime as usize].kind == LifetimeKind::Universal)
}

pub fn line_text(line: &str) -> String {
    line.replace('\t', "    ").replace(char::is_control, " ")
}

/// Returns at most `most` lifetimes: those that the step is about, and then their nearest neighbours.
pub fn chosen_lifetimes(all: Vec<u32>, focus: &Highlights, most: usize) -> Vec<u32> {
    let wanted: Vec<u32> = focus
        .lifetimes
        .iter()
        .copied()
        .chain(focus.problems.iter().filter_map(|problem| Some(problem.cause?.0)))
        .collect();
    let mut all = sorted_by(&all, |&lifetime| wanted.iter().map(|&other| other.abs_diff(lifetime)).min());
    all.truncate(most);
    sorted_by(&all, |&lifetime| lifetime)
}

/// Returns the rows for all lines if they fit, and otherwise for those nearest to what the step is about. `under` has
/// the wrapped text of each note that goes under its line.
fn rows(facts: &Facts, focus: &Highlights, last: u32, under: Vec<Vec<String>>, most: usize) -> Vec<ProgramRow> {
    let function = focus.function.map(|function| &facts.functions[function]);
    let mut wanted: Vec<u32> = focus
        .lit
        .iter()
        .take(1)
        .map(|(line, _)| *line)
        .chain(focus.notes.iter().take(3).map(|(note, _)| note.line))
        .collect();
    if let Some((_, to)) = focus.jump {
        wanted.push(to);
    } else if wanted.is_empty() {
        wanted.push(function.map_or(1, |function| *function.lines.start()));
    }
    let nearest = sorted_by(&(1..=last).collect::<Vec<u32>>(), |line| {
        let is_outside = function.is_some_and(|function| !function.lines.contains(line));
        let distance = wanted.iter().map(|other| other.abs_diff(*line)).min();
        (distance != Some(0), is_outside, distance)
    });
    let has_caller = function.is_some_and(|function| has_a_caller(facts, function));
    let arranged = |count: usize, notes: usize| {
        let mut rows = Vec::new();
        let mut before = 0;
        for line in sorted_by(&nearest[..count], |&line| line) {
            if line > before + 1 {
                rows.push(ProgramRow::Gap);
            }
            rows.push(ProgramRow::Line(line));
            for (index, parts) in
                under.iter().enumerate().take(notes).filter(|(index, _)| focus.notes[*index].0.line == line)
            {
                rows.extend(parts.iter().map(|part| ProgramRow::Note(index, part.clone())));
            }
            if has_caller && function.is_some_and(|function| *function.lines.end() == line) {
                rows.push(ProgramRow::Caller);
            }
            before = line;
        }
        if before < last {
            rows.push(ProgramRow::Gap);
        }
        rows
    };
    let fewest = wanted.len().min(nearest.len());
    // If room is short, lines are left out first, and then the notes under them, the least important first.
    for notes in (1..=3).rev() {
        for count in (fewest..=most.min(nearest.len())).rev() {
            let rows = arranged(count, notes);
            if rows.len() <= most {
                return rows;
            }
        }
    }
    arranged(1, 1)
}
