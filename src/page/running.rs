//! Running the program that is the input: the switch between its check and its run, and the words above the picture.

use super::action::Change;
use super::downloads::Download;
use super::session::Document;
use super::source::notes;
use super::state::State;
use faultline_base::{Edit, Value};
use faultline_core::lab::Running;
use faultline_core::run::Start;
use faultline_scene::{Activity, LAST_STEP, Scene};

/// Returns how the scene's input is run, if it is a program.
pub fn running_of(scene: &Scene) -> Option<&'static Running> {
    let inputs = &scene.about().inputs;
    inputs
        .source
        .filter(|_| inputs.source_in(&scene.input).is_some() && !scene.has_python())
        .map(|source| &source.running)
}

fn is_rejected(document: &Document) -> bool {
    document.runs.frame.as_ref().and_then(|frame| frame.summary.source.as_ref()).is_some_and(|notes| notes.is_rejected)
}

/// Gives the change that shows the program's run or its check. A rejected program opens where its run ends.
pub fn switch(document: &Document, running: &Running, is_on: bool) -> Change {
    let step = if is_on && !is_rejected(document) { 0 } else { LAST_STEP };
    let switch = Edit::View(running.switch.key.into(), if is_on { 1.0.into() } else { Value::Null });
    Change::Edit(Edit::All(vec![switch, Edit::Seek(step)]))
}

pub fn start_from(running: &Running, start: &Start) -> Change {
    let test = if let Start::Test(name) = start { name.as_str().into() } else { Value::Null };
    Change::Edit(Edit::All(vec![Edit::View(running.test.key.into(), test), Edit::Seek(0)]))
}

/// Gives the title of the stage and the line under it, if the program is being run.
pub fn headline(document: &Document) -> Option<[String; 2]> {
    let scene = document.scene();
    scene.execution()?;
    let is_let_through = document
        .runs
        .frame
        .as_ref()
        .and_then(|frame| frame.summary.source.as_ref())
        .is_some_and(|notes| notes.marks.is_empty());
    let code = scene.code_template().label(&scene.code);
    Some(match (is_rejected(document), is_let_through) {
        (false, _) => ["What happens in memory?".into(), "Each step runs one line. An arrow is a pointer.".into()],
        (true, false) => {
            ["What would go wrong?".into(), "The compiler refuses this program. Here it runs anyway.".into()]
        }
        (true, true) => [
            "What goes wrong?".into(),
            format!("The checker is set to “{code}”, and has wrongly accepted this program."),
        ],
    })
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
