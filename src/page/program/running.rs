//! Running the program that is the input: where the run starts, and when it is run just to explain an error.

use super::source::notes;
use crate::page::action::Change;
use crate::page::downloads::Download;
use crate::page::state::State;
use faultline_base::{Edit, Value};
use faultline_core::lab::Running;
use faultline_core::run::Start;
use faultline_scene::{Activity, Scene};

/// Returns how the scene's input is run, if it is a program.
pub fn running_of(scene: &Scene) -> Option<&'static Running> {
    scene.source().filter(|_| !scene.has_python()).map(|source| &source.running)
}

pub fn start_from(running: &Running, start: &Start) -> Change {
    let test = if let Start::Test(name) = start { name.as_str().into() } else { Value::Null };
    Change::Edit(Edit::All(vec![Edit::View(running.test.key.into(), test), Edit::Seek(0)]))
}

/// Tells whether errors are explained by a run. In a lesson or a question the words stay as their author saw them.
fn is_explained(scene: &Scene) -> bool {
    scene.activity == Activity::Exploring && !scene.is_predicting()
}

pub fn explains_by_running(state: &State) -> bool {
    let scene = state.scene().filter(|scene| is_explained(scene));
    scene.and_then(running_of).is_some_and(|running| state.session.downloads.has(running.interpreter))
}

/// Gives the interpreter if it is worth fetching unasked, which is once the verdict on a rejected program is on show.
pub fn wished_download(state: &State) -> Option<Download> {
    let document = state.document().filter(|document| is_explained(document.scene()))?;
    let interpreter = running_of(document.scene())?.interpreter;
    let is_worth_it = notes(document)?.is_rejected && !state.session.downloads.has(interpreter);
    (is_worth_it && !state.jobs.has_a_wish_failed).then_some(Download::Module(interpreter))
}
