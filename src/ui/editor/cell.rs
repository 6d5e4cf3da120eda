use crate::base::{Error, Place};
use crate::draft::Field;
use crate::page::action::Change;
use crate::page::workspace::Document;
use crate::page::workspace::cells::cell_text;
use crate::page::workspace::paste::is_part_of_table;
use crate::ui::files;
use crate::ui::props::Page;
use crate::ui::widgets::TextField;
use yew::{Callback, Event, Html};

/// The text field for one cell of the input.
pub fn cell(page: &Page, document: &Document, field: &'static Field, place: Place, name: String) -> Html {
    let typed = document.work.typed.as_ref().filter(|typed| typed.place == place);
    let value = typed.map_or_else(|| cell_text(document.scene(), field, &place), |typed| typed.text.clone());
    let is_invalid = document.runs.problem.as_ref().and_then(Error::place) == Some(&place);
    let onpaste = Some(fill_from(page, field, place.clone()));
    TextField { name, value, is_invalid, onpaste, ..TextField::default() }
        .view(page.sender.input(move |text| Some(Change::Cell(place.clone(), text))))
}

/// A paste that this leaves alone goes on to `ui::files`, or else into the field.
fn fill_from(page: &Page, field: &'static Field, place: Place) -> Callback<Event> {
    let sender = page.sender.clone();
    Callback::from(move |event: Event| {
        if let Some(text) = files::pasted_text(&event).filter(|text| is_part_of_table(field, &place, text)) {
            event.prevent_default();
            sender.send(Change::Paste(place.clone(), text));
        }
    })
}
