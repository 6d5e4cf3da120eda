//! The edits that make the program compile, each with the lines that it changes.

use crate::page::action::DialogAction;
use crate::page::fixes::{applying, fixes_request};
use crate::page::state::State;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, note, nothing, warning};
use faultline_base::fix::{ChangedLine, Fix};
use yew::prelude::*;

const NONE_FOUND: &str = "No small edit was found that makes this program compile. It may need another design, such as \
                          indexes in place of references, or an Rc and a RefCell for a value that is shared and changed.";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: Shared<State>,
    pub sender: Sender,
}

#[component]
pub fn Fixes(Props { state, sender }: &Props) -> Html {
    let Some((document, request)) = state.document().and_then(|document| Some((document, fixes_request(document)?)))
    else {
        return nothing();
    };
    let card = |(index, fix): (usize, &Fix)| {
        let (sender, change) = (sender.clone(), applying(document, fix));
        let onclick = Callback::from(move |_| {
            sender.send(DialogAction::Close);
            change.iter().for_each(|change| sender.send(change.clone()));
        });
        html! {
            <section class="fix" aria-label={format!("Fix {}", index + 1)}>
                <div class="part-head"><h3>{ &fix.title }</h3><Button label="Apply" {onclick} /></div>
                <ul class="changes">for change in &fix.changes { { changed_line(change) } }</ul>
                { note(&fix.cost) }
            </section>
        }
    };
    match state.jobs.answers.fixes(&request) {
        None => note("Looking for fixes…"),
        Some(Err(error)) => warning(&format!("No fixes could be looked for: {error}.")),
        Some(Ok(fixes)) if fixes.is_empty() => note(NONE_FOUND),
        Some(Ok(fixes)) => html! {
            <>
                { note("Each of these passes the borrow checker. Only you know which one does what you meant.") }
                { fixes.iter().enumerate().map(card).collect::<Html>() }
            </>
        },
    }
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
