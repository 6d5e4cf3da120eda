//! The editor for an input that is source code.

use super::text_view::typing;
use crate::page::action::Change;
use crate::page::session::Document;
use crate::page::source::{marks, to_plain_form};
use crate::ui::files::Opener;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, Select, SelectOption};
use faultline_base::{Draft, Edit, Place};
use faultline_core::lab::SourceInput;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Shared<Document>,
    pub is_locked: bool,
    pub sender: Sender<Change>,
    pub opener: Opener,
}

/// `web/page/code-editor.js` puts CodeMirror in the place of the text area, once that has loaded.
#[component]
pub fn SourceView(Props { document, is_locked, sender, opener }: &Props) -> Html {
    let label = document.scene().about().inputs.source.map(|source| source.field.label);
    let text = document.text().unwrap_or_default();
    html! {
        <div class="part text-view">
            <code-editor text={text.clone()} marks={marks(document).to_string()}>
                <textarea
                    aria-label={label}
                    value={text}
                    wrap="off"
                    spellcheck="false"
                    autocapitalize="off"
                    readonly={*is_locked}
                    aria-invalid={document.input_problem().map(|_| "true")}
                    oninput={typing(sender.clone(), opener.clone())}
                />
            </code-editor>
        </div>
    }
}

/// The switch between source code and the lab's usual form, and the menu of the code's editions.
pub fn forms(document: &Document, sender: &Sender) -> Html {
    let Some(source) = document.scene().about().inputs.source else { return Html::default() };
    let is_source = document.work.program().is_some();
    let edition_menu = editions(source, &document.scene().input, &sender.only());
    let switch = sender.click(if is_source { to_plain_form(document) } else { Change::ToProgram.into() });
    let button = |label: &'static str, pressed: bool| {
        html! { <Button {label} {pressed} onclick={if pressed { Callback::noop() } else { switch.clone() }} /> }
    };
    html! {
        <div class="forms">
            <div class="segmented" role="group" aria-label="Kind of input">
                { button(source.field.label, is_source) }
                { button(source.plain_label, !is_source) }
            </div>
            if is_source { { edition_menu } }
        </div>
    }
}

fn editions(source: &'static SourceInput, input: &Draft, sender: &Sender<Change>) -> Html {
    let (field, default) = (source.edition, source.editions[0]);
    let chosen = if input.has(field.key) { input.get(field.key).to_string() } else { default.to_string() };
    let options: Vec<_> = source.editions.iter().map(|year| SelectOption::new(year, &year.to_string())).collect();
    let set = move |year: String| Some(Edit::Set(Place::field(field.key), year.parse::<u32>().ok()?.into()));
    html! {
        <label title={field.help}>
            <span>{ field.label }</span>
            <Select name={field.label} {options} {chosen} placeholder="?" oninput={sender.input(set)} />
        </label>
    }
}
