use crate::page::action::{Change, Editing};
use crate::page::workspace::{Document, EditorMode, LONGEST_TEXT};
use crate::ui::browser;
use crate::ui::files::{Opener, Source};
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, note};
use yew::prelude::*;

const TOO_LARGE: &str = "This input is too large to edit here as text. Use the table, or save it from Share, edit the \
                         file and open it again.";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Shared<Document>,
    pub sender: Sender<Editing>,
    pub opener: Opener,
}

#[component]
pub fn TextView(Props { document, sender, opener }: &Props) -> Html {
    let (work, oninput) = (&document.work, typing(sender.only(), opener.clone()));
    html! {
        <div class="part text-view">
            { editors(document, sender) }
            if let Some(text) = &work.text {
                <textarea
                    aria-label="Input as text"
                    value={text.to_string()}
                    wrap="off"
                    spellcheck="false"
                    autocapitalize="off"
                    aria-invalid={document.input_problem().map(|_| "true")}
                    {oninput}
                />
            } else {
                { note(TOO_LARGE) }
            }
        </div>
    }
}

pub fn typing(sender: Sender<Change>, opener: Opener) -> Callback<InputEvent> {
    Callback::from(move |event: InputEvent| match browser::value_of(&event) {
        text if text.len() > LONGEST_TEXT => opener.emit(Source::Text(text)),
        text => sender.send(Change::Text(browser::composed(text))),
    })
}

/// The switch between the ways to edit.
pub fn editors(document: &Document, sender: &Sender<Editing>) -> Html {
    let work = &document.work;
    let is_offered = |editor: &EditorMode| *editor != EditorMode::Simple || work.lab.editor().simple().is_some();
    let can_take = |editor| work.can_switch() && (editor != EditorMode::Simple || work.simple_editor().is_some());
    html! {
        <div class="segmented" role="group" aria-label="Edit as">
            for editor in EditorMode::ALL.into_iter().filter(is_offered) {
                <Button
                    label={editor.label()}
                    pressed={work.editor == editor}
                    is_off={work.editor != editor && !can_take(editor)}
                    onclick={sender.click(Editing::SwitchEditor(editor))}
                />
            }
        </div>
    }
}
