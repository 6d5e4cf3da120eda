//! The reducer of the worker's jobs. The state only says what is wanted: `ui::worker` sees to it.

use super::action::{
    Action, ActivityChange, Change, DialogAction, Editing, FileAction, Job, JobAction, MarkingAction, Navigation,
    Notice, SheetAction,
};
use super::answers::Answers;
use super::downloads::Download;
use super::program::source::plain_form_in;
use super::session::Session;
use faultline_base::{Error, Result};
use faultline_core::picture::Viewport;
use faultline_scene::stage::FrameOptions;
use faultline_scene::{LabId, SceneUpdate};
use faultline_service::worker::{Reply, Request};
use std::rc::Rc;

#[derive(Clone, Default)]
pub struct Jobs {
    /// The job that the user is waiting for. Jobs are compared by address, so starting the same one twice gives two.
    pub awaited: Option<Rc<Job>>,
    pub answers: Answers,
    /// A lab that is being fetched, and the action that is taken once it has arrived.
    pub opening: Option<(LabId, Rc<Action>)>,
    /// Whether a module could not be fetched. One that nobody has asked for is then not tried again during this visit.
    pub has_a_wish_failed: bool,
}

impl Jobs {
    /// Tells whether the address leads to something that is not on screen yet.
    pub fn is_reading_link(&self) -> bool {
        let is_by_address =
            |action: &Action| matches!(action, Action::Navigation(Navigation::Follow(_) | Navigation::Return(..)));
        self.opening.as_ref().is_some_and(|(_, action)| is_by_address(action))
            || matches!(self.awaited.as_deref(), Some(Job::ReadLink(..) | Job::OpenSample(_)))
    }

    /// Gives what the page says while the user waits.
    pub fn doing(&self) -> Option<&'static str> {
        self.awaited.as_deref().map(|job| words_for(job)[0]).or(self.opening.as_ref().map(|_| "Opening the lab…"))
    }

    pub fn react_to(&mut self, action: &Action) {
        // A newer edit wins over a file or a link that is still being read.
        let is_answer =
            matches!(action, Action::Editing(Editing::Change(Change::Activity(ActivityChange::Answer { .. }))));
        if action.replaces_work() && !is_answer {
            self.awaited = None;
            self.opening = None;
        }
        if action.is_visit() || matches!(action, Action::Dialog(DialogAction::Open(_))) {
            self.answers.forget_failures();
            self.has_a_wish_failed = false;
        }
    }

    pub fn reduce(&mut self, action: JobAction, session: &mut Session) -> Vec<Action> {
        match action {
            JobAction::Start(job) => self.awaited = Some(job),
            JobAction::Finished(job, reply) => {
                let awaited = self.awaited.take_if(|awaited| Rc::ptr_eq(awaited, &job));
                return awaited.and_then(|job| conclude(&job, reply.map(|reply| *reply))).into_iter().collect();
            }
            JobAction::Answered(request, reply) => self.answers.remember(*request, reply.map(|reply| *reply)),
            JobAction::Framed(scene, options, frame) => {
                let mut fitting = None;
                session
                    .with_document(|document| fitting = document.runs.receive(&document.work, *scene, options, frame));
                return fitting.map(|input| Change::FittingInput(input).into()).into_iter().collect();
            }
            JobAction::Fetched(download, fetched) => {
                let has_arrived = fetched.is_some();
                self.has_a_wish_failed |= !has_arrived && matches!(download, Download::Module(_));
                if let Some(fetched) = fetched {
                    session.downloads.add(fetched);
                }
                session.with_document(|document| document.runs.take_download(&document.work, download, has_arrived));
                if let Some((lab, action)) = self.opening.take_if(|(lab, _)| download == Download::Lab(*lab)) {
                    return vec![if has_arrived { Action::clone(&action) } else { not_fetched(lab) }];
                }
            }
            JobAction::Stop(request) => self.answers.remember(*request, Err(Error::invalid("it was cancelled"))),
            JobAction::Retry => self.answers.forget_failures(),
            JobAction::Cancel if self.opening.is_some() => self.opening = None,
            JobAction::Cancel if self.awaited.is_some() => self.awaited = None,
            JobAction::Cancel => session.with_document(|document| document.runs.cancel(&document.work)),
        }
        Vec::new()
    }
}

pub fn request_for(job: &Job) -> Request {
    match job.clone() {
        Job::ReadLink(link, _) => Request::ReadLink(link),
        Job::OpenFile(options, files) => Request::Open(options, files),
        Job::OpenSample(lab) => Request::OpenSample(lab),
        Job::Save(_, request) | Job::Check(request) | Job::Mark(request) => request,
        Job::Shrink(scene) => Request::Shrink(scene),
        Job::OwnExample(scene) => Request::OwnExample(scene),
        Job::Python(scene, starter) => Request::Python(scene, starter),
        Job::PlainForm(scene, _) => {
            Request::Frame(SceneUpdate::between(None, &scene), FrameOptions::of(Viewport::USUAL))
        }
        Job::Draft(scene, _) => Request::Draft(scene),
        Job::Collect(files) => Request::Collect(files),
    }
}

/// Gives the words for a job that is under way, and the beginning of the message if it fails.
fn words_for(job: &Job) -> [&'static str; 2] {
    match job {
        Job::ReadLink(..) => ["Opening the link…", "This link was not opened"],
        Job::OpenFile(..) | Job::OpenSample(_) => ["Reading…", "This was not opened"],
        Job::Save(..) => ["Writing the file…", "The file was not written"],
        Job::Shrink(_) => ["Shrinking…", "The input was not shrunk"],
        Job::Python(..) => ["Opening Python…", "Python was not opened"],
        Job::OwnExample(_) => ["Running your example…", "Your example was not opened"],
        Job::PlainForm(..) => ["Running…", "The program was not run"],
        Job::Draft(..) => ["Making a question…", "No question was made"],
        Job::Collect(_) => ["Reading…", "The files were not read"],
        Job::Check(_) => ["Checking…", "The answer was not checked"],
        Job::Mark(_) => ["Marking…", "Nothing was marked"],
    }
}

fn conclude(job: &Job, reply: Result<Reply>) -> Option<Action> {
    Some(match (job, reply) {
        // The dialog shows why nothing was marked, so that it stays open.
        (Job::Mark(_), reply) | (Job::Check(_), reply @ Ok(_)) => {
            JobAction::Answered(request_for(job).into(), reply.map(Box::new)).into()
        }
        (Job::PlainForm(_, otherwise), reply) => {
            let frame = reply.and_then(Reply::into_frame).ok();
            frame.and_then(|frame| frame.summary.source.as_ref().map(plain_form_in)).unwrap_or(otherwise.clone()).into()
        }
        (_, Err(error)) => {
            let text = format!("{}: {}.", words_for(job)[1], error.to_string().trim_end_matches('.'));
            DialogAction::Notify(Notice { text, offer: None }).into()
        }
        (Job::ReadLink(_, cause), Ok(Reply::Inspected(link))) => Navigation::Arrive(link.into(), cause.clone()).into(),
        (_, Ok(Reply::Opened(opened))) => FileAction::Opened(opened.into()).into(),
        (_, Ok(Reply::Shrunk(input))) => Change::Input(input?).into(),
        (_, Ok(Reply::OwnExample(input))) => Change::FittingInput(input).into(),
        (_, Ok(Reply::Python(scene))) => Change::Starter(scene.into()).into(),
        (Job::Draft(_, onto), Ok(Reply::Question(question))) => SheetAction::Add(question.into(), *onto).into(),
        (_, Ok(Reply::Collected(collected))) => MarkingAction::Collected(collected).into(),
        // A file has been handed to the browser already.
        _ => return None,
    })
}

fn not_fetched(lab: LabId) -> Action {
    let text = format!("The lab “{}” could not be fetched. Check your connection, and try again.", lab.about().title);
    DialogAction::Notify(Notice { text, offer: None }).into()
}
