use super::support::stage_of;
use super::support::{ask, change, draw_in_worker, finished, follow, input, is_running, opened, problem, type_into};
use crate::page::action::{Change, Editing, JobAction, Move};
use crate::page::state::State;
use faultline_base::{Edit, Place};
use faultline_scene::LAST_STEP;
use faultline_scene::SceneUpdate;
use faultline_scene::link;
use faultline_service::worker::messages::to_bytes;
use faultline_service::worker::server::Server;
use faultline_service::worker::{Reply, Request};
use std::rc::Rc;

#[test]
fn a_heavy_scene_is_run_by_the_worker_and_a_stale_frame_is_not_shown() {
    let slots: Vec<String> = (0..5_000).map(|slot| format!("{slot}:{slot}")).collect();
    let mut state = opened(&format!("#/heap?slots={}&erase=0&step=3&v=2", slots.join(",")));
    let (mut server, mut sent) = (Server::default(), None);
    let mut ask_frame = |state: &State| {
        let scene = state.document().unwrap().scene().clone();
        let request =
            Request::Frame(SceneUpdate::between(sent.replace(scene.clone()).as_ref(), &scene), state.frame_options());
        let frame = ask(&mut server, &request, &[]).and_then(Reply::into_frame);
        assert_eq!(
            frame,
            stage_of(&scene).map(|stage| Rc::new(stage.frame_without_feedback(&scene, state.frame_options())))
        );
        (to_bytes(&request).len(), JobAction::Framed(scene.into(), state.frame_options(), frame))
    };
    assert!(state.frame().is_none() && is_running(&state));
    state.apply(ask_frame(&state).1);
    state.apply(Move::Next);
    state.apply(Move::Next);
    let (bytes, stale) = ask_frame(&state);
    assert!(bytes < 500, "a step does not send the input again");

    type_into(&mut state, "slots", 1, 1, "-1");
    state.apply(stale);
    assert_eq!((state.frame().unwrap().step, state.document().unwrap().scene().step), (3, 5));
    state.apply(ask_frame(&state).1);
    assert!(problem(&state).contains("not a heap") && !state.document().unwrap().runs.is_waiting);
}

#[test]
fn end_reaches_the_end_of_a_run_that_is_still_being_made() {
    let slots: Vec<String> = (0..5_000).map(|slot| format!("{slot}:{slot}")).collect();
    let mut state = opened(&format!("#/heap?slots={}&erase=4999&v=2", slots.join(",")));
    let press_end = |state: &mut State| {
        assert!(is_running(state));
        state.apply(Move::To(LAST_STEP));
        draw_in_worker(state);
        assert!(state.frame().unwrap().is_at_end());
        state.frame().unwrap().step
    };
    let short = press_end(&mut state);

    // Now the frame of the shorter run is on screen while the longer one is made.
    state.apply(Move::To(0));
    draw_in_worker(&mut state);
    change(&mut state, Change::Cell(Place::field("index"), "0".into()));
    assert!(press_end(&mut state) > short);
}

#[test]
fn a_small_input_goes_to_the_worker_only_if_its_run_is_long() {
    let regions: Vec<String> = (0..400).map(|region| format!("r{region}")).collect();
    let edges: Vec<String> = regions.windows(2).map(|pair| format!("{}:{}", pair[1], pair[0])).collect();
    let mut state =
        opened(&format!("#/regions?regions={}&edges={}&demands=r0:1&v=2", regions.join(","), edges.join(",")));
    assert!(!state.document().unwrap().runs.is_waiting && state.frame().is_some());
    change(&mut state, Change::Edit(Edit::Tool("reverse".into())));
    assert!(is_running(&state) && problem(&state).is_empty());
    state.apply(Editing::Undo);
    assert!(!state.document().unwrap().runs.is_waiting);
}

#[test]
fn a_long_link_waits_for_the_worker_and_gives_way_to_an_edit() {
    let slots: Vec<String> = (0..20_000).map(|slot| format!("{slot}:{slot}")).collect();
    let long = link::write(&link::read(&format!("#/heap?slots={}&erase=0&v=2", slots.join(","))).unwrap());

    let size = |state: &State| input(state).get("slots").items().len();
    let mut state = opened("#/heap?slots=x:1&erase=0&v=2");
    state.apply(follow(long.clone()));
    let answer = finished(&state, &[]);
    type_into(&mut state, "slots", 0, 1, "2");
    state.apply(answer);
    assert_eq!((size(&state), state.jobs.is_reading_link()), (1, false));
    state.apply(follow(long));
    assert_eq!(size(&state), 1);
    state.apply(finished(&state, &[]));
    assert_eq!(size(&state), 20_000);
}
