use super::call::{Call, IdleWorker, is_ready};
use crate::page::action::{Job, JobAction};
use crate::page::downloads::Download;
use crate::page::jobs::request_for;
use crate::page::program::running::wished_download;
use crate::page::requests::open_request;
use crate::page::session::Document;
use crate::page::state::State;
use crate::ui::sender::Sender;
use crate::ui::{browser, downloads, scripts};
use faultline_base::Result;
use faultline_scene::Scene;
use faultline_scene::SceneUpdate;
use faultline_scene::stage::FrameOptions;
use faultline_service::classroom::marking::files::FileInfo;
use faultline_service::worker::{Reply, Request};
use gloo::timers::callback::Timeout;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;

/// Long work waits for a pause in the typing.
const TYPING_PAUSE_MS: u32 = 200;
const AWAITED_GAUGE: &str = ".awaited .so-far";
const BACKGROUND_GAUGE: &str = ".searching .so-far";

/// The one way to the workers. After each render it starts what the state wants, and ends what it no longer does.
///
/// Up to three calls run at once, so that none waits for another: the job that the user is waiting for, one request in
/// the background, and the frame of a heavy scene.
#[derive(Default)]
pub struct WorkerClient {
    /// The text or `Blob` that was opened last. It is kept so that it can be read again with other options.
    pub file: JsValue,
    /// The files that this `Blob` is made of.
    pub files: Vec<FileInfo>,
    awaited: Option<(Rc<Job>, Call)>,
    background: Option<(Request, DelayedCall)>,
    frame: Option<FrameCall>,
    /// The downloads that are on their way.
    fetching: Rc<RefCell<Vec<Download>>>,
    idle: IdleWorker,
    /// The worker that draws frames is kept apart, because it remembers the runs of the last heavy scene.
    idle_with_runs: IdleWorker,
}

/// Dropping it stops the timer, or the call that the timer has made.
struct DelayedCall {
    _timer: Timeout,
    _call: Rc<Cell<Option<Call>>>,
}

struct FrameCall {
    scene: Scene,
    /// Whether the reply was a frame, once there is one.
    has_succeeded: Rc<Cell<Option<bool>>>,
    _call: Call,
}

impl WorkerClient {
    pub fn follow(&mut self, state: &State, sender: &Sender) {
        self.follow_job(state.jobs.awaited.as_ref(), sender);
        self.follow_request(open_request(state, &browser::site()), sender);
        let waiting = state.document().filter(|document| document.runs.is_waiting);
        let running = waiting.filter(|document| document.runs.needs.is_none());
        self.follow_frame(running.map(Document::scene), state.frame_options(), sender);
        if let Some(download) = waiting.and_then(|document| document.runs.needs) {
            self.fetch(download, sender);
        }
        if let Some(download) = wished_download(state) {
            self.fetch(download, sender);
        }
        if let Some((lab, _)) = state.jobs.opening {
            self.fetch(Download::Lab(lab), sender);
        }
    }

    fn fetch(&self, download: Download, sender: &Sender) {
        if self.fetching.borrow().contains(&download) {
            return;
        }
        self.fetching.borrow_mut().push(download);
        let (fetching, sender) = (self.fetching.clone(), sender.clone());
        spawn_local(async move {
            let fetched = downloads::fetch(download).await;
            fetching.borrow_mut().retain(|other| *other != download);
            sender.send(JobAction::Fetched(download, fetched));
        });
    }

    fn follow_job(&mut self, wanted: Option<&Rc<Job>>, sender: &Sender) {
        self.awaited.take_if(|(running, _)| wanted.is_none_or(|wanted| !Rc::ptr_eq(wanted, running)));
        let Some(job) = wanted.filter(|_| self.awaited.is_none()) else { return };
        let file = if matches!(**job, Job::OpenFile(..) | Job::Collect(_)) { &self.file } else { &JsValue::UNDEFINED };
        let (finished, sender) = (job.clone(), sender.clone());
        let call = Call::send(&self.idle, &request_for(job), file, AWAITED_GAUGE, move |reply| {
            if let (Job::Save(name, _), Ok(Reply::File(text))) = (&*finished, &reply) {
                scripts::save_file(name, text);
            }
            sender.send(JobAction::Finished(finished, reply.map(Box::new)));
        });
        self.awaited = Some((job.clone(), call));
    }

    fn follow_request(&mut self, wanted: Option<Request>, sender: &Sender) {
        self.background.take_if(|(running, _)| Some(&*running) != wanted.as_ref());
        let Some(request) = wanted.filter(|_| self.background.is_none()) else { return };
        let pause = if matches!(
            request,
            Request::Search { .. } | Request::WriteLink(_) | Request::Vet(_) | Request::Fixes(_)
        ) {
            TYPING_PAUSE_MS
        } else {
            0
        };
        let call = Rc::new(Cell::new(None));
        let (made, idle, asked, sender) = (call.clone(), self.idle.clone(), request.clone(), sender.clone());
        let timer = Timeout::new(pause, move || {
            let request = asked.clone();
            let done = move |reply: Result<Reply>| sender.send(JobAction::Answered(asked.into(), reply.map(Box::new)));
            match request.prepared_file() {
                Some(file) => spawn_local(async move { done(downloads::fetch_lesson(&file).await.map(Reply::Lesson)) }),
                None => made.set(Some(Call::send(&idle, &request, &JsValue::UNDEFINED, BACKGROUND_GAUGE, done))),
            }
        });
        self.background = Some((request, DelayedCall { _timer: timer, _call: call }));
    }

    fn follow_frame(&mut self, wanted: Option<&Scene>, options: FrameOptions, sender: &Sender) {
        let is_busy_with =
            |call: &FrameCall, scene: &Scene| call.has_succeeded.get().is_none() && call.scene.runs_like(scene);
        if self.frame.as_ref().zip(wanted).is_some_and(|(call, scene)| is_busy_with(call, scene)) {
            // Another step of the same runs waits its turn.
            return;
        }
        // Anything else ends a call under way, and with it all that its worker knew. A failure may have done so too.
        self.frame.take_if(|call| call.has_succeeded.get() != Some(true));
        let Some(scene) = wanted else { return };
        self.frame.take_if(|_| !is_ready(&self.idle_with_runs));

        let update = SceneUpdate::between(self.frame.as_ref().map(|call| &call.scene), scene);
        let has_succeeded = Rc::new(Cell::new(None));
        let (outcome, asked, sender) = (has_succeeded.clone(), scene.clone(), sender.clone());
        let call = Call::send(
            &self.idle_with_runs,
            &Request::Frame(update, options),
            &JsValue::UNDEFINED,
            AWAITED_GAUGE,
            move |reply| {
                let frame = reply.and_then(Reply::into_frame);
                outcome.set(Some(frame.is_ok()));
                sender.send(JobAction::Framed(asked.into(), options, frame));
            },
        );
        self.frame = Some(FrameCall { scene: scene.clone(), has_succeeded, _call: call });
    }
}
