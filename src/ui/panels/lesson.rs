//! Reading a lesson, and writing one.

use crate::engine::activity::{EMBED, MARKDOWN};
use crate::engine::{Scene, Value};
use crate::page::activity::{at_stop, for_readers, stop, with_new_stop, writing};
use crate::page::document::{Change, Document};
use crate::page::state::{Action, Dialog};
use crate::ui::widgets::{Key, alert, button, tag, wrap};
use crate::ui::{Page, browser};
use yew::prelude::*;

/// All that a lesson's text can be made of.
const TAGS: [&str; 14] =
    ["p", "strong", "em", "code", "pre", "ul", "ol", "li", "blockquote", "h3", "details", "summary", "div", "span"];
const CLASSES: [&str; 3] = ["answer", "holds", "broken"];

fn node(value: &Value) -> Html {
    let among =
        |known: &[&'static str], column| known.iter().copied().find(|word| value.at(column).text() == Some(word));
    match among(&TAGS, 0) {
        Some(name) => wrap(name, among(&CLASSES, 1).unwrap_or(""), value.items().iter().skip(2).map(node).collect()),
        None => value.text().unwrap_or_default().into(),
    }
}

pub fn reader(page: &Page, scene: &Scene, lesson: &Value) -> Vec<Html> {
    let (index, stops) = (stop(scene, lesson), lesson.get("stops").items());
    let go = |class, label, to: usize| {
        let action = at_stop(scene, lesson, to).map(Action::Open);
        Key { class, label, is_off: action.is_none(), ..Key::default() }
            .view(action.map(|open| page.sender.click(open)).unwrap_or_default())
    };
    let shown = lesson.get("stops").at(index);
    let text = [tag("h3", "title", shown.get("title").text().unwrap_or_default())]
        .into_iter()
        .chain(shown.get("body").items().iter().map(node));
    let keys = vec![
        go("small", "Back a stop", index.wrapping_sub(1)),
        tag("span", "muted", &format!("{} of {}", index + 1, stops.len())),
        if index + 1 < stops.len() || scene.is(&EMBED) {
            go("small", "Next stop", index + 1)
        } else {
            button("small", "Try an exercise", page.sender.click(Action::Dialog(Some(Dialog::Practice))))
        },
    ];
    // The key closes the answers that were opened at the stop before.
    let text: Html = [html! { <div key={index} class="prose">{ text.collect::<Html>() }</div> }].into_iter().collect();
    let edit = lesson
        .get("markdown")
        .text()
        .map(|markdown| button("link", "Edit this lesson", page.sender.click(Action::Open(writing(scene, markdown)))));
    vec![wrap("div", "stops", keys), html! { <div aria-live="polite">{ text }</div> }, edit.unwrap_or_default()]
}

pub fn writer(Page { sender, .. }: &Page, document: &Document) -> Vec<Html> {
    let scene = document.shared_scene();
    let text = scene.doing(&MARKDOWN).text().unwrap_or_default().to_string();
    let set = |text: String| Action::Change(Change::Activity(MARKDOWN.key, text.into()));
    let file = text.clone();
    let keys = vec![
        Key {
            class: "small primary",
            label: "Add this scene as a stop",
            is_off: document.problem.is_some(),
            ..Key::default()
        }
        .view(sender.click(set(with_new_stop(&scene)))),
        button("small", "Read it", sender.click(Action::Open(for_readers(&scene)))),
        button("small", "Save the lesson", Callback::from(move |_| browser::save("lesson.md", &file))),
    ];
    vec![
        html! { <textarea aria-label="Lesson in Markdown" value={text} rows="10" oninput={sender.input(move |text| Some(set(text)))} /> },
        wrap("div", "tools", keys),
        tag(
            "p",
            "muted",
            "Each ## heading is a stop. For a question, list answers as “- [ ] wrong” and “- [x] right”. Share gives the link for its readers.",
        ),
    ]
}

/// If it is the lecturer's own text that could not be read, it can be mended.
pub fn failure(page: &Page, scene: &Scene, cause: &str) -> Vec<Html> {
    let edit = scene
        .doing(&MARKDOWN)
        .text()
        .map(|text| button("small", "Edit this lesson", page.sender.click(Action::Open(writing(scene, text)))));
    vec![alert(
        "problem",
        [tag("p", "", &format!("This could not be opened: {cause}."))].into_iter().chain(edit).collect(),
    )]
}
