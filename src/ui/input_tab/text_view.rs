//! The one text box of an input.

use super::operations::OperationList;
use crate::page::action::{Change, Editing};
use crate::page::session::{Document, LONGEST_TEXT};
use crate::ui::browser;
use crate::ui::files::{Opener, Source};
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::note;
use yew::prelude::*;

const TOO_LARGE: &str = "This input is too large to edit here as text. Use the table, or save it from Share, edit the \
                         file and open it again.";
const ALSO_TAKES: &str = "You can also type operations, or JSON.";
/// About this many characters fit on a line of the box, and the box grows to at most this many lines.
const COLUMNS: usize = 34;
const MOST_ROWS: usize = 9;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Shared<Document>,
    pub is_locked: bool,
    pub sender: Sender<Editing>,
    pub opener: Opener,
}

/// In a lab that has a list of operations, the box is only as high as its text, and that list stands under it.
#[component]
pub fn TextView(Props { document, is_locked, sender, opener }: &Props) -> Html {
    let (work, simple) = (&document.work, document.editor().simple());
    let text =
        use_memo((work.scene.input.clone(), work.typed_text().map(String::from), document.chosen_editor), |_| {
            document.text()
        });
    let label = simple.map_or("Input as text", |simple| simple.label());
    // An error in an operation is marked in the list, unless the text has the operation.
    let first_table = document.scene().schema()[0].key;
    let is_one_line = simple.is_some() && text.as_deref().is_some_and(|text| !text.contains('\n'));
    let is_invalid = document
        .input_problem()
        .is_some_and(|problem| !is_one_line || problem.place().is_none_or(|place| place.field == first_table));
    html! {
        <>
            <div class={if simple.is_some() { "part value-box" } else { "part text-view" }}>
                if simple.is_some() { <h2>{ label }</h2> }
                if let Some(text) = &*text {
                    <textarea
                        class={is_one_line.then_some("line")}
                        aria-label={label}
                        placeholder={simple.map(|simple| simple.placeholder())}
                        value={text.clone()}
                        rows={simple.map(|_| rows_for(text).to_string())}
                        wrap={if simple.is_some() { "soft" } else { "off" }}
                        spellcheck="false"
                        autocapitalize="off"
                        readonly={*is_locked}
                        aria-invalid={is_invalid.then_some("true")}
                        oninput={typing(sender.only(), opener.clone())}
                    />
                    if simple.is_some() && !is_locked { { note(ALSO_TAKES) } }
                } else {
                    { note(TOO_LARGE) }
                }
            </div>
            if work.simple_editor().is_some() {
                <OperationList document={document.clone()} is_locked={*is_locked} sender={sender.clone()} />
            }
        </>
    }
}

fn rows_for(text: &str) -> usize {
    let rows: usize = text.split('\n').map(|line| line.len().div_ceil(COLUMNS).max(1)).sum();
    rows.min(MOST_ROWS)
}

pub fn typing(sender: Sender<Change>, opener: Opener) -> Callback<InputEvent> {
    Callback::from(move |event: InputEvent| match browser::value_of(&event) {
        text if text.len() > LONGEST_TEXT => opener.emit(Source::Text(text)),
        text => sender.send(Change::Text(browser::composed(text))),
    })
}
