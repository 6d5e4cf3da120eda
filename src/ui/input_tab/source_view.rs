//! The editor for an input that is source code.

use super::text_view::typing;
use crate::page::action::Change;
use crate::page::session::Document;
use crate::page::source::{marks, to_plain_form};
use crate::ui::files::Opener;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, Select, SelectOption, note};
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
    let frame = document.current_frame().filter(|_| document.scene().execution().is_some());
    let line = frame.map_or(0, |frame| frame.own_side().line);
    let is_failing = frame.and_then(|frame| frame.debugger.as_ref()).is_some_and(|shown| shown.failure.is_some());
    html! {
        <div class="part text-view">
            <code-editor
                class={is_failing.then_some("failing")}
                text={text.clone()}
                marks={marks(document).to_string()}
                line={line.to_string()}
            >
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

/// What the program that is being run has printed so far.
pub fn output(document: &Document) -> Html {
    let printed =
        document.runs.frame.as_ref().and_then(|frame| frame.debugger.as_ref()).map_or("", |shown| &shown.output);
    html! {
        <section class="part run-output" aria-label="Output">
            <h2>{ "Output" }</h2>
            <div class="printed" tabindex="0">
                if printed.is_empty() { { note("Nothing has been printed yet.") } } else { <pre>{ printed }</pre> }
            </div>
        </section>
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
