//! The fields of an input that hold one value each.

use super::cell::cell;
use crate::base::{Edit, Place, Value};
use crate::draft::Field;
use crate::engine::{Choice, Slider};
use crate::page::action::Change;
use crate::page::workspace::Document;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, Select, SelectOption, note, term};
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// A slider has at most so many positions.
const POSITIONS: u64 = 100;

pub fn setting(document: &Shared<Document>, field: &'static Field, sender: &Sender<Change>) -> Html {
    let (scene, tuning) = (document.scene(), document.scene().about().editor.tuning);
    if let Some(choice) = tuning.choices.iter().find(|choice| choice.field.key == field.key) {
        return menu(choice, scene.input.get(field.key), sender);
    }
    let index = tuning.sliders.iter().position(|slider| slider.field.key == field.key);
    let is_last_slider = index.is_some_and(|index| index + 1 == tuning.sliders.len());
    html! {
        <div class="tuned">
            <div class="setting">
                { term(field.label, field.help) }
                { cell(document, field, Place::field(field.key), field.label.into(), sender) }
            </div>
            if let Some(index) = index {
                <SettingSlider document={document.clone()} {index} sender={sender.clone()} />
            }
            if let Some(button) = (tuning.chart_button)(&scene.input, &scene.view).filter(|_| is_last_slider) {
                <Button class="link" label={button.label} onclick={sender.click(button.edit)} />
            }
        </div>
    }
}

fn menu(&Choice { field, options }: &Choice, value: &Value, sender: &Sender<Change>) -> Html {
    let chosen =
        value.text().map_or_else(|| if value.is_null() { String::new() } else { value.to_string() }, String::from);
    let set = move |word: String| Some(Edit::Set(Place::field(field.key), (!word.is_empty()).then_some(&*word).into()));
    let options: Vec<_> = options.iter().map(|(word, label)| SelectOption::new(word, label)).collect();
    html! {
        <div class="tuned">
            <div class="setting">
                { term(field.label, field.help) }
                <Select name={field.label} {options} {chosen} placeholder="Choose one" oninput={sender.input(set)} />
            </div>
            if value.is_null() {
                { note(field.help) }
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct Props {
    document: Shared<Document>,
    /// Among the lab's sliders.
    index: usize,
    sender: Sender<Change>,
}

#[component]
fn SettingSlider(Props { document, index, sender }: &Props) -> Html {
    let input = &document.scene().input;
    let &Slider { field, name, reach, remark } = &document.scene().about().editor.tuning.sliders[*index];
    let reach = *use_memo((input.clone(), *index), |(input, _)| reach(input));
    let value = input.get(field.key).number().map(|value| value as u64);
    let slider = use_node_ref();
    let shown = slider.clone();
    // Yew would set the value before the maximum, which cuts it short.
    use_effect(move || {
        _ = shown.cast::<HtmlInputElement>().inspect(|slider| slider.set_value(&value.unwrap_or(0).to_string()))
    });
    // It types into the field, so that a whole drag is undone at once.
    let oninput = sender.input(move |text| Some(Change::Cell(Place::field(field.key), text)));
    html! {
        <div class="slider">
            <input ref={slider} type="range" aria-label={name} min="0" max={reach.to_string()} step={reach.div_ceil(POSITIONS).to_string()} {oninput} />
            <span>{ value.map(remark) }</span>
        </div>
    }
}
