//! The card that says what may be done with the variable that the pointer or the caret rests on.

use super::editor::use_report;
use crate::page::program::source::notes;
use crate::page::session::Document;
use crate::ui::shared::Shared;
use yew::prelude::*;

const ACTIONS: [&str; 3] = ["read", "write", "move"];
const ACTIONS_OF_A_REFERENCE: [&str; 3] = ["read through it", "write through it", "move out of it"];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub editor: NodeRef,
    pub document: Shared<Document>,
}

/// The live region is always there, so that a screen reader hears each card that appears in it.
#[component]
pub fn PermissionCard(Props { editor, document }: &Props) -> Html {
    let pointed = use_report(editor, "pointed");
    html! { <div class="pointed" aria-live="polite">{ card(&pointed, document) }</div> }
}

/// The report has the line and the column, the x and the y in the window, and 1 if the card has to stand above that.
fn card(pointed: &str, document: &Document) -> Option<Html> {
    let numbers: Vec<u32> = pointed.split(' ').filter_map(|number| number.parse().ok()).collect();
    let [line, column, x, y, is_above] = numbers[..] else { return None };
    let variable = notes(document)?.borrows.as_ref()?.variable_at(line, column)?;
    let actions = if variable.is_a_reference { ACTIONS_OF_A_REFERENCE } else { ACTIONS };
    Some(html! {
        <div
            class={if is_above == 1 { "permissions above" } else { "permissions" }}
            role="tooltip"
            style={format!("--x:{x}px;--y:{y}px")}
        >
            <p><code>{ &variable.title }</code>{ format!(" on line {line}") }</p>
            for (action, (is_granted, reason)) in actions.iter().zip(&variable.answers) {
                <strong class={if *is_granted { "holds" } else { "broken" }}>
                    { format!("{} {action}", if *is_granted { "Can" } else { "Cannot" }) }
                    <span class="unseen">{ ":" }</span>
                </strong>
                <span>{ reason }</span>
            }
        </div>
    })
}
