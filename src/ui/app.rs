use super::widgets::button;
use super::{
    Page, Sender, address, browser, dialogs, files, header, home, keys, lab, pointing, present, remote, worker,
};
use crate::engine::rules::Rules;
use crate::page::state::{Action, SPEEDS, State};
use crate::page::{activity, findings};
use gloo::timers::callback::{Interval, Timeout};
use std::rc::Rc;
use yew::prelude::*;

/// Long work waits for a pause in the typing.
const TYPING_PAUSE_MS: u32 = 200;

#[component]
pub fn App() -> Html {
    let handle = use_reducer(|| State::new(&browser::fragment()));
    let page = Page { state: Rc::new((*handle).clone()), sender: Sender(handle.dispatcher()) };
    let (state, sender) = (&*page.state, &page.sender);

    use_effect_with(sender.clone(), |sender| {
        let listeners = (keys::listen(sender.clone()), pointing::listen());
        move || drop(listeners)
    });
    use_effect(|| {
        browser::sync_values();
        browser::reveal_marked_lines();
        browser::keep_focus_in_quiz();
    });
    address::use_address(&page);
    files::use_files(&page);
    use_autoplay(state, sender);
    use_worker(state, sender);
    remote::use_remote_frames(&page);
    present::use_full_screen(&page);

    let dialog = dialogs::use_dialog(&page);
    html! {
        <>
            { header::view(&page) }
            { notice(&page) }
            { busy(&page) }
            { state.document().map_or_else(home::view, |document| lab::view(&page, document)) }
            { dialog }
        </>
    }
}

fn notice(Page { state, sender }: &Page) -> Html {
    let Some(notice) = &state.notice else { return Html::default() };
    html! {
        <div class="notice">
            <p role="alert">{ &notice.text }</p>
            { notice.offer.clone().map(|scene| button("", "Open it anyway", sender.click(Action::Open(scene)))) }
            { button("", "Dismiss", sender.click(Action::Notice(None))) }
        </div>
    }
}

fn busy(Page { state, sender }: &Page) -> Html {
    let running = state.document().filter(|document| document.is_running()).map(|_| ("Running…", Action::CancelRun));
    let Some((job, cancel)) = state.busy.map(|job| (job, Action::Busy(None))).or(running) else {
        return Html::default();
    };
    html! { <div class="busy"><progress aria-label={job} />{ job }{ button("small", "Cancel", sender.click(cancel)) }</div> }
}

#[hook]
fn use_autoplay(state: &State, sender: &Sender) {
    let sender = sender.clone();
    use_effect_with(state.is_playing.then_some(state.speed), move |speed| {
        let timer =
            speed.map(|speed| Interval::new((1000.0 / SPEEDS[speed]) as u32, move || sender.send(Action::Tick)));
        move || drop(timer)
    });
}

/// Puts the first open question to the worker. A newer question cancels it.
#[hook]
fn use_worker(state: &State, sender: &Sender) {
    let open = state.document().map(|document| document.scene()).and_then(|scene| {
        let searches = [Some(Rules::correct()), scene.compare.clone()]
            .into_iter()
            .flatten()
            .filter(|_| activity::open_task(scene).is_none());
        let questions = [
            activity::material(scene),
            activity::marking(scene),
            present::qr_question(state),
            State::link_question(scene),
        ]
        .into_iter()
        .flatten();
        questions
            .chain(searches.filter_map(|baseline| findings::question(scene, &baseline)))
            .find(|question| state.answer(question).is_none())
    });
    let sender = sender.clone();
    use_effect_with(open, move |open| {
        let job = Rc::new(std::cell::Cell::new(None));
        let timer = open.clone().map(|question| {
            let (job, name) = (job.clone(), question.at(0).text().unwrap_or_default().to_string());
            Timeout::new(if matches!(&*name, "counterexample" | "address") { TYPING_PAUSE_MS } else { 0 }, move || {
                let arguments = question.items()[1..].iter().collect();
                job.set(Some(worker::call(&name, &arguments, None, move |answer| {
                    let answer = answer.unwrap_or_else(|cause| crate::engine::map! { "failed": cause });
                    sender.send(Action::Found(question, answer));
                })));
            })
        });
        move || drop((timer, job))
    });
}
