use crate::base::{Error, Place};
use crate::draft::Field;
use crate::page::action::Change;
use crate::page::workspace::Document;
use crate::page::workspace::cells::cell_text;
use crate::ui::props::Page;
use crate::ui::widgets::TextField;
use yew::Html;

/// The text field for one cell of the input.
pub fn cell(page: &Page, document: &Document, field: &Field, place: Place, name: String) -> Html {
    let typed = document.work.typed.as_ref().filter(|typed| typed.place == place);
    let value = typed.map_or_else(|| cell_text(document.scene(), field, &place), |typed| typed.text.clone());
    let is_invalid = document.runs.problem.as_ref().and_then(Error::place) == Some(&place);
    TextField { name, value, is_invalid, ..TextField::default() }
        .view(page.sender.input(move |text| Some(Change::Cell(place.clone(), text))))
}
