use super::button::Button;
use super::text::{note, table_head};
use crate::page::action::Change;
use crate::ui::sender::Sender;
use faultline_core::run::{RowTone, SideRow, SideTable};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub table: SideTable,
    pub sender: Sender<Change>,
}

#[component]
pub fn SideTableView(Props { table, sender }: &Props) -> Html {
    let excerpt = use_node_ref();
    let strongest = table.rows.iter().map(|row| row.tone).max().filter(|tone| *tone != RowTone::Plain);
    let marked = table.rows.iter().position(|row| Some(row.tone) == strongest);
    use_effect_with((excerpt.clone(), marked), |(excerpt, marked)| _ = reveal(excerpt, *marked));

    let row = |line: &SideRow| {
        let cell = |(column, text): (usize, &String)| match line.edit.clone().filter(|_| column == 0) {
            Some(edit) => html! {
                <td>
                    <Button
                        class="link"
                        label={text.clone()}
                        pressed={line.tone == RowTone::Chosen}
                        onclick={sender.click(edit)}
                    />
                </td>
            },
            None => html! { <td>{ text }</td> },
        };
        html! {
            <tr class={line.tone.class()} data-item={line.item.clone()}>
                { line.cells.iter().enumerate().map(cell).collect::<Html>() }
            </tr>
        }
    };
    html! {
        <div class="part side-table">
            <h2>{ &table.title }</h2>
            <div
                ref={excerpt}
                class={if table.is_source { "source" } else { "figures" }}
                tabindex={table.is_source.then_some("0")}
                role="group"
                aria-label={table.title.clone()}
            >
                <table>
                    { table_head(&table.head.iter().map(String::as_str).collect::<Vec<_>>()) }
                    <tbody>{ table.rows.iter().map(row).collect::<Html>() }</tbody>
                </table>
            </div>
            { note(&table.note) }
        </div>
    }
}

/// Scrolls a long excerpt to the row with this index.
fn reveal(excerpt: &NodeRef, row: Option<usize>) -> Option<()> {
    let excerpt: Element = excerpt.cast()?;
    let line = excerpt.query_selector(&format!("tbody tr:nth-child({})", row? + 1)).ok()??;
    excerpt.set_scroll_top(line.unchecked_ref::<HtmlElement>().offset_top() - excerpt.client_height() / 2);
    Some(())
}
