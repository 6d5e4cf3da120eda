use super::header::PageHeader;
use super::lab::LabPage;
use super::notices::Notices;
use super::on_demand::{DeferredView, OnDemand};
use super::sender::Sender;
use super::shared::Shared;
use super::worker::WorkerClient;
use super::{address, files, keys, pointing, present, stored_work};
use crate::page::action::PlayerAction;
use crate::page::player::{Player, SPEEDS};
use crate::page::state::State;
use gloo::timers::callback::Interval;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The home page as the build wrote it into `index.html`.
    pub home: Html,
    pub first_state: Shared<State>,
}

#[component]
pub fn App(Props { home, first_state }: &Props) -> Html {
    let handle = use_reducer(|| State::clone(first_state));
    let (state, sender) = (Shared(Rc::new((*handle).clone())), Sender::new(handle.dispatcher()));
    let worker = use_mut_ref(WorkerClient::default);
    let opener = files::use_files(&state, &sender, &worker);

    use_effect_with(sender.clone(), |sender| {
        let listeners = (keys::listen(sender.clone()), pointing::listen());
        move || drop(listeners)
    });
    address::use_address(&state.0, &sender);
    stored_work::use_other_tabs(&sender);
    use_autoplay(&state.player, sender.only());
    let following = (state.clone(), sender.clone());
    use_effect(move || worker.borrow_mut().follow(&following.0, &following.1));
    present::use_full_screen(state.display.is_presenting, sender.only());

    let scene = state.scene();
    let has_header = !state.display.is_presenting && !scene.is_some_and(|scene| scene.embed.is_on);
    html! {
        <>
            if has_header {
                <PageHeader
                    lab={state.session.lab()}
                    may_predict={scene.is_some_and(|scene| scene.open_task().is_none())}
                    homework={state.session.left_homework().cloned()}
                    sender={sender.clone()}
                />
            }
            <Notices
                state={state.clone()}
                sender={sender.clone()}
            />
            <OnDemand
                view={DeferredView::Dialogs}
                is_wanted={state.dialogs.open.is_some()}
                state={state.clone()}
                sender={sender.clone()}
            />
            if let Some(document) = state.session.shared_document() {
                <LabPage state={state.clone()} document={Shared(document)} sender={sender.clone()} {opener} />
            } else if state.jobs.is_reading_link() {
                <main class="loading" />
            } else {
                { home.clone() }
            }
        </>
    }
}

#[hook]
fn use_autoplay(player: &Player, sender: Sender<PlayerAction>) {
    use_effect_with(player.is_playing.then_some(player.speed), move |speed| {
        let timer =
            speed.map(|speed| Interval::new((1000.0 / SPEEDS[speed]) as u32, move || sender.send(PlayerAction::Tick)));
        move || drop(timer)
    });
}
