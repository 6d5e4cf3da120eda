//! The ways into lessons and exercises.

use super::{Form, field_value};
use crate::engine::activity::PREDICT;
use crate::engine::{Scene, Value, map};
use crate::formats::link;
use crate::labs::LABS;
use crate::page::activity::{TASKS, lesson_link, open_task, writing};
use crate::page::document::{Change, Document};
use crate::page::state::Action;
use crate::ui::panels::CAVEAT;
use crate::ui::widgets::{Choice, TextField, button, copyable, select, tag, toggle, wrap};
use crate::ui::{Page, browser, files};
use yew::prelude::*;

pub fn lessons(Page { state, sender }: &Page) -> Html {
    let lesson = |lab: usize| {
        wrap(
            "p",
            "",
            vec![
                html! { <a href={lesson_link(lab)}>{ LABS[lab].about().title }</a> },
                format!(": {}", LABS[lab].about().teaser).into(),
            ],
        )
    };
    let scene =
        state.document().map_or_else(|| Document::on_first_example(LABS[0]).shared_scene(), Document::shared_scene);
    let write = |label, markdown| button("", label, sender.click(Action::Open(writing(&scene, markdown))));
    let draft = state.lesson_draft.as_ref().and_then(Value::text);
    let own = vec![
        draft.map(|draft| write("Go on with your lesson", draft)).unwrap_or_default(),
        write(if draft.is_some() { "Start another" } else { "Write a lesson" }, "# My lesson\n"),
        files::chooser("Open a lesson file"),
    ];
    let parts =
        [tag("p", "muted", "Each has about ten stops, from no knowledge of the topic to the bug found and fixed.")]
            .into_iter();
    parts.chain((0..LABS.len()).map(lesson)).chain([tag("h3", "", "Your own"), wrap("div", "tools", own)]).collect()
}

pub fn practice(page: &Page, form: &Form) -> Html {
    let Page { state, sender } = page;
    let Some(scene) = state.document().map(Document::scene) else { return Html::default() };
    let predict = Change::Activity(PREDICT.key, (!scene.is(&PREDICT)).then_some(1.0).into());
    let predict = toggle("", "Predict this run", scene.is(&PREDICT), sender.click(Action::Change(predict)));

    let (task, seed) = (field_value(form, "task", TASKS[0].0), field_value(form, "seed", ""));
    let kinds = TASKS.map(|(name, title)| Choice::new(name, title));
    let mut activity = map! { "task": &*task };
    activity.set("seed", Some(seed.trim()).filter(|seed| !seed.is_empty()).into());
    let address = browser::address_with(&link::write(&Scene::awaiting(scene.lab, activity.clone())));
    if !activity.has("seed") {
        activity.set("seed", (js_sys::Math::random() * 9_000.0 + 1_000.0).floor().to_string().into());
    }
    let seed =
        TextField { name: "Seed".into(), value: seed, placeholder: Some("Seed (optional)"), ..TextField::default() };
    let setting = vec![
        select("Kind of exercise", &kinds, &task, "", super::set_field(form, "task")),
        seed.view(super::set_field(form, "seed")),
        button("primary", "Start", sender.click(Action::Open(Scene::awaiting(scene.lab, activity)))),
    ];
    let parts = [
        wrap(
            "div",
            "tools",
            vec![
                if open_task(scene).is_none() { predict } else { Html::default() },
                tag("span", "muted", "The run stops before each decision, and you say what happens."),
            ],
        ),
        tag("h3", "", "An exercise"),
        wrap("div", "tools", setting),
        tag(
            "p",
            "muted",
            "The link to give a class. With no seed, each student’s name makes them an exercise of their own.",
        ),
        copyable("Exercise link", &address),
        tag("h3", "", "Mark hand-ins"),
        super::marking::view(page, form),
        tag("p", "muted", CAVEAT),
    ];
    parts.into_iter().collect()
}
