//! The ways into lessons and exercises.

use super::fields::{Fields, set_field};
use crate::classroom::exercise::seed_from;
use crate::classroom::lesson::first_lesson_link;
use crate::formats::link;
use crate::labs::LabId;
use crate::page::action::{ActivityChange, Navigation};
use crate::page::workspace::Document;
use crate::scene::{Activity, Attempt, Scene, Task};
use crate::ui::panels::CAVEAT;
use crate::ui::props::Page;
use crate::ui::widgets::{SelectOption, TextField, button, copyable, select, tag, toggle, wrap};
use crate::ui::{browser, files};
use yew::prelude::*;

pub fn lessons(Page { state, sender, .. }: &Page) -> Html {
    let lesson = |lab: LabId| {
        wrap(
            "p",
            "",
            vec![
                html! { <a href={first_lesson_link(lab)}>{ lab.about().title }</a> },
                format!(": {}", lab.about().teaser).into(),
            ],
        )
    };
    let scene = state.workspace.scene_with_input();
    let write =
        |label, markdown| button("", label, sender.click(Navigation::Visit(scene.for_writing(markdown).into())));
    let draft = state.workspace.lesson.markdown.as_ref();
    let own = vec![
        draft.map(|draft| write("Go on with your lesson", draft.clone())).unwrap_or_default(),
        write(if draft.is_some() { "Start another" } else { "Write a lesson" }, "# My lesson\n".into()),
        files::chooser("Open a lesson file"),
    ];
    let parts =
        [tag("p", "muted", "Each has about ten stops, from no knowledge of the topic to the bug found and fixed.")]
            .into_iter();
    parts.chain(LabId::all().map(lesson)).chain([tag("h3", "", "Your own"), wrap("div", "tools", own)]).collect()
}

pub fn practice(page: &Page, fields: &Fields) -> Html {
    let Page { state, sender, .. } = page;
    let Some(scene) = state.document().map(Document::scene) else { return Html::default() };
    let predict = ActivityChange::Predict(!scene.predictions.is_on);
    let predict = toggle("", "Predict this run", scene.predictions.is_on, sender.click(predict));

    let task = Task::ALL.into_iter().find(|task| task.name() == fields.task).unwrap_or(Task::Predict);
    let exercise = |seed| Scene::awaiting(scene.lab, Activity::Exercise(Attempt::new(task, seed)));
    let seed = Some(fields.seed.trim()).filter(|seed| !seed.is_empty()).map(seed_from);
    let address = browser::address_with(&link::write(&exercise(seed.clone())));
    let own_seed = seed.unwrap_or_else(|| (js_sys::Math::random() * 9_000.0 + 1_000.0).floor().to_string().into());

    let kinds = Task::ALL.map(|task| SelectOption::new(task.name(), task.title()));
    let seed = TextField {
        name: "Seed".into(),
        value: fields.seed.clone(),
        placeholder: Some("Seed (optional)"),
        ..TextField::default()
    };
    let setting = vec![
        select("Kind of exercise", &kinds, task.name(), "", set_field(fields, |fields| &mut fields.task)),
        seed.view(set_field(fields, |fields| &mut fields.seed)),
        button("primary", "Start", sender.click(Navigation::Visit(exercise(Some(own_seed)).into()))),
    ];
    let parts = [
        wrap(
            "div",
            "tools",
            vec![
                if scene.open_task().is_none() { predict } else { Html::default() },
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
        super::marking::view(page, fields),
        tag("p", "muted", CAVEAT),
    ];
    parts.into_iter().collect()
}
