//! The reducer of the file that is open.

use super::action::{Action, Change, Editing, FileAction, Navigation, PlayerAction};
use super::workspace::{OpenFile, Workspace, with_new_input};
use crate::formats::examples::first_example;
use crate::scene::{LAST_STEP, Scene};
use crate::worker::Opened;

pub fn reduce(workspace: &mut Workspace, action: FileAction) -> Vec<Action> {
    match action {
        FileAction::Opened(opened) => return take_in(workspace, *opened),
        FileAction::ShowPart(index) => workspace.revise_file(|file| file.choose(index)),
        FileAction::LogSetting(text) => workspace.revise_file(|file| file.setting = text),
        FileAction::ToggleChart => {
            workspace.with_file(|file| file.iter_mut().for_each(|file| file.shows_chart ^= true))
        }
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
        Opened::Lesson(scene) => (scene, None),
        Opened::Scenes(reading) => {
            let file = OpenFile::new(reading);
            (file.scene(), Some(file))
        }
        Opened::Inputs(reading) => {
            let file = OpenFile::new(reading);
            let (bare, lab) = (file.scene(), file.scene().lab);
            let present = workspace.shared_scene_of(lab).unwrap_or_else(|| first_example(lab));
            // An exercise has rules that are not the user's to take along.
            let scene = if present.open_task().is_some() {
                bare
            } else {
                Scene { step: LAST_STEP, ..with_new_input(&present, &bare) }
            };
            (scene, Some(file))
        }
    };
    let lab = scene.lab;
    workspace.open_file(scene, file);
    vec![Navigation::Enter(lab).into()]
}
