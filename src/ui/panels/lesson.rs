//! Reading a lesson, and writing one.

use crate::base::Error;
use crate::classroom::lesson::{Lesson, with_new_stop};
use crate::classroom::markdown::{Markup, Prose};
use crate::page::action::{Change, Dialog, DialogAction, Navigation};
use crate::page::workspace::Document;
use crate::scene::{Activity, LessonSource, Scene};
use crate::ui::props::Page;
use crate::ui::scripts;
use crate::ui::widgets::{ButtonProps, alert, button, saving_warning, tag, wrap};
use std::sync::Arc;
use yew::prelude::*;

fn tag_name(markup: Markup) -> &'static str {
    match markup {
        Markup::Paragraph => "p",
        Markup::Subheading => "h3",
        Markup::Quote => "blockquote",
        Markup::CodeBlock => "pre",
        Markup::NumberedList => "ol",
        Markup::List => "ul",
        Markup::Item => "li",
        Markup::Emphasis => "em",
        Markup::Strong => "strong",
        Markup::Code => "code",
        Markup::Plain => "span",
    }
}

fn prose(parts: &[Prose]) -> Vec<Html> {
    let part = |part: &Prose| match part {
        Prose::Text(text) => text.into(),
        Prose::Element(markup, parts) => wrap(tag_name(*markup), "", prose(parts)),
        Prose::Answer { is_right, label, reason } => {
            let verdict =
                if *is_right { tag("strong", "holds", "✓ Right. ") } else { tag("strong", "broken", "✕ No. ") };
            let shown =
                vec![wrap("summary", "", prose(label)), wrap("div", "", [vec![verdict], prose(reason)].concat())];
            wrap("li", "answer", vec![wrap("details", "", shown)])
        }
    };
    parts.iter().map(part).collect()
}

fn edit_button(page: &Page, class: &'static str, markdown: &Arc<str>) -> Html {
    let scene = page.state.workspace.scene_with_input();
    button(class, "Edit this lesson", page.sender.click(Navigation::Visit(scene.for_writing(markdown.clone()).into())))
}

pub fn reader(page: &Page, scene: &Scene, lesson: &Lesson) -> Vec<Html> {
    let (index, stops) = (lesson.index_of(scene), &lesson.stops);
    let go = |label, to: Option<usize>| {
        let visit = to.and_then(|to| lesson.scene_of_stop(to, scene)).map(|scene| Navigation::Visit(scene.into()));
        ButtonProps { class: "small", label, is_off: visit.is_none(), ..ButtonProps::default() }
            .view(visit.map(|visit| page.sender.click(visit)).unwrap_or_default())
    };
    let buttons = vec![
        go("Back a stop", index.checked_sub(1)),
        tag("span", "muted", &format!("{} of {}", index + 1, stops.len())),
        if index + 1 < stops.len() || scene.embed.is_on {
            go("Next stop", Some(index + 1))
        } else {
            button("small", "Try an exercise", page.sender.click(DialogAction::Open(Dialog::Practice)))
        },
    ];
    let text = [tag("h3", "title", &stops[index].title)].into_iter().chain(prose(&stops[index].body));
    // The key closes the answers that were opened at the stop before.
    let text: Html = [html! { <div key={index} class="prose">{ text.collect::<Html>() }</div> }].into_iter().collect();
    let edit = edit_button(page, "link", &lesson.markdown);
    vec![wrap("div", "stops", buttons), html! { <div aria-live="polite">{ text }</div> }, edit]
}

pub fn writer(Page { sender, .. }: &Page, document: &Document, markdown: &Arc<str>) -> Vec<Html> {
    let (scene, file) = (document.shown_scene(), markdown.clone());
    let is_off = document.runs.problem.is_some();
    let buttons = vec![
        ButtonProps { class: "small primary", label: "Add this scene as a stop", is_off, ..ButtonProps::default() }
            .view(sender.click(Change::LessonText(with_new_stop(markdown, &scene)))),
        button("small", "Read it", sender.click(Navigation::Visit(Scene::reading(scene.lab, markdown.clone()).into()))),
        button("small", "Save the lesson", Callback::from(move |_| scripts::save_file("lesson.md", &file))),
    ];
    let oninput = sender.input(|text| Some(Change::LessonText(text)));
    vec![
        html! { <textarea aria-label="Lesson in Markdown" value={markdown.to_string()} rows="10" {oninput} /> },
        wrap("div", "tools", buttons),
        saving_warning(),
        tag(
            "p",
            "muted",
            "Each ## heading is a stop. For a question, list answers as “- [ ] wrong” and “- [x] right”. Share gives the link for its readers.",
        ),
    ]
}

/// If it is the lecturer's own text that could not be read, it can be mended.
pub fn failure(page: &Page, scene: &Scene, cause: &Error) -> Vec<Html> {
    let mut parts = vec![tag("p", "", &format!("This could not be opened: {cause}."))];
    if let Activity::Lesson { source: LessonSource::Markdown(markdown), .. } = &scene.activity {
        parts.push(edit_button(page, "small", markdown));
    }
    vec![alert("problem", parts)]
}
