//! What the program's editor shows besides the text. `web/editor/editor.js` reads these values as JSON.

use super::source::notes;
use super::views::last_notes;
use crate::page::session::Document;
use faultline_base::{Value, list, map};
use faultline_core::picture::{Drawing, Parts};
use faultline_core::run::SourceMark;
use faultline_scene::Activity;

/// The editor is wide enough for its longest line of code, within these numbers of letters.
const COLUMNS: (usize, usize) = (32, 100);

fn row(mark: &SourceMark, last: &str) -> Value {
    list![f64::from(mark.line), f64::from(mark.column), mark.end_column.map(f64::from), last]
}

/// Lists what the editor underlines, each as `[line, column, end column or null, message]`. While the user predicts
/// the run, or steps towards its end in a lesson, the errors that the run finds are left out. A lesson can hide them too.
pub fn underlines(document: &Document) -> Value {
    let mut marks = Vec::new();
    if let Some(problem) = document.input_problem()
        && let Some(place) = problem.place().filter(|place| place.row > 0)
    {
        marks.push(SourceMark { line: place.row as u32, column: 0, end_column: None, message: problem.to_string() });
    }
    let scene = document.scene();
    let is_still_to_come = document.current_frame().is_some_and(|frame| !frame.is_at_end());
    let would_give_it_away = scene.is_predicting()
        || Parts::hidden_in(&scene.view).contains(Parts::ERRORS)
        || (scene.activity != Activity::Exploring && is_still_to_come);
    if let Some(notes) = notes(document).filter(|_| !would_give_it_away) {
        marks.extend_from_slice(&notes.marks);
    }
    marks.iter().map(|mark| row(mark, &mark.message)).collect()
}

/// Lists the highlighted lines, the words under lines, and the code that has a lifetime's colour. These belong to the
/// last good picture, and stay with it while the text does not parse.
pub fn decorations(document: &Document, drawing: Option<&Drawing>) -> Value {
    let lines = drawing.iter().flat_map(|drawing| &drawing.line_marks);
    let tinted =
        last_notes(document).and_then(|notes| notes.borrows.as_ref()).into_iter().flat_map(|report| &report.tinted);
    let mut all = map! {};
    all.set("lines", lines.map(|mark| list![f64::from(mark.line), mark.hue.class(), mark.words.clone()]).collect());
    all.set("tints", tinted.map(|(mark, hue)| row(mark, hue.class())).collect());
    all
}

/// Gives the number of letters that the editor would like to have room for. Comments may wrap, and the number changes
/// in steps, so that the lanes do not move at each keystroke.
pub fn columns(text: &str) -> usize {
    let code = text.lines().map(|line| line.split("//").next().unwrap_or(line).trim_end());
    let longest = code.map(|line| line.chars().count() + 3 * line.matches('\t').count()).max().unwrap_or(0);
    (longest + 1).next_multiple_of(4).clamp(COLUMNS.0, COLUMNS.1)
}
