//! The fields of an input that hold one value each.

use super::cell::typed_setting;
use super::slider::SettingSlider;
use crate::page::action::{Change, Editing};
use crate::page::session::Document;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, Select, SelectOption, note, nothing, term};
use faultline_base::{Edit, Error, Place, Value};
use faultline_core::draft::{Field, FieldShape};
use faultline_core::lab::Choice;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Shared<Document>,
    pub sender: Sender<Editing>,
}

/// If a lab has sliders, then only the essential ones are shown at first. All else is behind one button.
#[component]
pub fn SettingFields(Props { document, sender }: &Props) -> Html {
    let (scene, editor) = (document.scene(), document.editor());
    let is_own =
        |field: &&Field| matches!(field.shape, FieldShape::Single(_)) && !scene.about().is_of_convention(field.key);
    let fields: Vec<&'static Field> = scene.schema().iter().copied().filter(is_own).collect();
    let choice_of = |field: &Field| editor.choices().iter().find(|choice| choice.field.key == field.key);
    let is_unusual = |field: &Field| match choice_of(field) {
        Some(choice) => chosen_word(choice.options, scene.input.get(field.key)) != choice.options[0].0,
        None => !scene.input.has(field.key),
    };
    let has_a_slider = |field: &Field| editor.sliders().iter().any(|slider| slider.field.key == field.key);
    // A choice is offered only in a scene that departs from its default.
    let others =
        fields.iter().filter(|field| !has_a_slider(field) && (choice_of(field).is_none() || is_unusual(field)));

    let faulty = document.input_problem().and_then(Error::place);
    let must_show =
        fields.iter().any(|field| is_unusual(field) || faulty.is_some_and(|place| place.field == field.key));
    let is_opened = use_state_eq(|| false);
    let opener = is_opened.setter();
    // They stay once the error is mended, since the caret may be in one of them.
    use_effect_with(must_show, move |must_show| {
        if *must_show {
            opener.set(true);
        }
    });
    let can_fold = !must_show && !editor.sliders().is_empty();
    let shows_all = *is_opened || !can_fold;

    let other = |&field: &&'static Field| match choice_of(field) {
        Some(choice) => menu(choice, scene.input.get(field.key), &sender.only()),
        None => html! { <div class="tuned">{ typed_setting(document, field, &sender.only()) }</div> },
    };
    let is_shown = |index: &usize| shows_all || (editor.sliders()[*index].is_essential)(&scene.input);
    let chart = editor.chart_button(&scene.input, &scene.view);
    html! {
        <>
            { nothing() }
            for index in (0..editor.sliders().len()).filter(is_shown) {
                <SettingSlider document={document.clone()} {index} has_field={shows_all} sender={sender.clone()} />
            }
            if chart.is_some() || can_fold {
                <div class="tuned setting">
                    if let Some(button) = chart {
                        <Button class="link" label={button.label} onclick={sender.click(button.edit)} />
                    }
                    if can_fold {
                        <Button
                            class="link"
                            label="All settings"
                            pressed={shows_all}
                            onclick={move |_| is_opened.set(!shows_all)}
                        />
                    }
                </div>
            }
            { others.filter(|_| shows_all).map(other).collect::<Html>() }
        </>
    }
}

pub fn chosen_word(options: &[(&str, &str)], value: &Value) -> String {
    match value {
        Value::Null => options[0].0.into(),
        Value::Text(word) => word.to_string(),
        other => other.to_string(),
    }
}

fn menu(&Choice { field, options }: &Choice, value: &Value, sender: &Sender<Change>) -> Html {
    let chosen = chosen_word(options, value);
    let set = move |word: String| Some(Edit::Set(Place::field(field.key), word.as_str().into()));
    let options: Vec<_> = options.iter().map(|(word, label)| SelectOption::new(word, label)).collect();
    html! {
        <div class="tuned">
            <div class="setting">
                { term(field.label, field.help) }
                <Select name={field.label} {options} {chosen} placeholder="Choose one" oninput={sender.input(set)} />
            </div>
            { note(field.help) }
        </div>
    }
}
