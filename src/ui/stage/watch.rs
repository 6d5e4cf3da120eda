use crate::page::action::Change;
use crate::page::session::Document;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, Menu};
use faultline_core::code::Code;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// What it says under the correct code.
    pub subline: String,
    pub document: Shared<Document>,
    pub sender: Sender<Change>,
}

/// The line under the headline. Under wrong code it says what to watch for, and offers the cause and a comparison.
#[component]
pub fn WatchLine(Props { subline, document, sender }: &Props) -> Html {
    let scene = document.scene();
    let preset = scene.code_template().preset_of(&scene.code);
    let wrong = preset.filter(|preset| !preset.changes.is_empty());
    let is_beside_correct = scene.compare.as_ref().is_none_or(|other| *other == Code::correct());
    let runs_alike =
        is_beside_correct && document.current_frame().is_some_and(|frame| frame.summary.first_difference.is_none());
    let text = match (wrong, preset) {
        (Some(_), _) if runs_alike => "On this input it does no harm. The Tests tab finds one where it does.",
        (Some(wrong), _) => wrong.watch,
        (_, Some(_)) => subline,
        _ if scene.code.python().is_some() => "The picture follows your Python, line by line.",
        _ => "Write your own conditions in the Code tab. The Tests tab says whether they hold.",
    };
    let is_plain = scene.code == Code::correct() && scene.compare.is_none();
    html! {
        <div class={if is_plain { "subline" } else { "subline watch" }}>
            <p>{ text }</p>
            if let Some(wrong) = wrong {
                <Menu class="cause" label="Why?">
                    for (heading, text) in wrong.explanation { <p><strong>{ *heading }</strong>{ *text }</p> }
                </Menu>
            }
            if scene.compare.is_some() {
                <Button class="link" label="Stop comparing" onclick={sender.click(Change::Compare(None))} />
            } else if !is_plain {
                <Button class="link" label="Compare" onclick={sender.click(Change::Compare(Some(Code::correct())))} />
            }
        </div>
    }
}
