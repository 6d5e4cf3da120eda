//! One table of the input. Of a long one, only the rows in view are drawn.

use super::cell::cell;
use crate::base::{Edit, Name, Place};
use crate::draft::{Field, FieldShape, Rows};
use crate::page::workspace::Document;
use crate::ui::props::Page;
use crate::ui::widgets::{ButtonProps, button, row, tag, term, wrap};
use yew::prelude::*;

/// As in `styles/editor.css`.
const ROW_HEIGHT: usize = 30;
const DRAWN_WHOLE: usize = 30;
const ROWS_IN_VIEW: usize = 12;

#[derive(Properties)]
pub struct Props {
    pub page: Page,
    pub field: &'static Field,
}

/// A step seldom changes a table, and a compiler's region can have thousands of points to write into one cell.
impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|props| {
            props.page.state.document().map(|document| {
                let current = document
                    .runs
                    .frame
                    .as_ref()
                    .and_then(|frame| frame.row.as_ref())
                    .filter(|row| row.field == props.field.key);
                (props.field.label, &document.scene().input, &document.work.typed, &document.runs.problem, current)
            })
        });
        ours == theirs
    }
}

struct Grid<'a> {
    page: &'a Page,
    document: &'a Document,
    field: &'static Field,
    layout: &'static Rows,
    /// The fields that are shown as further columns of this table.
    extras: Vec<&'static Field>,
    length: usize,
}

#[component]
pub fn Table(Props { page, field }: &Props) -> Html {
    let first = use_state_eq(|| 0);
    let Some((document, layout)) = page.state.document().zip(field.rows()) else { return Html::default() };
    let (scene, form) = (document.scene(), document.scene().form());
    let extras = form
        .iter()
        .copied()
        .filter(|extra| form[0].key == field.key && matches!(extra.shape, FieldShape::Choice | FieldShape::Groups));
    let grid = Grid {
        page,
        document,
        field,
        layout,
        extras: extras.collect(),
        length: scene.input.get(field.key).items().len(),
    };

    let is_long = grid.length > DRAWN_WHOLE;
    let start = if is_long { (*first).min(grid.length - ROWS_IN_VIEW) } else { 0 };
    let shown = start..if is_long { start + ROWS_IN_VIEW } else { grid.length };
    let style = is_long
        .then(|| format!("padding:{}px 0 {}px", shown.start * ROW_HEIGHT, (grid.length - shown.end) * ROW_HEIGHT));
    let onscroll = Callback::from(move |event: Event| {
        let top = event.target_dyn_into::<web_sys::Element>().map(|list| list.scroll_top());
        first.set((top.unwrap_or(0) as usize / ROW_HEIGHT).saturating_sub(1));
    });
    let rows = shown.map(|index| {
        let mut row = grid.row(index);
        if let Html::VTag(tag) = &mut row {
            std::rc::Rc::make_mut(tag).key = Some(index.into());
        }
        row
    });
    let table = wrap("table", "rows", vec![grid.head(), wrap("tbody", "", vec![rows.collect()])]);
    let add = button("link", &format!("+ Add {}", layout.noun), page.sender.click(Edit::AddRow(field.key.into())));
    html! {
        <div class="table">
            { wrap("div", "table-head", vec![wrap("h3", "", vec![term(field.label, field.help)]), add]) }
            if grid.length > 0 {
                <div class={if is_long { "scroller long" } else { "scroller" }} {onscroll}><div {style}>{ table }</div></div>
            }
        </div>
    }
}

impl Grid<'_> {
    /// Rows that count from 0 are known by their numbers.
    fn is_numbered(&self) -> bool {
        self.layout.first == 0
    }

    /// Pairs and commands run in their order.
    fn is_ordered(&self) -> bool {
        self.layout.sign.is_some() || self.layout.required == 1 && self.layout.columns.len() > 1
    }

    fn head(&self) -> Html {
        if self.layout.sign.is_some() {
            return Html::default();
        }
        let number = self.is_numbered().then(|| tag("th", "narrow", self.layout.noun));
        let columns = self.layout.columns.iter().map(|column| tag("th", "", column.label));
        let extras = self.extras.iter().map(|extra| {
            wrap(
                "th",
                if extra.shape == FieldShape::Choice { "narrow" } else { "" },
                vec![term(extra.label, extra.help)],
            )
        });
        let last = tag("td", if self.is_ordered() { "keys three" } else { "keys" }, "");
        wrap("thead", "", vec![wrap("tr", "", number.into_iter().chain(columns).chain(extras).chain([last]).collect())])
    }

    fn row(&self, index: usize) -> Html {
        let (layout, key) = (self.layout, self.field.key);
        let title = format!("{} {}", layout.noun, index + layout.first);
        let input = |field, column, label| {
            wrap(
                "td",
                "",
                vec![cell(
                    self.page,
                    self.document,
                    field,
                    Place::cell(field.key, index, column),
                    format!("{label} of {title}"),
                )],
            )
        };
        let mut cells: Vec<Html> =
            self.is_numbered().then(|| tag("td", "number", &index.to_string())).into_iter().collect();
        for (column, spec) in layout.columns.iter().enumerate() {
            cells.extend(layout.sign.filter(|_| column == 1).map(|sign| tag("td", "sign", &sign.to_string())));
            cells.push(input(self.field, column, spec.label));
        }
        cells.extend(self.extras.iter().map(|extra| {
            if extra.shape == FieldShape::Choice {
                self.choice(extra, index, &title)
            } else {
                input(extra, 0, extra.key)
            }
        }));

        let icon = |label, name: String, is_off, edit: Edit| {
            ButtonProps { class: "icon", label, name: Some(&name), is_off, pressed: None }
                .view(self.page.sender.click(edit))
        };
        let mut keys = Vec::new();
        if self.is_ordered() {
            keys.push(icon(
                "↑",
                format!("Move {title} up"),
                index == 0,
                Edit::MoveRow { field: key.into(), from: index, to: index.saturating_sub(1) },
            ));
            keys.push(icon(
                "↓",
                format!("Move {title} down"),
                index + 1 == self.length,
                Edit::MoveRow { field: key.into(), from: index, to: index + 1 },
            ));
        }
        keys.push(icon("×", format!("Remove {title}"), false, Edit::RemoveRow(key.into(), index)));
        cells.push(wrap("td", if self.is_ordered() { "keys three" } else { "keys" }, keys));

        let is_current =
            self.document.runs.frame.as_ref().is_some_and(|frame| frame.row == Some(Place::cell(key, index, 0)));
        row(if is_current { "now" } else { "" }, self.item(index), cells)
    }

    fn item(&self, index: usize) -> String {
        let row = self.document.scene().input.get(self.field.key).at(index);
        let id =
            self.layout.columns.iter().position(|column| column.label == "id").map_or(row, |column| row.at(column));
        Name::read(id).map_or_else(|_| format!("{}{index}", self.field.key), |name| name.token())
    }

    fn choice(&self, field: &'static Field, index: usize, title: &str) -> Html {
        let is_chosen = self.document.scene().input.get(field.key).number() == Some(index as f64);
        let choose = self.page.sender.click(Edit::Set(Place::field(field.key), index.into()));
        html! { <td class="number"><input type="radio" aria-label={format!("{} {title}", field.label)} checked={is_chosen} onclick={choose} /></td> }
    }
}
