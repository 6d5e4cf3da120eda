//! The way from a program to the lab's plain form of input.

use crate::page::action::{Action, Change, Job};
use crate::page::session::Document;
use faultline_core::code::Code;
use faultline_core::run::SourceNotes;
use faultline_scene::Scene;
use faultline_scene::examples::example_scenes;

pub fn notes(document: &Document) -> Option<&SourceNotes> {
    document.current_frame()?.summary.source.as_ref()
}

/// Gives the action that switches from the program to the plain form. That is the input from which the user switched to
/// this program, or else the program's own plain form. If it has none, it is the latest plain input, or an example.
pub fn to_plain_form(document: &Document) -> Action {
    let (scene, earlier) = (document.scene(), &document.earlier);
    if let Some(index) = document.work.program().and_then(|program| earlier.input_left_for(program)) {
        return Change::EarlierInput(index).into();
    }
    if let Some(notes) = notes(document) {
        return plain_form_in(notes).into();
    }
    let is_plain = |example: &Scene| scene.about().inputs.source_in(&example.input).is_none();
    let example = Change::Example(example_scenes(scene.lab).iter().position(is_plain).unwrap_or(0));
    let otherwise = earlier.latest_input(false).map_or(example, Change::EarlierInput);
    if document.input_problem().is_some() && !scene.has_python() {
        return otherwise.into();
    }
    // The code that is chosen does not run this program, but the correct code may.
    let under_correct_code = Scene { code: Code::correct(), compare: None, ..scene.standalone() };
    Job::PlainForm(under_correct_code, otherwise).into()
}

pub fn plain_form_in(notes: &SourceNotes) -> Change {
    Change::PlainForm(notes.plain_input.clone(), notes.plain_view.clone())
}
