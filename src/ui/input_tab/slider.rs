use super::cell::typed_setting;
use crate::page::action::{Change, Editing};
use crate::page::session::Document;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::term;
use faultline_base::Place;
use faultline_core::lab::Slider;
use yew::prelude::*;

/// A slider has at most so many positions.
const POSITIONS: u64 = 100;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Shared<Document>,
    /// The index of this slider among those of the lab.
    pub index: usize,
    /// Whether its value can be typed too.
    pub has_field: bool,
    pub sender: Sender<Editing>,
}

#[component]
pub fn SettingSlider(Props { document, index, has_field, sender }: &Props) -> Html {
    let input = &document.scene().input;
    let &Slider { field, name, reach, shown, flag, .. } = &document.editor().sliders()[*index];
    let reach = *use_memo((input.clone(), *index), |(input, _)| reach(input));
    let value = input.get(field.key).number().map(|value| value as u64);
    // The slider types into the field, so that a whole drag, or a series of presses of the arrow keys, is undone at once.
    let oninput = sender.input(move |text| Some(Change::Cell(Place::field(field.key), text)));
    html! {
        <div class="tuned slider">
            if *has_field {
                { typed_setting(document, field, &sender.only()) }
            } else {
                <div class="setting">{ term(name, field.help) }<strong>{ value.map(shown) }</strong></div>
            }
            <input
                type="range"
                aria-label={name}
                aria-valuetext={value.map(shown)}
                min="0"
                max={reach.to_string()}
                step={reach.div_ceil(POSITIONS).to_string()}
                value={value.unwrap_or(0).to_string()}
                {oninput}
                onpointerdown={sender.on(Editing::EndUndoStep)}
                onpointerup={sender.on(Editing::EndUndoStep)}
            />
            <span class="muted">{ flag(value.unwrap_or(0)) }</span>
        </div>
    }
}
