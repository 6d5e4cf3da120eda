use crate::page::action::{Change, Job, JobAction, Navigation};
use crate::page::downloads::Downloads;
use crate::page::jobs::request_for;
use crate::page::requests::open_request;
use crate::page::session::Session;
use crate::page::state::State;
use faultline::linked;
use faultline_base::Draft;
use faultline_base::{Place, Result};
use faultline_core::code::Code;
use faultline_core::host::at_once;
use faultline_core::picture::{Drawing, Viewport};
use faultline_core::run::Run;
use faultline_scene::LabId;
use faultline_scene::Scene;
use faultline_scene::SceneUpdate;
use faultline_scene::examples::example_scenes;
use faultline_scene::link;
use faultline_scene::stage::test_table::{TestResult, run_tests};
use faultline_scene::stage::{Frame, FrameOptions, Stage};
use faultline_service::worker::messages::{from_bytes, to_bytes};
use faultline_service::worker::server::Server;
use faultline_service::worker::{Reply, Request};
use std::collections::HashSet;
use std::rc::Rc;

pub const LOG: &[u8] = include_bytes!("../../../tests/data/gc-logs/jdk17-g1-age.log");

/// A laptop, one of two compared pictures on it, and a phone.
pub const VIEWPORTS: [Viewport; 3] = [Viewport::USUAL, Viewport::sized(434.0, 396.0), Viewport::PHONE];

pub fn examples() -> impl Iterator<Item = Scene> {
    LabId::all().flat_map(|lab| example_scenes(lab).to_vec())
}

pub fn all_downloads() -> Downloads {
    Downloads(linked::host())
}

/// Gives the session of a page that has fetched every lab and module.
pub fn fresh_session() -> Session {
    let mut session = Session::default();
    session.downloads = all_downloads();
    session
}

pub fn run(scene: &Scene, code: &Code) -> Result<Box<dyn Run>> {
    at_once(scene.run(code, &linked::runner()))
}

pub fn stage_of(scene: &Scene) -> Result<Stage> {
    at_once(Stage::new(scene, None, &linked::runner()))
}

pub fn frame_of(stage: &Stage, scene: &Scene, options: FrameOptions) -> Frame {
    at_once(stage.frame(scene, options, &linked::runner()))
}

pub fn tests_of(scene: &Scene) -> Vec<TestResult> {
    at_once(run_tests(scene, &linked::runner())).unwrap()
}

pub fn frames(scene: &Scene, viewport: Viewport) -> Vec<Frame> {
    let Ok(stage) = stage_of(scene) else { return Vec::new() };
    let frame = |step| frame_of(&stage, &Scene { step, ..scene.clone() }, FrameOptions::of(viewport));
    (0..=frame(0).summary.last.min(250)).map(frame).collect()
}

pub fn change(state: &mut State, change: Change) {
    state.apply(change);
}

pub fn type_into(state: &mut State, field: &'static str, row: usize, column: usize, text: &str) {
    change(state, Change::Cell(Place::cell(field, row, column), text.into()));
}

pub fn input(state: &State) -> &Draft {
    &state.document().unwrap().scene().input
}

pub fn problem(state: &State) -> String {
    state.document().unwrap().runs.problem.as_ref().map(ToString::to_string).unwrap_or_default()
}

pub fn assert_keys_are_distinct(drawing: &Drawing) {
    let mut keys = HashSet::new();
    assert_eq!(drawing.marks.iter().find(|mark| !keys.insert(&mark.key)).map(|mark| &mark.key), None);
}

pub fn opened(fragment: &str) -> State {
    State::new(fresh_session(), follow(fragment.into()))
}

/// Gives the link of the first constraint graph. The lab itself opens on a program.
pub fn graph_link() -> String {
    link::write(&example_scenes(lab("regions"))[0])
}

pub fn follow(fragment: String) -> Navigation {
    Navigation::Follow(fragment)
}

pub fn lab(id: &str) -> LabId {
    LabId::named(id).unwrap()
}

/// The labs that have reference cases, and were in the first release.
pub fn first_labs() -> [LabId; 3] {
    ["tenuring", "heap", "regions"].map(lab)
}

pub fn is_running(state: &State) -> bool {
    state.document().unwrap().runs.is_running(state.scene().unwrap())
}

/// A request and its reply go through their bytes, as they do in the browser.
pub fn ask(server: &mut Server, request: &Request, file: &[u8]) -> Result<Reply> {
    from_bytes(&at_once(server.serve(&to_bytes(request), file, Rc::new(linked::host())))).unwrap()
}

/// What the worker answers to the job that the user is waiting for.
pub fn finished(state: &State, file: &[u8]) -> JobAction {
    let job = state.jobs.awaited.clone().unwrap();
    let reply = ask(&mut Server::default(), &request_for(&job), file);
    JobAction::Finished(job, reply.map(Box::new))
}

pub fn open_file(state: &mut State, file: &[u8]) {
    state.apply(Job::OpenFile(state.session.read_options(), Vec::new()));
    state.apply(finished(state, file));
}

/// Lets the worker answer all that the page asks. The search is slow, so it comes only if it is asked for.
pub fn settle_with(state: &mut State, searches: bool) {
    while let Some(request) =
        open_request(state, "").filter(|request| searches || !matches!(request, Request::Search { .. }))
    {
        let reply = Ok(ask(&mut Server::default(), &request, &[]).unwrap());
        state.apply(JobAction::Answered(request.into(), reply.map(Box::new)));
    }
}

pub fn settle(state: &mut State) {
    settle_with(state, false);
}

/// Lets the worker draw the frame, if the page is waiting for one.
pub fn draw_in_worker(state: &mut State) {
    let (scene, options) = (state.scene().unwrap().clone(), state.frame_options());
    if state.document().unwrap().runs.is_waiting {
        let frame = ask(&mut Server::default(), &Request::Frame(SceneUpdate::between(None, &scene), options), &[]);
        state.apply(JobAction::Framed(scene.into(), options, frame.and_then(Reply::into_frame)));
    }
}
