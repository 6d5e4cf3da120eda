use crate::page::action::{Action, Change};
use crate::page::kinds::{is_of_kind, switch_to};
use crate::page::program::source::to_plain_form;
use crate::page::session::Document;
use crate::ui::sender::Sender;
use crate::ui::widgets::Button;
use faultline_core::lab::InputKind;
use yew::prelude::*;

/// The switch between a lab's kinds of input, or between source code and its usual form of input.
pub fn forms(document: &Document, sender: &Sender) -> Html {
    // Each choice has its label and, unless it is the one that is open, the action that leads to it.
    let choices: Vec<(&'static str, Option<Action>)> = match document.scene().about().inputs.source {
        Some(source) if document.work.program().is_some() => {
            vec![(source.field.label, None), (source.plain_label, Some(to_plain_form(document)))]
        }
        Some(source) => vec![(source.field.label, Some(Change::ToProgram.into())), (source.plain_label, None)],
        None => {
            let switch = |kind: &InputKind| switch_to(document, kind).filter(|_| !is_of_kind(document.scene(), kind));
            document.editor().kinds().iter().map(|kind| (kind.label, switch(kind).map(Action::from))).collect()
        }
    };
    html! {
        if !choices.is_empty() {
            <div class="segmented forms" role="group" aria-label="Kind of input">
                for (label, switch) in choices {
                    <Button
                        {label}
                        pressed={switch.is_none()}
                        onclick={switch.map(|switch| sender.click(switch)).unwrap_or_default()}
                    />
                }
            </div>
        }
    }
}
