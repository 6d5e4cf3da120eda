//! The user's Python in the Code tab: the way to it and back, and what its editor marks.

use super::action::{Action, Change, Job};
use super::workspace::Document;
use faultline_base::{Value, list};
use faultline_core::code::Code;
use faultline_core::python::Starter;
use faultline_core::run::DebuggerView;

/// In the order of a rulebook's presets, and then the blank one.
pub const STARTERS: [(Starter, &str); 4] = [
    (Starter::Correct, "The correct code"),
    (Starter::Bug, "The bug"),
    (Starter::FailedFix, "The failed fix"),
    (Starter::Blank, "A blank function"),
];

pub fn start_from(document: &Document, starter: Starter) -> Action {
    Job::Python(document.scene().clone(), starter).into()
}

/// Our version of the bug or the failed fix, if that is chosen. Otherwise the user's own Python, if they have any.
pub fn to_python(document: &Document) -> Action {
    let scene = document.scene();
    let chosen = scene.code_template().presets().take(3).position(|preset| preset.code() == scene.code).unwrap_or(0);
    match document.work.own_code.clone().filter(|own| chosen == 0 && own.python().is_some()) {
        Some(own) => Change::Code(own).into(),
        None => start_from(document, STARTERS[chosen].0),
    }
}

/// The user's own conditions, if they are what was written last.
pub fn to_pseudocode(document: &Document) -> Action {
    Change::Code(document.work.own_code.clone().filter(|own| matches!(own, Code::Custom(_))).unwrap_or_default()).into()
}

/// None while the frame is that of other code.
pub fn current_step(document: &Document) -> Option<&DebuggerView> {
    document.current_frame()?.debugger.as_ref()
}

/// As `source::marks`.
pub fn marks(document: &Document) -> Value {
    let of_problem = document.python_problem().and_then(|problem| {
        let place = problem.place().filter(|place| place.row > 0)?;
        Some(list![place.row, place.column, Value::Null, problem.to_string()])
    });
    let of_failure = current_step(document).and_then(|step| step.failure.as_ref());
    of_problem
        .into_iter()
        .chain(of_failure.map(|(line, cause)| list![*line, 0_usize, Value::Null, cause.as_str()]))
        .collect()
}
