//! The work that the page has done in the background, without being asked by the user.

use super::{Page, present, worker};
use crate::engine::{Scene, Value, list, map};
use crate::page::stage::{Frame, Outlook};
use crate::page::state::Action;
use crate::page::wire::difference;
use gloo::timers::callback::Timeout;
use std::cell::Cell;
use std::rc::Rc;
use yew::prelude::*;

/// Long work waits for a pause in the typing.
const TYPING_PAUSE_MS: u32 = 200;

/// Has a long link unpacked, and puts the first open question to the worker. A newer one cancels it.
#[hook]
pub fn use_answers(page: &Page) {
    let Page { state, sender } = page;
    use_effect_with((state.unpacking().cloned(), sender.clone()), |(link, sender)| {
        let sender = sender.clone();
        let done = move |answer: Result<Value, String>| {
            sender.send(Action::Unpacked(answer.unwrap_or_else(|cause| map! { "problem": cause })))
        };
        let job = link.as_deref().map(|link| worker::call("unpack", &list![], Some(&link.into()), done));
        move || drop(job)
    });
    let sender = sender.clone();
    use_effect_with(state.open_question(present::qr_question(state)), move |open| {
        let job = Rc::new(Cell::new(None));
        let timer = open.clone().map(|question| {
            let (job, name) = (job.clone(), question.at(0).text().unwrap_or_default().to_string());
            Timeout::new(if matches!(&*name, "counterexample" | "address") { TYPING_PAUSE_MS } else { 0 }, move || {
                let arguments = question.items()[1..].iter().collect();
                job.set(Some(worker::call(&name, &arguments, None, move |answer| {
                    sender.send(Action::Found(question, answer.unwrap_or_else(|cause| map! { "failed": cause })));
                })));
            })
        });
        move || drop((timer, job))
    });
}

#[derive(Default)]
struct Remote {
    /// What the worker was last sent, and the job.
    latest: Option<(Scene, Outlook, worker::Job)>,
    /// Whether the answer was a frame, once there is one.
    answer: Rc<Cell<Option<bool>>>,
}

/// Has a worker of its own run a heavy scene, and draw each of its frames.
#[hook]
pub fn use_remote_frames(page: &Page) {
    let (remote, page) = (use_mut_ref(Remote::default), page.clone());
    use_effect(move || {
        let mut remote = remote.borrow_mut();
        let wanted =
            page.state.document().filter(|document| document.is_waiting).map(|document| document.scene().clone());
        let is_busy = remote.latest.is_some() && remote.answer.get().is_none();
        if is_busy
            && remote.latest.as_ref().zip(wanted.as_ref()).is_some_and(|(latest, wanted)| latest.0.runs_like(wanted))
        {
            // Another step of the same runs waits its turn.
            return;
        }
        // Anything else ends a job under way, and with it all that its worker knew. A failure may have done so too.
        if remote.answer.get() != Some(true) {
            remote.latest = None;
        }
        let Some(scene) = wanted else { return };
        let (outlook, known) =
            (page.state.outlook, remote.latest.take().map_or(Value::Null, |latest| latest.0.to_value()));
        let (answer, asked) = (Rc::new(Cell::new(None)), scene.clone());
        remote.answer = answer.clone();
        let job = worker::frame(
            &(difference(&scene.to_value(), &known), outlook),
            move |frame: crate::engine::Result<Frame>| {
                answer.set(Some(frame.is_ok()));
                page.sender.send(Action::Framed(asked, outlook, frame.map(Rc::new)));
            },
        );
        remote.latest = Some((scene, outlook, job));
    });
}
