use crate::page::action::{Change, Navigation};
use crate::page::workspace::Document;
use crate::ui::scripts;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, note, saving_warning};
use faultline_scene::Scene;
use faultline_service::classroom::lesson::with_new_page;
use std::sync::Arc;
use yew::prelude::*;

const HELP: &str = "Each ## heading starts a page. For a question, list answers as “- [ ] wrong” and “- [x] right”. After \
                    “controls:”, list what the page shows: input, code, tests, code choice, first difference, views or \
                    edit picture.";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub markdown: Arc<str>,
    pub document: Shared<Document>,
    pub sender: Sender,
}

#[component]
pub fn LessonWriter(Props { markdown, document, sender }: &Props) -> Html {
    let (scene, file) = (document.shown_scene(), markdown.clone());
    html! {
        <>
            <textarea
                aria-label="Lesson in Markdown"
                value={markdown.to_string()}
                oninput={sender.input(|text| Some(Change::LessonText(text)))}
            />
            <div class="tools">
                <Button
                    label="Add this scene as a page"
                    is_off={document.runs.problem.is_some()}
                    onclick={sender.click(Change::LessonText(with_new_page(markdown, &scene)))}
                />
                <Button
                    label="Read it"
                    onclick={sender.click(Navigation::Visit(Scene::reading(scene.lab, markdown.clone()).into()))}
                />
                <Button label="Save the lesson" onclick={move |_| scripts::save_file("lesson.md", &file)} />
            </div>
            { saving_warning() }
            { note(HELP) }
        </>
    }
}
