//! One table of the input. Of a long one, only the rows in view are drawn.

use super::cell::cell;
use crate::page::action::Change;
use crate::page::session::Document;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, nothing, term};
use faultline_base::{Edit, Name, Place};
use faultline_core::draft::{Column, Field, FieldShape, Kind, Rows};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

/// The height of a row, in pixels. It must match `styles/input-tab.css`.
const ROW_HEIGHT: usize = 32;
const DRAWN_WHOLE: usize = 30;
const ROWS_IN_VIEW: usize = 12;

#[derive(Properties)]
pub struct Props {
    pub document: Shared<Document>,
    pub field: &'static Field,
    pub sender: Sender<Change>,
}

/// A step seldom changes a table, and a compiler's region can have thousands of points to write into one cell.
impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|Props { document, field, .. }| {
            let current = document.runs.frame.as_ref().and_then(|frame| frame.row.as_ref());
            let current = current.filter(|row| row.field == field.key);
            (field.label, &document.scene().input, &document.work.cell, &document.runs.problem, current)
        });
        ours == theirs
    }
}

#[component]
pub fn TableEditor(Props { document, field, sender }: &Props) -> Html {
    let (first, list, has_added) = (use_state_eq(|| 0), use_node_ref(), use_mut_ref(|| false));
    let Some(layout) = field.rows() else { return nothing() };
    let grid = Grid::new(document, field, layout, sender);

    let is_long = grid.length > DRAWN_WHOLE;
    let start = if is_long { (*first).min(grid.length - ROWS_IN_VIEW) } else { 0 };
    let shown = start..if is_long { start + ROWS_IN_VIEW } else { grid.length };
    let padding = format!("padding:{}px 0 {}px", shown.start * ROW_HEIGHT, (grid.length - shown.end) * ROW_HEIGHT);

    let add = {
        let (first, has_added, add) = (first.setter(), has_added.clone(), sender.click(Edit::AddRow(field.key.into())));
        move |event| {
            has_added.replace(true);
            first.set(usize::MAX);
            add.emit(event);
        }
    };
    let added_to = list.clone();
    use_effect_with(grid.length, move |_| {
        if has_added.take() {
            go_to_last_row(&added_to);
        }
    });
    let onscroll = move |event: Event| {
        let top = event.target_dyn_into::<Element>().map_or(0, |list| list.scroll_top());
        first.set((top as usize / ROW_HEIGHT).saturating_sub(1));
    };
    html! {
        <div class="part">
            <div class="part-head">
                <h2>{ term(field.label, field.help) }</h2>
                <Button class="link" label={format!("+ Add {}", layout.noun)} onclick={add} />
            </div>
            if grid.length > 0 {
                <div ref={list} class={if is_long { "scroller long" } else { "scroller" }} {onscroll}>
                    <div style={padding}>
                        <table class="rows">
                            { grid.head() }
                            <tbody>{ shown.map(|index| grid.row(index)).collect::<Html>() }</tbody>
                        </table>
                    </div>
                </div>
            }
        </div>
    }
}

/// The suggested value is selected, so that typing replaces it. Taking the focus also scrolls the panel to it.
fn go_to_last_row(list: &NodeRef) -> Option<()> {
    let list: Element = list.cast()?;
    list.set_scroll_top(list.scroll_height());
    let cell: HtmlInputElement = list.query_selector("tbody tr:last-child input").ok()??.unchecked_into();
    cell.select();
    cell.focus().ok()
}

struct Grid<'a> {
    document: &'a Document,
    sender: &'a Sender<Change>,
    field: &'static Field,
    layout: &'static Rows,
    /// The fields that are shown as further columns of this table.
    extras: Vec<&'static Field>,
    length: usize,
}

impl<'a> Grid<'a> {
    fn new(document: &'a Document, field: &'static Field, layout: &'static Rows, sender: &'a Sender<Change>) -> Self {
        let form = document.scene().schema();
        let is_extra =
            |extra: &&Field| form[0].key == field.key && matches!(extra.shape, FieldShape::Choice | FieldShape::Groups);
        let length = document.scene().input.get(field.key).items().len();
        Self { document, sender, field, layout, extras: form.iter().copied().filter(is_extra).collect(), length }
    }

    /// Tells whether the order of the rows matters, as it does for constraints and operations.
    fn is_ordered(&self) -> bool {
        self.layout.sign.is_some() || self.layout.required == 1 && self.layout.columns.len() > 1
    }

    fn label(&self, column: &Column) -> &'static str {
        if self.layout.columns.len() == 1 { "name" } else { column.label }
    }

    fn keys_class(&self) -> &'static str {
        if self.is_ordered() { "keys three" } else { "keys" }
    }

    fn head(&self) -> Html {
        html! {
            if self.layout.sign.is_none() {
                <thead>
                    <tr>
                        if self.layout.is_indexed { <th class="narrow">{ "index" }</th> }
                        for column in self.layout.columns {
                            <th class={is_wide(column).then_some("wide")}>{ self.label(column) }</th>
                        }
                        for extra in &self.extras {
                            <th class={if extra.shape == FieldShape::Choice { "narrow" } else { "" }}>
                                { term(extra.label, extra.help) }
                            </th>
                        }
                        <td class={self.keys_class()} />
                    </tr>
                </thead>
            }
        }
    }

    fn row(&self, index: usize) -> Html {
        let (layout, key) = (self.layout, self.field.key);
        let title = format!("{} {}", layout.noun, index + layout.first);
        let input = |field: &'static Field, column, label| {
            let place = Place::cell(field.key, index, column);
            html! { <td>{ cell(self.document, field, place, format!("{label} of {title}"), self.sender) }</td> }
        };
        let is_current =
            self.document.runs.frame.as_ref().is_some_and(|frame| frame.row == Some(Place::cell(key, index, 0)));
        html! {
            <tr key={index} class={if is_current { "now" } else { "" }} data-item={self.item(index)}>
                if self.layout.is_indexed { <td class="number">{ (index + layout.first).to_string() }</td> }
                for (column, spec) in layout.columns.iter().enumerate() {
                    if let Some(sign) = layout.sign.filter(|_| column == 1) {
                        <td class="sign">{ sign.to_string() }</td>
                    }
                    { input(self.field, column, self.label(spec)) }
                }
                for extra in &self.extras {
                    { if extra.shape == FieldShape::Choice { self.choice(extra, index + layout.first, &title) } else { input(extra, 0, extra.label) } }
                }
                <td class={self.keys_class()}>{ self.keys(index, &title) }</td>
            </tr>
        }
    }

    fn keys(&self, index: usize, title: &str) -> Html {
        let key = |label: &'static str, name: String, is_off: bool, edit: Edit| {
            html! { <Button class="icon" {label} {name} {is_off} onclick={self.sender.click(edit)} /> }
        };
        let move_to = |to| Edit::MoveRow { field: self.field.key.into(), from: index, to };
        html! {
            <>
                if self.is_ordered() {
                    { key("↑", format!("Move {title} up"), index == 0, move_to(index.saturating_sub(1))) }
                    { key("↓", format!("Move {title} down"), index + 1 == self.length, move_to(index + 1)) }
                }
                { key("×", format!("Remove {title}"), false, Edit::RemoveRow(self.field.key.into(), index)) }
            </>
        }
    }

    fn item(&self, index: usize) -> String {
        let row = self.document.scene().input.get(self.field.key).at(index);
        let id =
            self.layout.columns.iter().position(|column| column.label == "id").map_or(row, |column| row.at(column));
        Name::read(id).map_or_else(|_| format!("{}{index}", self.field.key), |name| name.token())
    }

    fn choice(&self, field: &'static Field, index: usize, title: &str) -> Html {
        let is_chosen = self.document.scene().input.get(field.key).number() == Some(index as f64);
        let choose = self.sender.click(Edit::Set(Place::field(field.key), index.into()));
        html! {
            <td class="number">
                <input
                    type="radio"
                    aria-label={format!("{} {title}", field.label)}
                    checked={is_chosen}
                    onclick={choose}
                />
            </td>
        }
    }
}

/// Tells whether a column holds very large numbers, such as sizes in bytes.
fn is_wide(column: &Column) -> bool {
    matches!(column.kind, Kind::Whole(limit) | Kind::Bytes(limit) if limit > u32::MAX.into())
}
