//! Doing an exercise, and handing it in.

use crate::engine::activity::{DONE, NAME, SEED};
use crate::engine::{Scene, Value};
use crate::page::activity::{hand_in, marking, shortfall};
use crate::page::document::{Change, Document};
use crate::page::state::Action;
use crate::ui::widgets::{Key, TextField, copyable, tag, wrap};
use crate::ui::{Page, browser};
use yew::prelude::*;

pub const CAVEAT: &str = "There is no server, so this is for practice: it cannot stop cheating.";

/// The field for the student's name, and a button that needs it.
fn signed(Page { sender, .. }: &Page, scene: &Scene, key: Key, change: Change) -> Html {
    let name = scene.doing(&NAME).text().unwrap_or_default();
    let field = TextField {
        name: "Your name".into(),
        value: name.into(),
        placeholder: Some("Your name"),
        ..TextField::default()
    };
    let key = Key { is_off: key.is_off || name.trim().is_empty(), ..key };
    let type_name = sender.input(|name| Some(Action::Change(Change::Activity(NAME.key, name.into()))));
    wrap("div", "signature", vec![field.view(type_name), key.view(sender.click(Action::Change(change)))])
}

/// A link for a whole class has no seed: each student's name becomes theirs.
pub fn entry(page: &Page, scene: &Scene) -> Vec<Html> {
    let start = Change::Activity(SEED.key, scene.doing(&NAME).clone());
    vec![
        tag("p", "", "Type your name to get an exercise of your own."),
        signed(page, scene, Key { class: "small primary", label: "Start", ..Key::default() }, start),
    ]
}

/// Handing in cannot be taken back, so unfinished work asks for it by another name, and invalid work is refused.
fn under_way(page: &Page, document: &Document, exercise: &Value) -> Vec<Html> {
    let scene = document.scene();
    let (class, label, remark) = match document.frame.as_deref().and_then(|frame| shortfall(scene, frame)) {
        _ if document.problem.is_some() => ("small", "Hand in", "Mend the marked field first."),
        Some(shortfall) => ("small", "Hand in unfinished", shortfall),
        None => ("small primary", "Hand in", "You can hand in once."),
    };
    let key = Key { class, label, is_off: document.problem.is_some(), ..Key::default() };
    vec![
        tag("p", "", exercise.get("instructions").text().unwrap_or_default()),
        signed(page, scene, key, Change::Activity(DONE.key, 1.0.into())),
        tag("p", "muted", &format!("{remark} {CAVEAT}")),
    ]
}

pub fn exercise(page: &Page, document: &Document, exercise: &Value) -> Vec<Html> {
    let scene = document.scene();
    let Some(link) = hand_in(scene) else { return under_way(page, document, exercise) };
    let answer = marking(scene).and_then(|question| page.state.answer(&question));
    let verdict = match answer.map(|answer| (answer.get("rows").at(0), answer.get("failed").text())) {
        None => vec!["Marking…".into()],
        Some((_, Some(cause))) => vec![format!("It could not be marked here: {cause}.").into()],
        Some((row, None)) => {
            let score = format!(
                "{}: {} of {}. ",
                row.get("name").text().unwrap_or_default(),
                row.get("score"),
                row.get("out_of")
            );
            let class = if row.get("score") == row.get("out_of") { "holds" } else { "" };
            vec![
                tag("strong", class, if row.has("score") { &score } else { "" }),
                row.get("remark").text().unwrap_or_default().into(),
            ]
        }
    };
    vec![
        html! { <p aria-live="polite">{ Html::from_iter(verdict) }</p> },
        tag("p", "", "This is the link for the lecturer. Changes from now on do not alter it."),
        copyable("Hand-in link", &browser::address_with(&link)),
    ]
}
