use crate::page::action::Editing;
use crate::page::session::Document;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::verbs::VerbButtons;
use crate::ui::widgets::{Button, note, nothing};
use faultline_base::words::count;
use faultline_base::{Edit, Error};
use faultline_core::lab::OperationRow;
use web_sys::HtmlElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Shared<Document>,
    pub is_locked: bool,
    pub sender: Sender<Editing>,
}

#[component]
pub fn OperationList(Props { document, is_locked, sender }: &Props) -> Html {
    let (scene, list) = (document.scene(), use_node_ref());
    let editor = document.editor().simple();
    let operations = use_memo(scene.input.clone(), |input| editor.map(|editor| editor.operations(input)));
    let current = document.current_frame().and_then(|frame| frame.row.clone());
    let scrolled = list.clone();
    use_effect_with((current.clone(), scene.input.clone()), move |_| _ = show_current(&scrolled));
    let Some(operations) = &*operations else { return nothing() };

    let faulty = document.input_problem().and_then(Error::place);
    let row = |OperationRow { label, place, item, removal }: &OperationRow| {
        let is_faulty = faulty.is_some_and(|faulty| (&faulty.field, faulty.row) == (&place.field, place.row));
        let class = if is_faulty {
            "broken"
        } else if current.as_ref() == Some(place) {
            "now"
        } else {
            ""
        };
        html! {
            <li {class} data-item={item.clone()}>
                <span>{ label }</span>
                if !is_locked {
                    <Button
                        class="icon"
                        label="×"
                        name={format!("Remove “{label}”")}
                        onclick={sender.click(Edit::clone(removal))}
                    />
                }
            </li>
        }
    };
    html! {
        <div class="part operations">
            <h2>{ "Operations" }</h2>
            if operations.hidden > 0 {
                { note(&format!("The table has the {} before these.", count(operations.hidden, "operation"))) }
            }
            if !operations.rows.is_empty() {
                <ol ref={list} tabindex={is_locked.then_some("0")}>
                    { operations.rows.iter().map(row).collect::<Html>() }
                </ol>
            }
            if !is_locked {
                <VerbButtons
                    class="tools"
                    shown_at_first=2
                    buttons={operations.buttons.clone()}
                    is_off={operations.why_closed.is_some()}
                    document={document.clone()}
                    sender={sender.clone()}
                />
                { note(operations.why_closed.unwrap_or_default()) }
            }
        </div>
    }
}

/// Scrolls the list alone, and not the panel that it is in.
fn show_current(list: &NodeRef) -> Option<()> {
    let list: HtmlElement = list.cast()?;
    let row: HtmlElement = wasm_bindgen::JsCast::unchecked_into(list.query_selector(".now, .broken").ok()??);
    let (top, bottom) = (row.offset_top(), row.offset_top() + row.offset_height());
    list.set_scroll_top(list.scroll_top().max(bottom - list.client_height()).min(top));
    Some(())
}
