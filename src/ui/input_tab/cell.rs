use crate::page::action::Change;
use crate::page::session::Document;
use crate::page::session::cells::cell_text;
use crate::page::session::paste::is_part_of_table;
use crate::ui::files;
use crate::ui::sender::Sender;
use crate::ui::widgets::{TextField, term};
use faultline_base::{Error, Place};
use faultline_core::draft::Field;
use yew::prelude::*;

/// The text field for one cell of the input.
pub fn cell(document: &Document, field: &'static Field, place: Place, name: String, sender: &Sender<Change>) -> Html {
    let typed = document.work.cell.as_ref().filter(|typed| typed.place == place);
    let value = typed.map_or_else(|| cell_text(document.scene(), field, &place), |typed| typed.text.clone());
    let is_invalid = document.runs.problem.as_ref().and_then(Error::place) == Some(&place);
    let onpaste = fill_from(field, place.clone(), sender.clone());
    let oninput = sender.input(move |text| Some(Change::Cell(place.clone(), text)));
    html! { <TextField {name} {value} {is_invalid} {onpaste} {oninput} /> }
}

/// A field of the input that holds one value, with its name.
pub fn typed_setting(document: &Document, field: &'static Field, sender: &Sender<Change>) -> Html {
    html! {
        <div class="setting">
            { term(field.label, field.help) }
            { cell(document, field, Place::field(field.key), field.label.into(), sender) }
        </div>
    }
}

/// A paste that this leaves alone goes on to `ui::files`, or else into the field.
fn fill_from(field: &'static Field, place: Place, sender: Sender<Change>) -> Callback<Event> {
    Callback::from(move |event: Event| {
        if let Some(text) = files::pasted_text(&event).filter(|text| is_part_of_table(field, &place, text)) {
            event.prevent_default();
            sender.send(Change::Paste(place.clone(), text));
        }
    })
}
