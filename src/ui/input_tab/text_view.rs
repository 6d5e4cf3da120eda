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
    let (work, typing, opener) = (&document.work, sender.clone(), opener.clone());
    let oninput = move |event: InputEvent| match browser::value_of(&event) {
        text if text.len() > LONGEST_TEXT => opener.emit(Source::Text(text)),
        // Unicode can write “é” in two ways, which would make two names that look the same.
        text => typing.send(Change::Text(js_sys::JsString::from(text).normalize("NFC").into())),
    };
    html! {
        <div class="part text-view">
            <div class="segmented" role="group" aria-label="Edit as">
                for editor in EditorMode::ALL {
                    <Button label={editor.label()} pressed={work.editor == editor} is_off={work.editor != editor && !work.can_switch()}
                        onclick={sender.click(Editing::SwitchEditor(editor))} />
                }
            </div>
            if let Some(text) = &work.text {
                <textarea aria-label="Input as text" value={text.to_string()} wrap="off" spellcheck="false" autocapitalize="off"
                    aria-invalid={document.input_problem().map(|_| "true")} {oninput} />
            } else {
                { note(TOO_LARGE) }
            }
        </div>
    }
}
