//! The three columns of a lab. The picture comes first in the markup, as it does on a phone.

use super::widgets::{sentence, tag, wrap};
use super::{Page, editor, panels, picture, player};
use crate::engine::rules::Rules;
use crate::page::document::Document;
use crate::page::stage::Frame;
use yew::prelude::*;

pub fn view(page: &Page, document: &Document) -> Html {
    let frame = document.frame.as_deref();
    let asides =
        |is_source| frame.iter().flat_map(|frame| &frame.asides).filter(move |aside| aside.is_source == is_source);
    let centre = vec![
        html! { <picture::Picture ..page.clone() /> },
        wrap("div", "controls", vec![status(frame), player::view(page, frame)]),
    ];
    let left = vec![
        page.state.shown_import().map_or_else(|| about(document), |import| panels::import(page, import)),
        asides(true).map(|aside| panels::aside(page, aside)).collect(),
        editor::view(page, document),
    ];
    let right = vec![
        panels::code(page, document),
        panels::checks(page, frame),
        html! { <panels::Results ..page.clone() /> },
        asides(false).map(|aside| panels::aside(page, aside)).collect(),
    ];
    let class = if document.problem.is_some() { "lab stale" } else { "lab" };
    let title = tag("h1", "unseen", document.scene().about().title);
    wrap(
        "main",
        class,
        vec![
            title,
            wrap("div", "stage card", centre),
            wrap("div", "column left", left),
            wrap("div", "column right", right),
        ],
    )
}

/// The sentence; while comparing, one for each side if they differ.
fn status(frame: Option<&Frame>) -> Html {
    let sides = frame.map_or(&[][..], |frame| &frame.sides);
    let paragraphs: Html = match sides {
        [first, second] if first.sentence != second.sentence => sides
            .iter()
            .map(|side| {
                wrap(
                    "p",
                    "half",
                    [tag("span", "who", &format!("{}: ", side.label))]
                        .into_iter()
                        .chain(sentence(&side.sentence))
                        .collect(),
                )
            })
            .collect(),
        _ => sides.last().iter().map(|side| wrap("p", "", sentence(&side.sentence))).collect(),
    };
    html! { <div class={if sides.len() > 1 { "sentence compared" } else { "sentence" }} role="status">{ paragraphs }</div> }
}

/// What the lab is about or, under a wrong preset, what is wrong with it.
fn about(document: &Document) -> Html {
    match &document.scene().rules {
        Rules::Preset(preset) if !preset.account.is_empty() => {
            let paragraphs = preset.account.iter().map(|(heading, text)| {
                let stop = if heading.ends_with('?') { " " } else { ". " };
                wrap("p", "", vec![tag("strong", "", &format!("{heading}{stop}")), (*text).into()])
            });
            wrap("div", "card about wrong", [tag("h2", "", preset.label)].into_iter().chain(paragraphs).collect())
        }
        _ => wrap("div", "card about", vec![tag("p", "", document.scene().about().intro)]),
    }
}
