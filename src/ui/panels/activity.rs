//! The card of the lesson or the exercise that the scene is part of.

use super::{exercise, lesson};
use crate::page::action::Navigation;
use crate::page::workspace::Document;
use crate::scene::Activity;
use crate::ui::props::Page;
use crate::ui::widgets::{button, tag, wrap};
use yew::Html;

/// None if the scene is part of neither.
pub fn activity(page: &Page, document: &Document) -> Option<Html> {
    let (scene, answers) = (document.scene(), &page.state.jobs.answers);
    let loading = || vec![tag("p", "muted", "Loading…")];
    let (title, body) = match (page.state.workspace.writing(), &scene.activity) {
        (Some(markdown), _) => ("Lesson", lesson::writer(page, document, markdown)),
        (_, Activity::Exercise(attempt)) => {
            let body = match answers.exercise(scene) {
                _ if attempt.seed.is_none() => exercise::entry(page, attempt),
                Some(Ok(_)) => exercise::exercise(page, document, attempt),
                Some(Err(cause)) => lesson::failure(page, scene, cause),
                None => loading(),
            };
            (attempt.task.title(), body)
        }
        (_, Activity::Lesson { .. }) => match answers.lesson(scene) {
            Some(Ok(lesson)) => (&*lesson.title, lesson::reader(page, scene, lesson)),
            Some(Err(cause)) => ("Lesson", lesson::failure(page, scene, cause)),
            None => ("Lesson", loading()),
        },
        _ => return None,
    };
    let left = page.state.workspace.scene_with_input().standalone();
    let leave =
        (!scene.embed.is_on).then(|| button("link", "Leave", page.sender.click(Navigation::Visit(left.into()))));
    let head = wrap("div", "panel-head", vec![tag("h2", "", title), leave.unwrap_or_default()]);
    Some(wrap("div", "card activity", [head].into_iter().chain(body).collect()))
}
