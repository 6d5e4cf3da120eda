//! The reducer of links, and of going from one document to another.

use super::action::{Action, DialogAction, DisplayAction, Job, Navigation, NavigationCause, Notice, Offer};
use super::downloads::Trial;
use super::session::Session;
use faultline_scene::link::Inspected;
use faultline_scene::{LabId, Scene, link};

pub fn reduce(session: &mut Session, action: Navigation) -> Vec<Action> {
    match action {
        Navigation::Follow(fragment) => {
            session.begin_visit();
            return vec![follow(session, &fragment, NavigationCause::Link)];
        }
        Navigation::Return(visit, saved) => {
            if !session.return_to(visit) {
                return vec![follow(session, &saved.link, NavigationCause::History(saved.clone()))];
            }
        }
        Navigation::Arrive(link, cause) => return vec![arrive(session, *link, cause)],
        Navigation::Visit(scene) => {
            session.begin_visit();
            let is_a_page = scene.page().is_some() || scene.homework().is_some_and(|_| scene.awaits_input());
            return vec![if is_a_page { Navigation::Turn(scene) } else { Navigation::Open(scene) }.into()];
        }
        Navigation::Open(scene) => session.open(*scene),
        Navigation::Restore(scene, saved) => session.restore(*scene, &saved),
        Navigation::Turn(scene) => session.turn_to(*scene),
        Navigation::Enter(lab) => session.enter(lab),
        Navigation::Show(id) => session.show(id),
    }
    Vec::new()
}

fn follow(session: &mut Session, fragment: &str, cause: NavigationCause) -> Action {
    let route = fragment.trim_start_matches(['#', '/']);
    if route.is_empty() {
        session.go_home();
        return DisplayAction::Present(false).into();
    }
    if let Ok(lab) = LabId::named(route) {
        return match session.long_saved_work(lab) {
            Some(saved) => Job::ReadLink(saved.link.as_str().into(), NavigationCause::History(saved)).into(),
            None => Navigation::Enter(lab).into(),
        };
    }
    if let Some(Ok(lab)) = route.strip_suffix("/log").map(LabId::named) {
        return Job::OpenSample(lab).into();
    }
    if link::is_long(fragment) {
        return Job::ReadLink(fragment.into(), cause).into();
    }
    let link = match session.downloads.try_out(async |runner| link::inspect(fragment, runner).await) {
        Trial::Done(link) => link,
        // A program cannot be judged before its checker has been fetched, and opening it sees to that.
        Trial::Needs(_) | Trial::TooLong => Inspected { scene: link::read(fragment).ok(), problem: None },
    };
    arrive(session, link, cause)
}

fn arrive(session: &Session, link: Inspected, cause: NavigationCause) -> Action {
    // A program is often sent because it does not compile. Any other invalid input is opened only where it replaces
    // no work, so that it can be mended in the editor.
    let may_open = |scene: &Scene| {
        link.problem.is_none()
            || scene.about().inputs.text_in(&scene.input).is_some()
            || !session.has_document_for(scene)
    };
    match (link.scene, cause) {
        (Some(scene), NavigationCause::History(saved)) => Navigation::Restore(scene.into(), saved).into(),
        (Some(scene), NavigationCause::Link) if may_open(&scene) => Navigation::Open(scene.into()).into(),
        (refused, _) => {
            let problem = link.problem.map(|error| error.to_string()).unwrap_or_default();
            let offer = refused.map(|scene| Offer::Scene(scene.into()));
            DialogAction::Notify(Notice { text: format!("This link was not opened: {problem}."), offer }).into()
        }
    }
}
