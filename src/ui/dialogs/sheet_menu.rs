//! Choosing among the sheets that a lecturer has in this browser.

use crate::page::action::SheetAction;
use crate::page::state::State;
use crate::store::Key;
use crate::ui::sender::Sender;
use crate::ui::widgets::{Select, SelectOption};
use faultline_base::words::{clipped, count};
use yew::prelude::*;

/// It is left out while there is no sheet other than the open one.
pub fn sheet_menu(state: &State, sender: &Sender) -> Html {
    let mut options = Vec::new();
    for sheet in &state.session.sheet.listed {
        let label = format!("{} ({})", clipped(&sheet.title, 60), count(sheet.questions, "question"));
        options.push(SelectOption::new(sheet.key.spelling(), &label));
    }
    let chosen = state.session.sheet.key().map(Key::spelling).unwrap_or_default();
    let oninput = sender.input(|key| Key::read(&key).map(SheetAction::Switch));
    html! {
        if options.iter().any(|option| option.value != chosen) {
            <label class="sheet-link">
                { "Saved sheets" }
                <Select name="Saved sheets" {options} {chosen} placeholder="A new sheet" {oninput} />
            </label>
        }
    }
}
