use super::widgets::{button, wrap};
use super::{Page, Sender, address, browser, dialogs, files, header, home, keys, lab, pointing, present, remote};
use crate::page::state::{Action, SPEEDS, State};
use gloo::timers::callback::Interval;
use std::rc::Rc;
use yew::prelude::*;

#[component]
pub fn App() -> Html {
    let handle = use_reducer(address::first_state);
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
    remote::use_answers(&page);
    remote::use_remote_frames(&page);
    present::use_full_screen(&page);

    let dialog = dialogs::use_dialog(&page);
    let main = match state.document() {
        Some(document) => lab::view(&page, document),
        None if state.unpacking().is_some() => wrap("main", "loading", Vec::new()),
        None => home::view(),
    };
    html! {
        <>
            { header::view(&page) }
            { notice(&page) }
            { busy(&page) }
            { main }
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
    let awaited = state.busy.or(state.unpacking().map(|_| "Opening the link…"));
    let Some((job, cancel)) = awaited.map(|job| (job, Action::Busy(None))).or(running) else {
        return Html::default();
    };
    html! { <div class="busy"><progress aria-label={job} />{ job }<span class="so-far muted" />{ button("small", "Cancel", sender.click(cancel)) }</div> }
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
