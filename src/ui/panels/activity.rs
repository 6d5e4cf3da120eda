//! The card of the lesson or the exercise that the scene is part of.

use super::{exercise, lesson};
use crate::engine::activity::{EMBED, MARKDOWN, SEED, TASK, WRITING};
use crate::engine::{Scene, map};
use crate::page::activity::{TASKS, material};
use crate::page::document::Document;
use crate::page::state::Action;
use crate::ui::Page;
use crate::ui::widgets::{button, tag, wrap};
use yew::Html;

pub fn activity(page: &Page, document: &Document) -> Option<Html> {
    let scene = document.scene();
    let (question, task) = (material(scene), TASKS.iter().find(|task| scene.doing(&TASK).text() == Some(task.0)));
    let answer = question.as_ref().and_then(|question| page.state.answer(question));
    let body = match answer {
        _ if scene.is(&WRITING) && scene.is(&MARKDOWN) => lesson::writer(page, document),
        _ if scene.is(&TASK) && !scene.is(&SEED) => exercise::entry(page, scene),
        Some(answer) if answer.has("failed") => lesson::failure(page, scene, answer.get("failed").text()?),
        Some(answer) if scene.is(&TASK) => exercise::exercise(page, document, answer),
        Some(answer) => lesson::reader(page, scene, answer),
        None => vec![tag("p", "muted", question.map(|_| "Loading…")?)],
    };
    let title = task.map(|task| task.1).or_else(|| answer?.get("title").text()).unwrap_or("Lesson");
    let left = if scene.awaits_input() {
        Document::on_first_example(scene.lab).shared_scene()
    } else {
        Scene { activity: map! {}, ..scene.clone() }
    };
    let leave = (!scene.is(&EMBED)).then(|| button("link", "Leave", page.sender.click(Action::Open(left))));
    let head = wrap("div", "panel-head", vec![tag("h2", "", title), leave.unwrap_or_default()]);
    Some(wrap("div", "card activity", [head].into_iter().chain(body).collect()))
}
