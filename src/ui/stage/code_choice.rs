use crate::page::action::Change;
use crate::page::session::Document;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, Menu};
use faultline_core::code::{Code, Preset};
use yew::prelude::*;

/// Correct, Bug and Failed fix have buttons; the other code is in a menu.
const PRESETS_WITH_BUTTONS: usize = 3;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Shared<Document>,
    pub sender: Sender<Change>,
}

#[component]
pub fn CodeChoice(Props { document, sender }: &Props) -> Html {
    let (scene, code_template) = (document.scene(), document.scene().code_template());
    let all: Vec<Code> = code_template.presets().map(Preset::code).chain([document.own_code()]).collect();
    let (main, others) = all.split_at(PRESETS_WITH_BUTTONS);
    let is_chosen = |code: &Code| code_template.label(code) == code_template.label(&scene.code);
    let button = |code: &Code| {
        html! {
            <Button
                label={code_template.label(code)}
                pressed={is_chosen(code)}
                onclick={sender.click(Change::Code(code.clone()))}
            />
        }
    };
    let (class, label) =
        if others.iter().any(is_chosen) { ("on", code_template.label(&scene.code)) } else { ("", "More") };
    html! {
        <div class="segmented code-choice" role="group" aria-label="Which code runs">
            { main.iter().map(button).collect::<Html>() }
            <Menu {class} {label}>
                { others.iter().map(button).collect::<Html>() }
                if scene.code == Code::correct() && scene.compare.is_none() {
                    <Button
                        class="apart"
                        label="Compare with the bug"
                        onclick={sender.click(Change::Compare(Some(code_template.bug())))}
                    />
                }
            </Menu>
        </div>
    }
}
