//! The reducer of the file that is open.

use super::action::{Action, Change, DialogAction, Editing, FileAction, Navigation, Notice, Offer, PlayerAction};
use super::workspace::{OpenFile, Workspace, with_new_input};
use faultline_scene::examples::first_example;
use faultline_scene::{Activity, LAST_STEP, Scene, Task};
use faultline_service::classroom::tasks::answer;
use faultline_service::formats::reading::Reading;
use faultline_service::worker::Opened;

pub fn reduce(workspace: &mut Workspace, action: FileAction) -> Vec<Action> {
    match action {
        FileAction::Opened(opened) => return take_in(workspace, *opened),
        FileAction::ShowPart(index) => return revise(workspace, |file| file.choose(index)),
        FileAction::LogSetting(text) => return revise(workspace, |file| file.setting = text),
        FileAction::ToggleChart => {
            workspace.with_file(|file| file.iter_mut().for_each(|file| file.shows_chart ^= true))
        }
        FileAction::Estimate => return open_estimate(workspace),
        FileAction::Close => workspace.with_file(|file| *file = None),
    }
    Vec::new()
}

/// Stepping and comparing act on one part of a log, so that part takes the place of the chart.
pub fn react_to(workspace: &mut Workspace, action: &Action) {
    let shows_chart =
        workspace.document().and_then(|document| document.work.file.as_ref()).is_some_and(|file| file.shows_chart);
    let is_about_a_part = matches!(
        action,
        Action::Player(PlayerAction::Move(_) | PlayerAction::TogglePlay)
            | Action::Editing(Editing::Change(Change::Compare(_)))
    );
    if shows_chart && is_about_a_part {
        reduce(workspace, FileAction::ToggleChart);
    }
}

fn take_in(workspace: &mut Workspace, opened: Opened) -> Vec<Action> {
    let (scene, file) = match opened {
        Opened::Awaiting(scene) => (scene, None),
        Opened::Scenes(reading) => {
            let log_viewer = workspace.downloads.lab(reading.scenes[0].lab).and_then(|lab| lab.log_viewer());
            let mut file = OpenFile::new(reading, log_viewer);
            (scene_from(&mut file, workspace, LAST_STEP), Some(file))
        }
        Opened::ForAnotherLab(reading) => return vec![DialogAction::Notify(doubt_about(reading, workspace)).into()],
    };
    let lab = scene.lab;
    workspace.begin_visit();
    workspace.open_file(scene, file);
    vec![Navigation::Enter(lab).into()]
}

/// Changes which input the open file gives, and opens that.
fn revise(workspace: &mut Workspace, change: impl FnOnce(&mut OpenFile)) -> Vec<Action> {
    let Some((mut file, step)) =
        workspace.document().and_then(|open| Some((open.work.file.clone()?, open.scene().step)))
    else {
        return Vec::new();
    };
    change(&mut file);
    let scene = scene_from(&mut file, workspace, step);
    let elsewhere = Some(scene.lab).filter(|lab| workspace.lab() != Some(*lab));
    workspace.open_file(scene, Some(file));
    elsewhere.map(|lab| Navigation::Enter(lab).into()).into_iter().collect()
}

fn open_estimate(workspace: &mut Workspace) -> Vec<Action> {
    let Some((present, Some(file))) = workspace.document().map(|open| (open.scene(), open.work.file.clone())) else {
        return Vec::new();
    };
    let Some(estimate) = file.estimate() else {
        let text = "Nothing survives in this log’s tables, so there is nothing to estimate from.".into();
        return vec![DialogAction::Notify(Notice { text, offer: None }).into()];
    };
    let scene = Scene { step: LAST_STEP, ..with_new_input(present, &estimate) };
    workspace.open_file(scene, Some(file.without_chart()));
    Vec::new()
}

/// A bare input is tried under the rules that are open, at this step. A whole scene brings its own.
fn scene_from(file: &mut OpenFile, workspace: &Workspace, step: usize) -> Scene {
    let part = file.scene();
    let present = workspace.shared_scene_of(part.lab).unwrap_or_else(|| first_example(part.lab));
    // A student may well write an answer in their own editor.
    let is_answer = |task: &Task| match task {
        Task::Write => part.has_python(),
        Task::Compile => part.about().inputs.source_in(&part.input).is_some(),
        _ => false,
    };
    if let Some(task) = present.open_task().filter(is_answer).filter(|_| part.activity == Activity::Exploring) {
        return answer::applied(task, &part, &present);
    }
    // An exercise has rules that are not the user's to take along.
    if !file.reading.states_code && present.open_task().is_none() {
        return Scene { step, ..with_new_input(&present, &part) };
    }
    if part.tests.is_empty() && part.activity == Activity::Exploring {
        return Scene { tests: present.tests, ..part };
    }
    file.replaced_tests = present.tests.iter().filter(|test| !part.tests.contains(test)).count();
    part
}

fn doubt_about(reading: Reading, workspace: &Workspace) -> Notice {
    let columns = workspace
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
