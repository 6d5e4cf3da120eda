//! Doing an exercise, and handing it in.

use crate::engine::activity::{DONE, NAME, SEED};
use crate::engine::{Scene, Value};
use crate::page::activity::{hand_in, marking};
use crate::page::document::Change;
use crate::page::state::Action;
use crate::ui::widgets::{Key, TextField, copyable, tag, wrap};
use crate::ui::{Page, browser};
use yew::prelude::*;

pub const CAVEAT: &str = "There is no server, so this is for practice: it cannot stop cheating.";

/// The field for the student's name, and a button that needs it.
fn signed(Page { sender, .. }: &Page, scene: &Scene, label: &str, change: Change) -> Html {
    let name = scene.doing(&NAME).text().unwrap_or_default();
    let field = TextField {
        name: "Your name".into(),
        value: name.into(),
        placeholder: Some("Your name"),
        ..TextField::default()
    };
    let key = Key { class: "small primary", label, is_off: name.trim().is_empty(), ..Key::default() };
    let type_name = sender.input(|name| Some(Action::Change(Change::Activity(NAME.key, name.into()))));
    wrap("div", "signature", vec![field.view(type_name), key.view(sender.click(Action::Change(change)))])
}

/// A link for a whole class has no seed: each student's name becomes theirs.
pub fn entry(page: &Page, scene: &Scene) -> Vec<Html> {
    let start = Change::Activity(SEED.key, scene.doing(&NAME).clone());
    vec![tag("p", "", "Type your name to get an exercise of your own."), signed(page, scene, "Start", start)]
}

pub fn exercise(page: &Page, scene: &Scene, exercise: &Value) -> Vec<Html> {
    let Some(link) = hand_in(scene) else {
        let instructions = tag("p", "", exercise.get("instructions").text().unwrap_or_default());
        return vec![
            instructions,
            signed(page, scene, "Hand in", Change::Activity(DONE.key, 1.0.into())),
            tag("p", "muted", CAVEAT),
        ];
    };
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
        tag("p", "", "Send this link to your lecturer. What you change from now on does not alter it."),
        copyable("Hand-in link", &browser::address_with(&link)),
    ]
}
