use crate::page::action::{Change, DisplayAction};
use crate::page::session::Document;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, Select, SelectOption};
use faultline_core::code::Code;
use faultline_scene::stage::{Frame, Side};
use yew::prelude::*;

/// The value of the user's own code in the list. No preset has this name.
const OWN: &str = "mine";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub frame: Shared<Frame>,
    pub document: Shared<Document>,
    pub shows_compared: bool,
    /// Whether the compared code cannot be changed here.
    pub is_fixed: bool,
    pub sender: Sender,
}

/// The names above two compared pictures. Where only one fits, they switch between the two.
#[component]
pub fn SideNames(Props { frame, document, shows_compared, is_fixed, sender }: &Props) -> Html {
    let sign = |side: &Side| if side.is_broken { "✕ " } else { "" };
    let list = (!is_fixed).then(|| compared_code(document, sender.only()));
    if frame.fits_one_side {
        return html! {
            <div class="side-names switched">
                <div class="segmented" role="group" aria-label="Which run is shown">
                    for (is_compared, side) in [true, false].into_iter().zip(&frame.sides) {
                        <Button
                            class={if side.is_broken { "broken" } else { "" }}
                            label={format!("{}{} run", sign(side), side.label)}
                            pressed={is_compared == *shows_compared}
                            onclick={sender.click(DisplayAction::ShowCompared(is_compared))}
                        />
                    }
                </div>
                { list }
            </div>
        };
    }
    html! {
        <div class="side-names">
            for (list, side) in [list, None].into_iter().zip(&frame.sides) {
                <div class={if side.is_broken { "broken" } else { "" }}>
                    { sign(side) }
                    { list.unwrap_or_else(|| side.label.as_str().into()) }
                </div>
            }
        </div>
    }
}

fn compared_code(document: &Document, sender: Sender<Change>) -> Html {
    let (code_template, own) = (document.scene().code_template(), document.own_code());
    let presets = code_template.presets().map(|preset| SelectOption::new(preset.name, preset.label));
    let options: Vec<_> = presets.chain([SelectOption::new(OWN, code_template.label(&own))]).collect();
    let chosen = match &document.scene().compare {
        Some(Code::Preset(name)) => name,
        Some(code) if *code == own => OWN,
        _ => "",
    };
    let choose = move |name| {
        Some(Change::Compare(Some(code_template.checked(&Code::Preset(name)).unwrap_or_else(|_| own.clone()))))
    };
    html! {
        <Select
            name="Compare with"
            {options}
            chosen={chosen.to_string()}
            placeholder="My earlier code"
            oninput={sender.input(choose)}
        />
    }
}
