//! The edits that make the program compile, each with the lines that it changes.

use crate::page::program::fixes::{applying, fixes_request};
use crate::page::session::Document;
use crate::page::state::State;
use crate::ui::browser;
use crate::ui::sender::Sender;
use crate::ui::widgets::{Button, emphasised, note, warning};
use faultline_base::Sentence;
use faultline_base::fix::{ChangedLine, Fix};
use yew::prelude::*;

const NONE_FOUND: &str = "No small edit was found that makes the whole program compile.";
const ONLY_YOU_KNOW: &str = "Each of these passes the borrow checker. Only you know which one does what you meant.";

/// Lists the fixes, if they are on offer. Without any, `advice` says what usually helps with the first error.
pub fn fixes(state: &State, document: &Document, advice: &Sentence, sender: &Sender) -> Html {
    let Some(request) = fixes_request(document) else { return Html::default() };
    let card = |(index, fix): (usize, &Fix)| {
        let apply = applying(document, fix).map(|change| sender.click(change)).unwrap_or_default();
        // The button is about to go, so the panel takes the focus.
        let onclick = apply.reform(|event| {
            browser::find(".verdict-panel").map(|panel| panel.focus());
            event
        });
        html! {
            <section class="fix" aria-label={format!("Fix {}", index + 1)}>
                <div class="part-head"><h3>{ &fix.title }</h3><Button class="link" label="Apply" {onclick} /></div>
                <ul class="changes">for change in &fix.changes { { changed_line(change) } }</ul>
                { note(&fix.cost) }
            </section>
        }
    };
    let advice = html! { <p>{ emphasised(advice) }</p> };
    let (title, body) = match state.jobs.answers.fixes(&request) {
        None => ("Fixes that compile", note("Looking for fixes…")),
        Some(Err(error)) => {
            ("What may help", html! { <>{ advice }{ warning(&format!("No fixes could be looked for: {error}.")) }</> })
        }
        Some(Ok(fixes)) if fixes.is_empty() => ("What may help", html! { <>{ advice }{ note(NONE_FOUND) }</> }),
        Some(Ok(fixes)) => (
            "Fixes that compile",
            html! {
                <>
                    { fixes.iter().enumerate().map(card).collect::<Html>() }
                    if fixes.len() > 1 { { note(ONLY_YOU_KNOW) } }
                </>
            },
        ),
    };
    html! { <div class="fixes"><h2>{ title }</h2>{ body }</div> }
}

fn changed_line(ChangedLine { is_added, line, text }: &ChangedLine) -> Html {
    let (class, sign, verb) = if *is_added { ("added", "+", "Adds") } else { ("removed", "−", "Removes") };
    html! {
        <li {class}>
            <span aria-hidden="true">{ format!("{sign} {line}") }</span>
            <span class="unseen">{ format!("{verb} line {line}:") }</span>
            <code>{ text }</code>
        </li>
    }
}
