//! The search for a failing input: under way, what it found, and how far it looked.

use crate::page::action::{Change, JobAction};
use crate::ui::sender::Sender;
use crate::ui::widgets::{Button, ProgressBar};
use faultline_base::Draft;
use faultline_base::Error;
use faultline_core::search::Counterexample;
use faultline_scene::Scene;
use faultline_service::worker::Request;
use yew::prelude::*;

pub fn searching(request: Request, sender: Sender<JobAction>) -> Html {
    html! {
        <ProgressBar class="searching" doing="Searching…" oncancel={sender.click(JobAction::Stop(request.into()))} />
    }
}

pub fn load(scene: &Scene, what: &str, input: &Draft, sender: Sender<Change>) -> Html {
    html! {
        <Button
            label={format!("{what}: {}", scene.about().size_in_words(input))}
            onclick={sender.click(Change::Input(input.clone()))}
        />
    }
}

pub fn searched(answer: Result<&Counterexample, &Error>, conclusion: &str) -> String {
    match answer {
        Ok(found) => format!("{conclusion} {}", found.searched),
        Err(cause) => format!("The search did not finish: {cause}."),
    }
}
