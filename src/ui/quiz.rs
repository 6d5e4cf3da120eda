//! The question that stands in place of the scrubber while predicting.

use super::props::Page;
use super::widgets::{ButtonProps, button, tag, wrap};
use crate::page::action::PlayerAction;
use crate::stage::Frame;
use yew::Html;

pub fn view(Page { state, sender, .. }: &Page, frame: &Frame) -> Html {
    let Some(quiz) = &frame.quiz else {
        return wrap("div", "quiz", vec![tag("span", "muted", "Go on to the next decision.")]);
    };
    let picked = state.player.picked;
    let option = |(index, (label, _)): (usize, &(String, String))| {
        let pressed = quiz.is_multiple.then_some(picked >> index & 1 == 1);
        ButtonProps { class: "small", label, pressed, ..ButtonProps::default() }
            .view(sender.single_click(PlayerAction::Choose(index)))
    };
    let submit = quiz.is_multiple.then(|| {
        button(
            "small primary",
            if picked == 0 { "Answer: none" } else { "Answer" },
            sender.single_click(PlayerAction::Answer),
        )
    });
    wrap("div", "quiz", quiz.options.iter().enumerate().map(option).chain(submit).collect())
}
