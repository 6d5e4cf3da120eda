use super::front_page::{self, FrontPage};
use super::question::QuestionPage;
use super::writer::LessonWriter;
use crate::page::action::Navigation;
use crate::page::homework::posed;
use crate::page::layout::Guide;
use crate::page::session::{Document, UndoOrRedo};
use crate::page::state::State;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, note};
use faultline_base::Error;
use faultline_scene::Scene;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub kind: Guide,
    pub state: Shared<State>,
    pub document: Shared<Document>,
    pub sender: Sender,
}

#[component]
pub fn GuideColumn(Props { kind, state, document, sender }: &Props) -> Html {
    let (scene, answers) = (document.scene(), &state.jobs.answers);
    let failure = |cause| failure(scene, cause, sender);
    let (title, body) = match &state.session.lesson {
        Some(lesson) => (
            "Write a lesson",
            html! {
                <LessonWriter
                    markdown={lesson.text().clone()}
                    can_undo={lesson.offers(UndoOrRedo::Undo)}
                    can_redo={lesson.offers(UndoOrRedo::Redo)}
                    document={document.clone()}
                    sender={sender.clone()}
                />
            },
        ),
        None => match answers.sheet(scene) {
            Some(Ok(_)) if scene.awaits_input() => {
                return html! { <FrontPage state={state.clone()} sender={sender.clone()} /> };
            }
            Some(Ok(_)) if posed(scene, answers).is_some() => {
                return html! {
                    <QuestionPage state={state.clone()} document={document.clone()} sender={sender.clone()} />
                };
            }
            Some(Ok(_)) => ("Homework", note("This sheet has no such question.")),
            Some(Err(cause)) => ("Homework", failure(cause)),
            None => ("Homework", note("Loading…")),
        },
    };
    let leave = Navigation::Visit(state.session.scene_with_input().standalone().into());
    html! {
        <div class="guide">
            <div class="part-head">
                // While a lesson is written, the stage has the page's headline.
                <@{if *kind == Guide::Writing { "h2" } else { "h1" }} class="title">{ title }</@>
                if !scene.embed.is_on { <Button class="link" label="Leave" onclick={sender.click(leave)} /> }
            </div>
            <div class="guide-body">{ body }</div>
        </div>
    }
}

/// If it is the lecturer's own text that could not be read, it can be mended.
fn failure(scene: &Scene, cause: &Error, sender: &Sender) -> Html {
    html! {
        <div class="problem" role="alert">
            <p>{ format!("This could not be opened: {cause}.") }</p>
            { scene.homework().map(|homework| front_page::edit_button(homework, sender)) }
        </div>
    }
}
