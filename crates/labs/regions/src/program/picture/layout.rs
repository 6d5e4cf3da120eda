//! Fits the lines, the bars and the words beside them into the room that there is.

use super::focus::Focus;
use faultline_base::sorting::sorted_by;
use faultline_core::picture::{SMALL, Viewport, fitted, text_width, wrapped};
use faultline_rust::facts::{Facts, FunctionFacts, Kind};

/// A letter of the monospaced font, as a share of its size.
pub const LETTER: f64 = 0.6;
const LEAST_ROW: f64 = 20.0;
const TALLEST_ROW: f64 = 38.0;
const NAME_ROW: f64 = 20.0;
const NARROWEST_COLUMN: f64 = 30.0;
/// What the words beside the lines need. With less, they go under their lines.
const NOTES_WIDTH: f64 = 245.0;
const LONGEST_NAME: f64 = 118.0;

#[derive(Clone, PartialEq)]
pub enum Row {
    Line(u32),
    /// Some lines that are left out.
    Gap,
    /// A part of the note with this index, under its line.
    Note(usize, String),
    /// The time after the function.
    Caller,
}

pub struct Column {
    pub lifetime: u32,
    pub x: f64,
    pub name: String,
    pub name_y: f64,
}

pub struct Layout {
    pub rows: Vec<Row>,
    pub top: f64,
    pub row_height: f64,
    pub size: f64,
    /// Where the line numbers end. The jumps are to their left.
    pub numbers: f64,
    pub has_jumps: bool,
    pub code: f64,
    /// How many letters of a line fit.
    pub letters: usize,
    /// Whether some line has more.
    pub is_tight: bool,
    pub columns: Vec<Column>,
    pub column_width: f64,
    /// Where the notes start, if they stand beside the lines.
    pub notes: Option<f64>,
    pub right: f64,
}

impl Layout {
    pub fn new(facts: &Facts, focus: &Focus, viewport: Viewport) -> Self {
        let function = focus.function.map(|function| &facts.functions[function]);
        let last = facts.lines.iter().rposition(|line| !line.is_empty()).map_or(1, |index| index as u32 + 1);
        let (right, has_jumps) =
            (viewport.width - viewport.margin(), facts.functions.iter().any(|function| !function.jumps.is_empty()));
        let numbers =
            viewport.margin() + if has_jumps { 24.0 } else { 0.0 } + text_width(&last.to_string(), SMALL) + 4.0;
        let (code, lifetimes) = (numbers + 12.0, function.map(|function| drawn(facts, function)).unwrap_or_default());

        // The code's width goes by the whole program, so that nothing moves from one function to the next.
        let own_lines =
            |(line, _): &(u32, &String)| facts.functions.len() != 1 || facts.functions[0].lines.contains(line);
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
        // Names that are wider than their columns take turns on several rows.
        let name_rows = ((widest + 6.0) / column_width).ceil().clamp(1.0, 3.0);
        let column = |(index, &lifetime): (usize, &u32)| {
            let x = code + code_width + 12.0 + (index as f64 + 0.5) * column_width;
            let name = fitted(
                &facts.lifetimes[lifetime as usize].name,
                SMALL,
                (name_rows * column_width - 6.0).min(LONGEST_NAME),
            );
            Column { lifetime, x, name, name_y: (index as f64 % name_rows + 0.5) * NAME_ROW + 2.0 }
        };
        let columns: Vec<Column> = shown.iter().enumerate().map(column).collect();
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
            numbers,
            has_jumps,
            code,
            letters,
            is_tight: longest > letters as f64,
            columns,
            column_width,
            notes,
            right,
        }
    }

    /// The middle of a row.
    pub fn y(&self, row: usize) -> f64 {
        self.top + (row as f64 + 0.5) * self.row_height
    }

    pub fn y_of_line(&self, line: u32) -> Option<f64> {
        self.rows.iter().position(|row| *row == Row::Line(line)).map(|row| self.y(row))
    }

    pub fn x_of(&self, lifetime: u32) -> Option<f64> {
        self.columns.iter().find(|column| column.lifetime == lifetime).map(|column| column.x)
    }
}

fn drawn(facts: &Facts, function: &FunctionFacts) -> Vec<u32> {
    function.lifetimes.clone().filter(|&lifetime| facts.lifetimes[lifetime as usize].kind != Kind::Unnamed).collect()
}

pub fn line_text(line: &str) -> String {
    line.replace('\t', "    ").replace(char::is_control, " ")
}

/// Those that the step is about, and then their nearest neighbours.
fn chosen_lifetimes(all: Vec<u32>, focus: &Focus, most: usize) -> Vec<u32> {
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

/// All lines if they fit, and else those nearest to what the step is about. `under` has the rows of each note.
fn rows(facts: &Facts, focus: &Focus, last: u32, under: Vec<Vec<String>>, most: usize) -> Vec<Row> {
    let function = focus.function.map(|function| &facts.functions[function]);
    let mut wanted: Vec<u32> = focus
        .lit
        .iter()
        .take(1)
        .map(|(line, _)| *line)
        .chain(focus.notes.iter().take(3).map(|(note, _)| note.line))
        .collect();
    wanted.extend(
        focus
            .jump
            .map(|(_, to)| to)
            .or(wanted.is_empty().then(|| function.map_or(1, |function| *function.lines.start()))),
    );
    let nearest = sorted_by(&(1..=last).collect::<Vec<u32>>(), |line| {
        let is_outside = function.is_some_and(|function| !function.lines.contains(line));
        let distance = wanted.iter().map(|other| other.abs_diff(*line)).min();
        (distance != Some(0), is_outside, distance)
    });
    let has_caller = function.is_some_and(|function| {
        function.lifetimes.clone().any(|lifetime| facts.lifetimes[lifetime as usize].kind == Kind::Universal)
    });
    let arranged = |count: usize, notes: usize| {
        let (mut rows, mut before) = (Vec::new(), 0);
        for line in sorted_by(&nearest[..count], |&line| line) {
            rows.extend((line > before + 1).then_some(Row::Gap));
            rows.push(Row::Line(line));
            for (index, parts) in
                under.iter().enumerate().take(notes).filter(|(index, _)| focus.notes[*index].0.line == line)
            {
                rows.extend(parts.iter().map(|part| Row::Note(index, part.clone())));
            }
            rows.extend(function.filter(|function| has_caller && *function.lines.end() == line).map(|_| Row::Caller));
            before = line;
        }
        rows.extend((before < last).then_some(Row::Gap));
        rows
    };
    let fewest = wanted.len().min(nearest.len());
    // Where room is short, the notes under the lines go first, the least important one before the others.
    let attempts =
        (1..=3).rev().flat_map(|notes| (fewest..=most.min(nearest.len())).rev().map(move |count| (count, notes)));
    attempts
        .map(|(count, notes)| arranged(count, notes))
        .find(|rows| rows.len() <= most)
        .unwrap_or_else(|| arranged(1, 1))
}
