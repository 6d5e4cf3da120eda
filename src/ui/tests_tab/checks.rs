use crate::page::session::Document;
use crate::ui::shared::Shared;
use crate::ui::widgets::note;
use faultline_core::run::{Check, Status};
use yew::prelude::*;

/// Says why there are no figures. Those of the last good run would belong to another input, or to other code.
pub fn not_run(document: &Document) -> &'static str {
    if document.runs.is_running(document.scene()) {
        "The run has not finished yet."
    } else {
        "Nothing has run, because of the error."
    }
}

pub fn reason_to_wait(document: &Document) -> &'static str {
    if document.current_frame().is_some() { "This is hidden while you predict." } else { not_run(document) }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Shared<Document>,
}

#[component]
pub fn Checks(Props { document }: &Props) -> Html {
    html! {
        <section class="part checks" aria-label="Checks">
            <h2>{ "Checks at this step" }</h2>
            if let Some(frame) = document.current_frame().filter(|frame| !frame.conceals) {
                <ul>{ frame.checks.iter().map(check).collect::<Html>() }</ul>
            } else {
                { note(reason_to_wait(document)) }
            }
        </section>
    }
}

fn check(check: &Check) -> Html {
    let sign = match check.status {
        Status::Holds => "✓",
        Status::Open => "…",
        Status::Broken => "✕",
    };
    html! {
        <li class={check.status.word()}>
            <span class="sign" role="img" aria-label={check.status.word()}>{ sign }</span>
            <p>{ &*check.name }<span class="detail">{ &check.detail }</span></p>
        </li>
    }
}
