//! The reducer of links, and of going from lab to lab.

use super::action::{Action, DialogAction, DisplayAction, Editing, Job, Navigation, NavigationCause, Notice, Offer};
use super::downloads::Trial;
use super::workspace::Workspace;
use faultline_scene::LabId;
use faultline_scene::link;
use faultline_scene::link::Inspected;
use faultline_scene::{Activity, Scene};

pub fn reduce(workspace: &mut Workspace, action: Navigation) -> Vec<Action> {
    match action {
        Navigation::Follow(fragment) => {
            workspace.begin_visit();
            return follow(workspace, &fragment, NavigationCause::Link);
        }
        Navigation::Return(visit, kept) => {
            return match workspace.return_to(visit) {
                Some(lab) => vec![Navigation::Enter(lab).into()],
                None => follow(workspace, &kept.link, NavigationCause::History(kept.clone())),
            };
        }
        Navigation::Arrive(link, cause) => return arrive(workspace, *link, cause),
        Navigation::Visit(scene) => {
            workspace.begin_visit();
            return vec![Navigation::Open(scene).into()];
        }
        Navigation::Open(scene) => workspace.open(*scene),
        Navigation::Turn(scene) => workspace.turn(*scene),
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
        match workspace.kept_from_before(lab).filter(|_| cause == NavigationCause::Link) {
            Some(kept) => follow(workspace, &kept.link, NavigationCause::Resume(kept.clone())),
            None => [Navigation::Enter(lab).into()].into_iter().chain(restore(cause)).collect(),
        }
    } else if link::is_long(fragment) {
        vec![Job::ReadLink(fragment.into(), cause).into()]
    } else {
        let link = match workspace.downloads.try_out(async |runner| link::inspect(fragment, runner).await) {
            Trial::Done(link) => link,
            // A program cannot be judged before its checker has been fetched, and opening it sees to that.
            Trial::Needs(_) | Trial::TooLong => Inspected { scene: link::read(fragment).ok(), problem: None },
        };
        arrive(workspace, link, cause)
    }
}

fn arrive(workspace: &Workspace, link: Inspected, cause: NavigationCause) -> Vec<Action> {
    // With no work to lose, an invalid input is best shown in the editor, where it can be mended.
    let may_open = |scene: &Scene| {
        cause != NavigationCause::Link || link.problem.is_none() || workspace.document_of(scene.lab).is_none()
    };
    match link.scene {
        Some(scene) if may_open(&scene) => {
            let scene = match &cause {
                NavigationCause::Link | NavigationCause::History(_) => scene,
                // Whether a lesson is being written does not depend on the lab.
                NavigationCause::Resume(_) => match (workspace.writing(), &scene.activity) {
                    (Some(markdown), _) => scene.for_writing(markdown.clone()),
                    (None, Activity::Writing { .. }) => scene.standalone(),
                    (None, _) => scene,
                },
            };
            [Navigation::Open(scene.into()).into()].into_iter().chain(restore(cause)).collect()
        }
        offer => {
            let text = format!(
                "This link was not opened: {}.",
                link.problem.map(|error| error.to_string()).unwrap_or_default()
            );
            vec![DialogAction::Notify(Notice { text, offer: offer.map(|scene| Offer::Scene(scene.into())) }).into()]
        }
    }
}

fn restore(cause: NavigationCause) -> Option<Action> {
    match cause {
        NavigationCause::Link => None,
        NavigationCause::History(kept) | NavigationCause::Resume(kept) => Some(Editing::Restore(kept).into()),
    }
}
