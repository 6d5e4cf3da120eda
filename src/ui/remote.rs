//! Has a worker of its own run a heavy scene, and draw each of its frames.

use super::{Page, worker};
use crate::engine::{Scene, Value};
use crate::page::stage::{Frame, Outlook};
use crate::page::state::Action;
use crate::page::wire::difference;
use std::cell::Cell;
use std::rc::Rc;
use yew::prelude::*;

#[derive(Default)]
struct Remote {
    /// What the worker was last sent, and the job.
    latest: Option<(Scene, Outlook, worker::Job)>,
    is_answered: Rc<Cell<bool>>,
}

#[hook]
pub fn use_remote_frames(page: &Page) {
    let (remote, page) = (use_mut_ref(Remote::default), page.clone());
    use_effect(move || {
        let mut remote = remote.borrow_mut();
        let wanted =
            page.state.document().filter(|document| document.is_waiting).map(|document| document.scene().clone());
        let is_busy = remote.latest.is_some() && !remote.is_answered.get();
        if is_busy
            && remote.latest.as_ref().zip(wanted.as_ref()).is_some_and(|(latest, wanted)| latest.0.runs_like(wanted))
        {
            // Another step of the same runs waits its turn.
            return;
        }
        // Anything else ends a job under way, and with it all that its worker knew.
        remote.latest.take_if(|_| is_busy);
        let Some(scene) = wanted else { return };
        let (outlook, known) =
            (page.state.outlook, remote.latest.take().map_or(Value::Null, |latest| latest.0.to_value()));
        let (is_answered, asked) = (Rc::new(Cell::new(false)), scene.clone());
        remote.is_answered = is_answered.clone();
        let job = worker::frame(
            &(difference(&scene.to_value(), &known), outlook),
            move |frame: crate::engine::Result<Frame>| {
                is_answered.set(true);
                page.sender.send(Action::Framed(asked, outlook, frame.map(Rc::new)));
            },
        );
        remote.latest = Some((scene, outlook, job));
    });
}
