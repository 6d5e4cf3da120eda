use crate::page::action::Change;
use crate::page::workspace::Document;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, Menu};
use faultline_core::rules::{Preset, Rules};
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
    let (scene, rulebook) = (document.scene(), document.scene().rulebook());
    let all: Vec<Rules> = rulebook.presets().map(Preset::rules).chain([document.own_rules()]).collect();
    let (main, others) = all.split_at(PRESETS_WITH_BUTTONS);
    let is_chosen = |rules: &Rules| rulebook.label(rules) == rulebook.label(&scene.rules);
    let button = |rules: &Rules| {
        html! {
            <Button
                label={rulebook.label(rules)}
                pressed={is_chosen(rules)}
                onclick={sender.click(Change::Rules(rules.clone()))}
            />
        }
    };
    let (class, label) = if others.iter().any(is_chosen) { ("on", rulebook.label(&scene.rules)) } else { ("", "More") };
    html! {
        <div class="segmented code-choice" role="group" aria-label="Which code runs">
            { main.iter().map(button).collect::<Html>() }
            <Menu {class} {label}>
                { others.iter().map(button).collect::<Html>() }
                if scene.rules == Rules::correct() && scene.compare.is_none() {
                    <Button
                        class="apart"
                        label="Compare with the bug"
                        onclick={sender.click(Change::Compare(Some(rulebook.bug())))}
                    />
                }
            </Menu>
        </div>
    }
}
