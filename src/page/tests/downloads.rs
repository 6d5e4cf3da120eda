//! A page that starts with nothing fetches just what each visit needs.

use super::sheets::{PROGRAM, program_link};
use super::support::{follow, lab, problem, settle, type_into};
use crate::page::action::JobAction;
use crate::page::downloads::{Download, Fetched};
use crate::page::session::Session;
use crate::page::state::State;

pub fn opened_with_nothing(fragment: &str) -> State {
    State::new(Session::default(), follow(fragment.into()))
}

fn wanted(state: &State) -> Option<Download> {
    let lab = state.jobs.opening.as_ref().map(|(lab, _)| Download::Lab(*lab));
    lab.or_else(|| state.document().filter(|document| document.runs.is_waiting)?.runs.needs)
}

/// Delivers all that the page asks for, and lists it.
pub fn deliver(state: &mut State) -> Vec<Download> {
    let mut delivered = Vec::new();
    while let Some(download) = wanted(state) {
        let fetched = match download {
            Download::Lab(lab) => Fetched::Lab(lab.whole().lab),
            Download::Module(module) => {
                Fetched::Module(module, faultline::linked::host().find_module(module).unwrap().clone())
            }
        };
        state.apply(JobAction::Fetched(download, Some(fetched)));
        delivered.push(download);
    }
    delivered
}

#[test]
fn a_link_needs_only_its_own_lab_and_the_home_page_needs_none() {
    assert_eq!(wanted(&opened_with_nothing("#/")), None);
    let mut state = opened_with_nothing("#/heap?slots=a:1,b:2&erase=0&step=2&v=2");
    assert!(state.document().is_none() && state.jobs.is_reading_link());
    assert_eq!(deliver(&mut state), [Download::Lab(lab("heap"))]);
    assert_eq!(state.frame().unwrap().step, 2);

    state.apply(follow("#/tenuring".into()));
    assert_eq!(state.session.lab(), Some(lab("heap")));
    assert_eq!(deliver(&mut state), [Download::Lab(lab("tenuring"))]);
    state.apply(follow("#/heap".into()));
    assert_eq!((deliver(&mut state), state.frame().unwrap().step), (Vec::new(), 2));
}

#[test]
fn a_program_needs_the_checker_too() {
    let mut state = opened_with_nothing(&program_link(PROGRAM));
    let delivered = deliver(&mut state);
    assert!(matches!(delivered[..], [Download::Lab(_), Download::Module(module)] if module.0 == "checker"));
    assert!(state.frame().is_some() && problem(&state).is_empty());
}

#[test]
fn a_lesson_that_starts_in_another_lab_fetches_that_one() {
    let mut state = opened_with_nothing("#/heap?lesson=tenuring&v=2");
    deliver(&mut state);
    settle(&mut state);
    assert_eq!(deliver(&mut state), [Download::Lab(lab("tenuring"))]);
    assert_eq!((state.session.lab(), state.scene().unwrap().page()), (Some(lab("tenuring")), Some(1)));
}

#[test]
fn an_edit_wins_over_a_lab_that_is_still_on_its_way() {
    let mut state = opened_with_nothing("#/heap?slots=a:1,b:2&erase=0&v=2");
    deliver(&mut state);
    state.apply(follow("#/regions".into()));
    type_into(&mut state, "slots", 1, 1, "3");
    state.apply(JobAction::Fetched(Download::Lab(lab("regions")), Some(Fetched::Lab(lab("regions").whole().lab))));
    assert_eq!(state.session.lab(), Some(lab("heap")));
}

#[test]
fn a_lab_that_cannot_be_fetched_is_named_and_is_not_asked_for_again_and_again() {
    for fragment in ["#/tenuring", "#/heap?lesson=tenuring&v=2"] {
        let mut state = opened_with_nothing("#/heap");
        deliver(&mut state);
        state.apply(follow(fragment.into()));
        settle(&mut state);
        state.apply(JobAction::Fetched(Download::Lab(lab("tenuring")), None));
        assert!(state.dialogs.notice.as_ref().unwrap().text.contains("“Generational GC” could not be fetched"));
        assert_eq!(wanted(&state), None, "{fragment}");

        state.apply(follow(fragment.into()));
        deliver(&mut state);
        assert_eq!(state.session.lab(), Some(lab("tenuring")));
    }
}
