//! What belongs to a program besides its text: the examples, the other form of input, the edition, and files.

use crate::page::action::Change;
use crate::page::session::Document;
use crate::ui::files::Opener;
use crate::ui::input_tab::{OpenedFile, examples, forms};
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::side_panel::history;
use crate::ui::widgets::{Menu, Select, SelectOption, chooser, note, warning};
use faultline_base::{Edit, Place};
use yew::prelude::*;

const WHERE_TO_TYPE: &str = "Edit the program in the picture, and the bars beside it change as you type. The Code tab has the checker’s own code.";

pub fn under_the_editor(document: &Document, sender: &Sender) -> Html {
    let is_free = document.scene().open_task().is_none();
    html! {
        <div class="program-tools">
            if is_free { { forms(document, sender) } }
            { examples(document, &sender.only()) }
            if is_free && document.scene().execution().is_none() {
                { links(document) }
                { editions(document, &sender.only()) }
            }
            { history(document, &sender.only()) }
        </div>
    }
}

pub fn in_the_tab(document: &Shared<Document>, sender: &Sender, opener: &Opener) -> Html {
    html! {
        <div class="scrolling">
            { examples(document, &sender.only()) }
            if document.scene().open_task().is_none() {
                { forms(document, sender) }
                <div class="program-tools">{ editions(document, &sender.only()) }{ links(document) }</div>
            }
            { file_and_warnings(document, sender, opener) }
            { note(WHERE_TO_TYPE) }
        </div>
    }
}

pub fn file_and_warnings(document: &Shared<Document>, sender: &Sender, opener: &Opener) -> Html {
    html! {
        <>
            <OpenedFile document={document.clone()} sender={sender.only()} opener={opener.clone()} />
            for text in document.current_frame().into_iter().flat_map(|frame| &frame.summary.warnings) {
                { warning(text) }
            }
        </>
    }
}

fn links(document: &Document) -> Html {
    let Some((question, answer)) = document.open_source().map(|source| source.subset) else { return Html::default() };
    html! { <>{ chooser("Open a file") }<Menu class="upward subset" label={question}><p>{ answer }</p></Menu></> }
}

fn editions(document: &Document, sender: &Sender<Change>) -> Html {
    let Some(source) = document.open_source() else { return Html::default() };
    let (field, input) = (source.edition, &document.scene().input);
    let chosen = if input.has(field.key) { input.get(field.key).to_string() } else { source.editions[0].to_string() };
    let options: Vec<_> =
        source.editions.iter().map(|year| SelectOption::new(year, &format!("{} {year}", field.label))).collect();
    let set = move |year: String| Some(Edit::Set(Place::field(field.key), year.parse::<u32>().ok()?.into()));
    html! {
        <div class="edition" title={field.help}>
            <Select name={field.label} {options} {chosen} placeholder="Edition" oninput={sender.input(set)} />
        </div>
    }
}
