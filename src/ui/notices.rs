//! What is said across the top of the page.

use super::sender::Sender;
use super::shared::Shared;
use super::stored_work::{ConflictChoice, StorageFailure};
use super::widgets::{Button, ProgressBar, nothing};
use crate::page::action::{Dialog, DialogAction, Job, JobAction};
use crate::page::state::State;
use faultline_scene::Scene;
use faultline_service::api::files::ExportKind;
use faultline_service::worker::Request;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: Shared<State>,
    pub sender: Sender,
}

#[component]
pub fn Notices(Props { state, sender }: &Props) -> Html {
    let at_risk = state.session.shared_scene().filter(|_| state.display.is_too_large_to_keep);
    let is_running = state.document().is_some_and(|document| document.runs.is_running(document.scene()));
    let ending = if is_running && state.scene().is_some_and(Scene::has_python) { "Stop" } else { "Cancel" };
    let is_told_in_a_dialog = matches!(state.dialogs.open, Some(Dialog::Marking | Dialog::Sheet));
    let open_question = state.scene().and_then(|scene| scene.homework()?.question);
    html! {
        <>
            { nothing() }
            if let Some(notice) = &state.dialogs.notice {
                <div class="notice">
                    <p role="alert">{ &notice.text }</p>
                    if let Some(offer) = notice.offer.clone() {
                        <Button label="Open it anyway" onclick={sender.click(offer)} />
                    }
                    <Button
                        label="Dismiss"
                        onclick={sender.click(DialogAction::Dismiss)}
                    />
                </div>
            }
            if let Some(conflict) = state.session.conflict.clone() {
                <ConflictChoice class="notice" {conflict} {open_question} sender={sender.clone()} />
            }
            if state.dialogs.open != Some(Dialog::Sheet) { <StorageFailure class="notice" state={state.clone()} /> }
            if let Some(scene) = at_risk {
                <div class="notice">
                    <p aria-live="polite">
                        { "This scene is too large for the browser to keep, so a reload would lose it." }
                    </p>
                    <Button label="Save it now" onclick={sender.click(save(scene))} />
                </div>
            }
            if let Some(doing) = state.jobs.doing().or(is_running.then_some("Running…")).filter(|_| !is_told_in_a_dialog) {
                <ProgressBar class="busy awaited" {doing} {ending} oncancel={sender.click(JobAction::Cancel)} />
            }
        </>
    }
}

fn save(scene: Scene) -> Job {
    Job::Save(format!("faultline-{}.json", scene.lab.id()), Request::Export(scene, ExportKind::Scene))
}
