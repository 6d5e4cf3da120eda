use crate::page::action::{LessonAction, Navigation};
use crate::page::session::{Document, UndoOrRedo};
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
    pub can_undo: bool,
    pub can_redo: bool,
    pub document: Shared<Document>,
    pub sender: Sender,
}

#[component]
pub fn LessonWriter(Props { markdown, can_undo, can_redo, document, sender }: &Props) -> Html {
    let (scene, file) = (document.shown_scene(), markdown.clone());
    let travel = |direction| sender.click(LessonAction::Travel(direction));
    html! {
        <>
            <textarea
                aria-label="Lesson in Markdown"
                data-lesson=""
                value={markdown.to_string()}
                oninput={sender.input(|text| Some(LessonAction::Type(text)))}
            />
            <div class="tools" data-lesson="">
                <Button
                    label="Add this scene as a page"
                    is_off={document.runs.problem.is_some()}
                    onclick={sender.click(LessonAction::Type(with_new_page(markdown, &scene)))}
                />
                <Button
                    label="Read it"
                    onclick={sender.click(Navigation::Visit(Scene::reading(scene.lab, markdown.clone()).into()))}
                />
                <Button label="Save the lesson" onclick={move |_| scripts::save_file("lesson.md", &file)} />
                if *can_undo || *can_redo {
                    <Button
                        class="quiet"
                        label="Undo"
                        name="Undo in the lesson"
                        is_off={!can_undo}
                        onclick={travel(UndoOrRedo::Undo)}
                    />
                }
                if *can_redo {
                    <Button class="quiet" label="Redo" name="Redo in the lesson" onclick={travel(UndoOrRedo::Redo)} />
                }
            </div>
            { saving_warning() }
            { note(HELP) }
        </>
    }
}
