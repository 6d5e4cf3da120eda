//! The question that stands in place of the scrubber while predicting.

use super::Page;
use super::widgets::{Key, button, tag, wrap};
use crate::page::stage::Frame;
use crate::page::state::Action;
use yew::Html;

pub fn view(Page { state, sender }: &Page, frame: &Frame) -> Html {
    let Some(quiz) = &frame.quiz else {
        return wrap("div", "quiz", vec![tag("span", "muted", "Go on to the next decision.")]);
    };
    let picked = state.outlook.picked;
    let option = |(index, (label, _)): (usize, &(String, String))| {
        let pressed = quiz.is_multiple.then_some(picked >> index & 1 == 1);
        Key { class: "small", label, pressed, ..Key::default() }.view(sender.click(Action::Choose(index)))
    };
    let submit = quiz.is_multiple.then(|| {
        button("small primary", if picked == 0 { "Answer: none" } else { "Answer" }, sender.click(Action::Answer))
    });
    wrap("div", "quiz", quiz.options.iter().enumerate().map(option).chain(submit).collect())
}
