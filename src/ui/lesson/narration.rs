//! The steps of a lesson's page: their sentences and questions, which stand under its text, and their slider.

use crate::page::caption::Caption;
use crate::page::narrator::Narrator;
use crate::page::session::Document;
use crate::page::state::State;
use crate::ui::player::{QuizAnswers, Scrubber};
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::stage::{CodeLines, Sentence};
use crate::ui::widgets::nothing;
use yew::prelude::*;

pub fn narration(narrator: &Narrator, state: &State, sender: &Sender) -> Html {
    let frame = state.frame().cloned().map(Shared);
    let mut caption = Caption::of(state);
    if !narrator.tells_the_step {
        caption.sentences.clear();
    }
    let is_silent = caption == Caption::default();
    html! {
        <div class={if is_silent { "narration" } else { "narration speaking" }}>
            <Sentence {caption} />
            if narrator.shows_the_code {
                <CodeLines frame={frame.clone()} shows_compared={state.display.shows_compared} />
            }
            if let Some(frame) = frame.filter(|frame| frame.conceals) {
                <QuizAnswers quiz={frame.quiz.clone()} picked={state.player.picked} sender={sender.only()} />
            }
        </div>
    }
}

/// A page that has only one step has no slider.
pub fn scrubber(state: &State, document: &Document, sender: &Sender) -> Html {
    let lesson = state.jobs.answers.lesson(document.scene()).and_then(Result::ok);
    let steps = lesson.and_then(|lesson| Narrator::of(lesson, document).steps);
    let Some((range, frame)) = steps.zip(state.frame().cloned().map(Shared)) else { return nothing() };
    html! { <div class="player"><Scrubber {frame} {range} sender={sender.only()} /></div> }
}
