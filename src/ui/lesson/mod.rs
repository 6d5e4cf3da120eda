//! A lesson that is being read. `on_demand.rs` fetches this apart from the homework's views, which a reader does not need.

mod buttons;
mod narration;
mod page;
mod picture_answers;

use super::sender::Sender;
use super::shared::Shared;
use super::widgets::{Button, note, nothing};
use crate::page::action::Navigation;
use crate::page::state::State;
use faultline_base::Error;
use faultline_scene::{Activity, LessonSource, Scene};
use yew::prelude::*;

/// The places on the page that show something of a lesson.
#[derive(Clone, Copy, PartialEq)]
pub enum LessonPart {
    Column,
    Buttons,
    Scrubber,
}

pub fn render(part: LessonPart, state: Shared<State>, sender: Sender) -> Html {
    let Some(document) = state.session.shared_document().map(Shared) else { return nothing() };
    match part {
        LessonPart::Column => match state.jobs.answers.lesson(document.scene()) {
            Some(Ok(_)) => html! { <page::LessonPageView {state} {sender} /> },
            unread => not_open(&state, document.scene(), unread.and_then(Result::err), &sender),
        },
        LessonPart::Buttons => html! { <buttons::LessonButtons {state} {document} {sender} /> },
        LessonPart::Scrubber => narration::scrubber(&state, &document, &sender),
    }
}

/// Says that the lesson is on its way, or why it could not be read. A lecturer's own text can then be mended.
fn not_open(state: &State, scene: &Scene, cause: Option<&Error>, sender: &Sender) -> Html {
    let leave = Navigation::Visit(state.session.scene_with_input().standalone().into());
    html! {
        <div class="guide">
            <div class="part-head">
                <h1 class="title">{ "Lesson" }</h1>
                if !scene.embed.is_on { <Button class="link" label="Leave" onclick={sender.click(leave)} /> }
            </div>
            <div class="guide-body">
                if let Some(cause) = cause {
                    <div class="problem" role="alert">
                        <p>{ format!("This could not be opened: {cause}.") }</p>
                        if let Activity::Lesson { source: LessonSource::Markdown(markdown), .. } = &scene.activity {
                            { page::edit_button(state, markdown, sender.only()) }
                        }
                    </div>
                } else {
                    { note("Loading…") }
                }
            </div>
        </div>
    }
}
