//! The fields of a question's form.

use crate::page::action::ActivityChange;
use crate::ui::prose::ProseView;
use crate::ui::sender::Sender;
use crate::ui::widgets::{Select, SelectOption, TextField};
use faultline_scene::Predictions;
use faultline_service::classroom::markdown::Prose;
use faultline_service::classroom::tasks::form::{
    BETWEEN_CELLS, BETWEEN_OPTIONS, FieldKind, FormField, FormOption, cells_of, filled_in,
};
use yew::prelude::*;

pub fn field(index: usize, FormField { label, kind, .. }: &FormField, typed: &str, sender: &Sender) -> Html {
    let oninput = sender.input(move |text| Some(ActivityChange::Type(index, text)));
    let (name, value) = (label.clone(), typed.to_string());
    let control = match kind {
        FieldKind::Line | FieldKind::Cells(_) => html! { <TextField {name} {value} {oninput} /> },
        FieldKind::Lines => {
            html! { <textarea aria-label={name} rows="4" autocapitalize="off" spellcheck="false" {value} {oninput} /> }
        }
        FieldKind::Menu(options) => {
            let words = |label: &[Prose]| label.iter().map(Prose::plain_text).collect::<String>();
            let options: Vec<_> =
                options.iter().map(|option| SelectOption::new(&option.value, &words(&option.label))).collect();
            html! { <Select {name} {options} chosen={value} placeholder="Choose…" {oninput} /> }
        }
        FieldKind::OneOf(options) | FieldKind::AnyOf(options) => {
            let takes_several = matches!(kind, FieldKind::AnyOf(_));
            return html! {
                <fieldset key={index}>
                    <legend>{ label }</legend>
                    for offered in options { { option(index, offered, takes_several, typed, sender) } }
                </fieldset>
            };
        }
    };
    html! { <label key={index} class="blank"><span>{ label }</span>{ control }</label> }
}

fn option(
    index: usize,
    FormOption { value, label }: &FormOption,
    takes_several: bool,
    typed: &str,
    sender: &Sender,
) -> Html {
    let (own, mut others): (Vec<&str>, Vec<&str>) =
        typed.split_terminator(BETWEEN_OPTIONS).partition(|chosen| chosen == value);
    let is_chosen = !own.is_empty();
    others.retain(|_| takes_several);
    if !is_chosen || !takes_several {
        others.push(value);
    }
    html! {
        <label class={classes!("option", is_chosen.then_some("chosen"))}>
            <input
                type={if takes_several { "checkbox" } else { "radio" }}
                name={format!("field-{index}")}
                checked={is_chosen}
                onclick={sender.click(ActivityChange::Type(index, others.join(BETWEEN_OPTIONS)))}
            />
            <span><ProseView body={label.clone()} opened={Vec::new()} sender={sender.only()} /></span>
        </label>
    }
}

/// An empty cell stands for the value above it, which it shows faintly.
pub fn table(
    [headings, first_row]: &[Vec<String>; 2],
    rows: &[FormField],
    typed: &Predictions,
    sender: &Sender,
) -> Html {
    let mut above = first_row.clone();
    let row = |(index, FormField { label, kind, .. }): (usize, &FormField)| {
        let width = if let FieldKind::Cells(width) = kind { *width } else { 0 };
        let own = typed.typed_in(index);
        let cell = |(column, text): (usize, &str)| {
            let whole_row = own.to_string();
            let oninput = sender
                .input(move |text| Some(ActivityChange::Type(index, with_cell(&whole_row, width, column, &text))));
            html! {
                <td>
                    <input
                        type="text"
                        aria-label={format!("{label}, index {}", headings.get(column).map_or("", |heading| heading))}
                        value={text.to_string()}
                        placeholder={above.get(column).cloned()}
                        autocomplete="off"
                        autocapitalize="off"
                        {oninput}
                    />
                </td>
            }
        };
        let cells: Html = cells_of(own, width).into_iter().enumerate().map(cell).collect();
        above = filled_in(own, width, &above);
        html! { <tr><th scope="row">{ label }</th>{ cells }</tr> }
    };
    html! {
        <table class="blank-table">
            <thead><tr><th>{ "Index" }</th>for heading in headings { <th>{ heading }</th> }</tr></thead>
            <tbody>
                <tr><th scope="row">{ "At the start" }</th>for value in first_row { <td>{ value }</td> }</tr>
                { rows.iter().enumerate().map(row).collect::<Html>() }
            </tbody>
        </table>
    }
}

fn with_cell(row: &str, width: usize, column: usize, text: &str) -> String {
    let (text, mut cells) = (text.replace(BETWEEN_CELLS, ""), cells_of(row, width));
    cells[column] = &text;
    cells.join(BETWEEN_CELLS).trim_end_matches(BETWEEN_CELLS).into()
}
