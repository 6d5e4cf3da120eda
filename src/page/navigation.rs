//! The reducer of links, and of going from lab to lab.

use super::action::{Action, DialogAction, DisplayAction, Editing, Job, Navigation, NavigationCause, Notice};
use super::workspace::Workspace;
use crate::formats::link;
use crate::formats::link::Inspected;
use crate::labs::LabId;
use crate::scene::{Activity, Scene};

pub fn reduce(workspace: &mut Workspace, action: Navigation) -> Vec<Action> {
    match action {
        Navigation::Follow(fragment, cause) => return follow(workspace, &fragment, cause),
        Navigation::Arrive(link, cause) => return arrive(workspace, *link, cause),
        Navigation::Visit(scene) => {
            workspace.visit += 1;
            return vec![Navigation::Open(scene).into()];
        }
        Navigation::Open(scene) => workspace.open(*scene),
        Navigation::Enter(lab) => workspace.enter(lab),
    }
    Vec::new()
}

fn follow(workspace: &mut Workspace, fragment: &str, cause: NavigationCause) -> Vec<Action> {
    let route = fragment.trim_start_matches(['#', '/']);
    if route.is_empty() {
        workspace.go_home();
        vec![DisplayAction::Present(false).into()]
    } else if let Ok(lab) = LabId::named(route) {
        [Navigation::Enter(lab).into()].into_iter().chain(restore_editor(cause)).collect()
    } else if link::is_long(fragment) {
        vec![Job::ReadLink(fragment.into(), cause).into()]
    } else {
        arrive(workspace, link::inspect(fragment), cause)
    }
}

fn arrive(workspace: &Workspace, link: Inspected, cause: NavigationCause) -> Vec<Action> {
    match link.scene {
        Some(scene) if cause == NavigationCause::History => return_to(workspace, scene),
        // With no work to lose, an invalid input is best shown in the editor, where it can be mended.
        Some(scene) if link.problem.is_none() || workspace.document_of(scene.lab).is_none() => {
            [Navigation::Open(scene.into()).into()].into_iter().chain(restore_editor(cause)).collect()
        }
        offer => {
            let problem = link.problem.map(|error| error.to_string()).unwrap_or_default();
            vec![
                DialogAction::Notify(Notice {
                    text: format!("This link was not opened: {problem}."),
                    offer: offer.map(Box::new),
                })
                .into(),
            ]
        }
    }
}

fn restore_editor(cause: NavigationCause) -> Vec<Action> {
    let NavigationCause::Reload(editor, text) = cause else { return Vec::new() };
    [Editing::SwitchEditor(editor).into()]
        .into_iter()
        .chain(text.map(|text| Editing::RestoreText(text).into()))
        .collect()
}

fn return_to(workspace: &Workspace, mut scene: Scene) -> Vec<Action> {
    if let (Activity::Writing { markdown }, Some(latest)) = (&mut scene.activity, &workspace.lesson.markdown)
        && workspace.lab() != Some(scene.lab)
    {
        // The lesson has been written on since, in another lab.
        *markdown = latest.clone();
    }
    let link_of = |scene: &Scene| (!scene.is_large()).then(|| link::write(&scene.rewound()));
    let kept = workspace.shared_scene_of(scene.lab).as_ref().and_then(link_of);
    if kept.is_some() && kept == link_of(&scene) {
        // Opening it anew would lose what was typed, and is in no link.
        vec![Navigation::Enter(scene.lab).into(), Editing::Seek(scene.step).into()]
    } else {
        vec![Navigation::Open(scene.into()).into()]
    }
}
