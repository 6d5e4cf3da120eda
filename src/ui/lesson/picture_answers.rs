//! Lets an answer that names a thing in the picture be given by pressing that thing.
//!
//! The picture knows nothing of lessons, so its marks are found by their names after it has been drawn.

use crate::page::action::PlayerAction;
use crate::ui::browser::{self, each};
use crate::ui::sender::Sender;
use faultline_service::classroom::markdown::Prose;
use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use yew::prelude::*;

const ANSWER: &str = "data-answer";

#[hook]
pub fn use_answers_in_the_picture(answers: Vec<&Prose>, sender: Sender<PlayerAction>) {
    let named = answers.into_iter().enumerate().flat_map(|(number, answer)| {
        answer.mentions().into_iter().map(move |token| (number, format!("[data-name=\"{token}\"]")))
    });
    let selectors: Vec<(usize, String)> = named.collect();
    use_effect(move || {
        for (number, selector) in selectors {
            each(&selector, &|mark| _ = mark.set_attribute(ANSWER, &number.to_string()));
        }
        || each(&format!("[{ANSWER}]"), &|mark| _ = mark.remove_attribute(ANSWER))
    });
    use_effect_with(sender, |sender| {
        let sender = sender.clone();
        // The press is caught on its way down, before the mark can do what it does in a lab.
        let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: true };
        let listener = EventListener::new_with_options(&gloo::utils::document(), "click", options, move |event| {
            let mark = browser::closest(event, &format!("[{ANSWER}]"));
            if let Some(number) = mark.and_then(|mark| mark.get_attribute(ANSWER)?.parse().ok()) {
                event.stop_propagation();
                sender.send(PlayerAction::OpenAnswer(number));
            }
        });
        move || drop(listener)
    });
}
