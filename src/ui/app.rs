use super::props::Page;
use super::sender::Sender;
use super::widgets::{button, progress, wrap};
use super::worker::WorkerClient;
use super::{address, browser, dialogs, files, header, home, keys, lab, pointing, present};
use crate::api::files::ExportKind;
use crate::page::action::{DialogAction, Job, JobAction, PlayerAction};
use crate::page::player::SPEEDS;
use crate::page::state::State;
use crate::worker::Request;
use gloo::timers::callback::Interval;
use std::rc::Rc;
use yew::prelude::*;

#[component]
pub fn App() -> Html {
    let handle = use_reducer(address::first_state);
    let page = Page {
        state: Rc::new((*handle).clone()),
        sender: Sender(handle.dispatcher()),
        worker: use_mut_ref(WorkerClient::default),
    };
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
    let following = page.clone();
    use_effect(move || following.worker.borrow_mut().follow(&following.state, &following.sender));
    present::use_full_screen(&page);

    let dialog = dialogs::use_dialog(&page);
    let main = match state.document() {
        Some(document) => lab::view(&page, document),
        None if state.jobs.is_reading_link() => wrap("main", "loading", Vec::new()),
        None => home::view(),
    };
    html! {
        <>
            { header::view(&page) }
            { notice(&page) }
            { too_large_to_keep(&page) }
            { busy(&page) }
            { main }
            { dialog }
        </>
    }
}

fn notice(Page { state, sender, .. }: &Page) -> Html {
    let Some(notice) = &state.dialogs.notice else { return Html::default() };
    html! {
        <div class="notice">
            <p role="alert">{ &notice.text }</p>
            { notice.offer.clone().map(|offer| button("", "Open it anyway", sender.click(offer))) }
            { button("", "Dismiss", sender.click(DialogAction::Dismiss)) }
        </div>
    }
}

fn too_large_to_keep(Page { state, sender, .. }: &Page) -> Html {
    let Some(scene) = state.workspace.shared_scene().filter(|_| state.display.is_too_large_to_keep) else {
        return Html::default();
    };
    let save = Job::Save(format!("faultline-{}.json", scene.lab.id()), Request::Export(scene, ExportKind::Scene));
    html! {
        <div class="notice">
            <p aria-live="polite">{ "This scene is too large for the browser to keep, so a reload would lose it." }</p>
            { button("", "Save it now", sender.click(save)) }
        </div>
    }
}

fn busy(Page { state, sender, .. }: &Page) -> Html {
    let is_running = state.document().is_some_and(|document| document.runs.is_running(document.scene()));
    let Some(job) = state.jobs.doing().or(is_running.then_some("Running…")) else { return Html::default() };
    progress("busy awaited", job, sender.click(JobAction::Cancel))
}

#[hook]
fn use_autoplay(state: &State, sender: &Sender) {
    let sender = sender.clone();
    use_effect_with(state.player.is_playing.then_some(state.player.speed), move |speed| {
        let timer =
            speed.map(|speed| Interval::new((1000.0 / SPEEDS[speed]) as u32, move || sender.send(PlayerAction::Tick)));
        move || drop(timer)
    });
}
