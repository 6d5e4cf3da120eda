//! The panels beside the picture.

mod activity;
mod code;
mod exercise;
mod import;
mod lesson;
mod results;

pub use activity::activity;
pub use code::{code, comparison};
pub use exercise::CAVEAT;
pub use import::import;
pub use results::results;

use super::Page;
use super::widgets::{button, panel, row, table, tag, toggle, wrap};
use crate::engine::check::{Check, Status};
use crate::engine::lab::{Aside, AsideRow};
use crate::page::activity::open_task;
use crate::page::cases::score;
use crate::page::document::Document;
use crate::page::state::{Action, Dialog};
use yew::Html;

pub const CONCEALED: &str = "Hidden while you predict.";

pub fn checks(page: &Page, document: &Document) -> Html {
    let frame = document.frame.as_deref();
    if frame.is_some_and(|frame| frame.conceals) {
        return panel("Checks", "card checks", Vec::new(), vec![tag("p", "muted", CONCEALED)]);
    }
    let cases = frame.filter(|_| open_task(document.scene()).is_none()).map(|frame| {
        let [reference, further, own] = [0, 1, 2].map(|group| score(&frame.summary.cases, group));
        let label = format!(
            "Passes {} of {} cases and {} of {} extras",
            reference.0,
            reference.1,
            further.0 + own.0,
            further.1 + own.1
        );
        button("link", &label, page.sender.click(Action::Dialog(Some(Dialog::Cases))))
    });
    let list = frame.iter().flat_map(|frame| &frame.checks).map(check).collect();
    panel("Checks", "card checks", cases.into_iter().collect(), vec![wrap("ul", "", list)])
}

fn check(check: &Check) -> Html {
    let sign = match check.status {
        Status::Holds => "✓",
        Status::Open => "…",
        Status::Broken => "✕",
    };
    let detail = (!check.detail.is_empty()).then(|| tag("span", "detail", &format!(": {}", check.detail)));
    let text =
        [tag("span", "unseen", &format!("{}: ", check.status.word())), check.name.into()].into_iter().chain(detail);
    wrap(
        "li",
        check.status.word(),
        vec![yew::html! { <span class="sign" aria-hidden="true">{ sign }</span> }, wrap("span", "", text.collect())],
    )
}

pub fn aside(page: &Page, aside: &Aside) -> Html {
    let view = |line: &AsideRow| {
        let cells = line.cells.iter().enumerate().map(|(column, text)| match &line.edit {
            Some(edit) if column == 0 => {
                wrap("td", "", vec![toggle("link", text, line.tone == "on", page.sender.edit(edit))])
            }
            _ => tag("td", "", text),
        });
        row(line.tone, line.item.clone(), cells.collect())
    };
    let table =
        table(if aside.is_source { "source" } else { "work" }, &aside.head, aside.rows.iter().map(view).collect());
    let is_long = aside.is_source && aside.rows.len() > 12;
    let table = if is_long {
        yew::html! { <div class="excerpt" tabindex="0" role="group" aria-label={aside.title.clone()}>{ table }</div> }
    } else {
        table
    };
    wrap(
        "div",
        if aside.is_source { "card aside source-card" } else { "card aside" },
        vec![tag("h2", "", &aside.title), table, tag("p", "note", aside.note)],
    )
}
