//! The reducer of the file that is open.

use super::action::{Action, Change, DialogAction, Editing, FileAction, Navigation, Notice, Offer, PlayerAction};
use super::session::{OpenFile, Session, with_new_input};
use faultline_scene::{Activity, LAST_STEP, Scene, Task};
use faultline_service::classroom::tasks::answer;
use faultline_service::formats::reading::Reading;
use faultline_service::worker::Opened;

pub fn reduce(session: &mut Session, action: FileAction) -> Option<Action> {
    let work = session.document().map(|document| &document.work);
    let step = work.map_or(0, |work| work.scene.step);
    match (action, work.and_then(|work| work.file.clone())) {
        (FileAction::Opened(opened), _) => return take_in(session, *opened),
        (_, None) => {}
        (FileAction::ShowPart(index), Some(mut file)) => {
            file.choose(index, work.filter(|work| work.is_code_own).map(|work| &work.scene.code));
            if session.lab() != Some(file.scene().lab) {
                session.begin_visit();
            }
            open_part(session, file, step);
        }
        (FileAction::LogSetting(text), Some(mut file)) => {
            file.setting = text;
            open_part(session, file, step);
        }
        (FileAction::ToggleChart, Some(mut file)) => {
            file.shows_chart = !file.shows_chart;
            session.with_document(|document| document.work.file = Some(file));
        }
        (FileAction::Estimate, Some(file)) => return open_estimate(session, file),
        (FileAction::Close, _) => session.with_document(|document| document.work.file = None),
    }
    None
}

/// Stepping and comparing act on one part of a log, so that part takes the place of the chart.
pub fn react_to(session: &mut Session, action: &Action) {
    let shows_chart =
        session.document().and_then(|document| document.work.file.as_ref()).is_some_and(|file| file.shows_chart);
    let is_about_a_part = matches!(
        action,
        Action::Player(PlayerAction::Move(_) | PlayerAction::TogglePlay)
            | Action::Editing(Editing::Change(Change::Compare(_)))
    );
    if shows_chart && is_about_a_part {
        reduce(session, FileAction::ToggleChart);
    }
}

fn take_in(session: &mut Session, opened: Opened) -> Option<Action> {
    match opened {
        Opened::Awaiting(scene) => Some(Navigation::Visit(scene).into()),
        Opened::ForAnotherLab(reading) => Some(DialogAction::Notify(doubt_about(reading, session)).into()),
        Opened::Scenes(reading) => {
            let log_viewer = session.downloads.lab(reading.scenes[0].lab).and_then(|lab| lab.log_viewer());
            session.begin_visit();
            open_part(session, OpenFile::new(reading, log_viewer), LAST_STEP);
            None
        }
    }
}

/// Opens the chosen part of a file. A bare input is tried at this step under the code that is open, while a whole scene
/// brings its own code.
fn open_part(session: &mut Session, mut file: OpenFile, step: usize) {
    let part = file.scene();
    let came_from = session.prepare_for_file(part.lab);
    let Some(present) = session.shared_scene() else { return };
    // A student may well write an answer in their own editor.
    let is_answer = match present.open_task() {
        _ if part.activity != Activity::Exploring => false,
        Some(Task::Write) => part.has_python(),
        Some(Task::Compile) => part.about().inputs.source_in(&part.input).is_some(),
        _ => false,
    };
    let scene = match present.open_task() {
        Some(task) if is_answer => return session.answer_with_file(answer::applied(task, &part, &present), file),
        None if !file.reading.states_code => Scene { step, ..with_new_input(&present, &part) }.seen_like(&present),
        _ if part.tests.is_empty() && part.activity == Activity::Exploring => {
            Scene { tests: session.tests_in(part.lab), ..part }
        }
        _ if part.activity == Activity::Exploring => {
            file.replaced_tests = session.tests_in(part.lab).iter().filter(|test| !part.tests.contains(test)).count();
            part
        }
        _ => part,
    };
    session.open_file(scene, file, came_from);
}

fn open_estimate(session: &mut Session, file: OpenFile) -> Option<Action> {
    let Some(estimate) = file.estimate() else {
        let text = "Nothing survives in this log’s tables, so there is nothing to estimate from.".into();
        return Some(DialogAction::Notify(Notice { text, offer: None }).into());
    };
    let scene = Scene { step: LAST_STEP, ..with_new_input(&session.shared_scene()?, &estimate) };
    session.open_file(scene, file.without_chart(), None);
    None
}

fn doubt_about(reading: Reading, session: &Session) -> Notice {
    let columns = session
        .document()
        .and_then(|document| document.scene().schema()[0].rows())
        .map_or(&[][..], |layout| layout.columns);
    let titles: Vec<&str> = columns.iter().map(|column| column.label).collect();
    let text = format!(
        "These columns have no header, so it is not clear what they hold. For this lab, put a title above each ({}), or paste \
         them into the cell where they should start. As they are, they could be an input for the lab “{}”.",
        titles.join(", "),
        reading.scenes[0].about().title
    );
    Notice { text, offer: Some(Offer::File(Box::new(reading))) }
}
