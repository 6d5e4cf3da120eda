//! The user's Python in the Code tab: the way to it and back, and what its editor marks.

use super::action::{Action, Change, Job};
use super::program::source;
use super::session::Document;
use faultline_base::{Value, list};
use faultline_core::code::Code;
use faultline_core::python::{CodeReading, Correction, Starter};
use faultline_core::run::DebuggerView;
use faultline_scene::Scene;

/// The programs to start from, with their labels. The first three are in the order of a lab's presets.
pub const STARTERS: [(Starter, &str); 4] = [
    (Starter::Correct, "The correct code"),
    (Starter::Bug, "The bug"),
    (Starter::FailedFix, "The failed fix"),
    (Starter::Blank, "A blank function"),
];

/// Python runs only on the plain form of an input, so a program gives way to its own plain form if it has one.
pub fn start_from(document: &Document, starter: Starter) -> Action {
    let mut scene = document.scene().clone();
    if let Some(notes) = source::notes(document) {
        scene.input = notes.plain_input.clone();
        scene.view = notes.plain_view.clone();
    }
    Job::Python(scene, starter).into()
}

/// Switches to the user's own Python. If they have none, it starts from our version of the code that is chosen.
pub fn to_python(document: &Document) -> Action {
    if let Some(index) = document.earlier.latest_code(true) {
        return Change::EarlierCode(index).into();
    }
    let scene = document.scene();
    let chosen = scene.code_template().presets().take(3).position(|preset| preset.code() == scene.code).unwrap_or(0);
    start_from(document, STARTERS[chosen].0)
}

/// Switches to the user's own conditions, or else to the correct code.
pub fn to_pseudocode(document: &Document) -> Action {
    document.earlier.latest_code(false).map_or(Change::Code(Code::correct()), Change::EarlierCode).into()
}

/// Returns None while the frame on screen is that of other code.
pub fn current_step(document: &Document) -> Option<&DebuggerView> {
    document.current_frame()?.debugger.as_ref()
}

/// Gives what was found in the code. While new code is being run, that of the last run stays, so that nothing jumps.
pub fn code_reading(document: &Document) -> Option<&CodeReading> {
    document.runs.frame.as_ref().filter(|_| document.python_problem().is_none())?.summary.code_reading.as_ref()
}

pub fn correct(scene: &Scene, correction: &Correction) -> Option<Change> {
    Some(match correction {
        Correction::Choice(choice) => Change::Choice(choice.clone(), None),
        Correction::Convention(convention) => {
            Change::FittingInput(scene.about().inputs.conventions?.translate(&scene.input, convention))
        }
    })
}

/// Lists what the editor underlines, in the form that `source::marks` describes.
pub fn marks(document: &Document) -> Value {
    let mut marks = Vec::new();
    if let Some(problem) = document.python_problem()
        && let Some(place) = problem.place().filter(|place| place.row > 0)
    {
        marks.push(list![place.row, place.column, Value::Null, problem.to_string()]);
    }
    if let Some((line, cause)) = current_step(document).and_then(|step| step.failure.as_ref()) {
        marks.push(list![*line, 0_usize, Value::Null, cause.as_str()]);
    }
    marks.into()
}
