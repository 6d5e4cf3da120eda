use crate::page::action::Change;
use crate::page::program::source::to_plain_form;
use crate::page::session::Document;
use crate::ui::sender::Sender;
use crate::ui::widgets::Button;
use yew::prelude::*;

/// The switch between source code and the lab's usual form of input.
pub fn forms(document: &Document, sender: &Sender) -> Html {
    let Some(source) = document.scene().about().inputs.source else { return Html::default() };
    let is_source = document.work.program().is_some();
    let switch = sender.click(if is_source { to_plain_form(document) } else { Change::ToProgram.into() });
    let button = |label: &'static str, pressed: bool| {
        html! { <Button {label} {pressed} onclick={if pressed { Callback::noop() } else { switch.clone() }} /> }
    };
    html! {
        <div class="segmented forms" role="group" aria-label="Kind of input">
            { button(source.field.label, is_source) }
            { button(source.plain_label, !is_source) }
        </div>
    }
}
