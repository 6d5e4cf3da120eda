//! Source code as an input: what its editor underlines, and the way to the lab's usual form and back.

use super::action::Change;
use super::workspace::Document;
use faultline_base::{Value, list};
use faultline_core::lab::ExampleKind;
use faultline_core::run::{SourceMark, SourceNotes};
use faultline_scene::Scene;

fn notes(document: &Document) -> Option<&SourceNotes> {
    document.current_frame()?.summary.source.as_ref()
}

/// A list of `[line, column, end column or null, message]`. There are none while the user predicts the run.
pub fn marks(document: &Document) -> Value {
    let of_problem = document.input_problem().and_then(|problem| {
        let line = problem.place().filter(|place| place.row > 0)?.row as u32;
        Some(SourceMark { line, column: 0, end_column: None, message: problem.to_string() })
    });
    let found =
        notes(document).filter(|_| !document.scene().is_predicting()).into_iter().flat_map(|notes| &notes.marks);
    let row = |mark: &SourceMark| {
        list![f64::from(mark.line), f64::from(mark.column), mark.end_column.map(f64::from), mark.message.as_str()]
    };
    of_problem.iter().chain(found).map(row).collect()
}

/// None while the code does not run.
pub fn to_plain_form(document: &Document) -> Option<Change> {
    let SourceNotes { plain_input, plain_view, .. } = notes(document)?;
    Some(Change::Scene(Box::new(Scene {
        input: plain_input.clone(),
        view: plain_view.clone(),
        step: 0,
        ..document.scene().clone()
    })))
}

/// Back to the code that was there last, or else to the first example of code.
pub fn to_source(document: &Document) -> Option<Change> {
    let about = document.scene().about();
    match &document.work.last_source {
        Some(input) => Some(Change::Input(input.clone())),
        None => about.examples.iter().position(|example| example.kind == ExampleKind::Source).map(Change::Example),
    }
}
