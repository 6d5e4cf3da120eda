//! What is said of the step: its sentence, and its line of code.

use crate::page::caption::{Caption, items_in, shown_sides};
use crate::ui::shared::Shared;
use crate::ui::widgets::emphasised;
use faultline_scene::stage::{Frame, Side};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct SentenceProps {
    pub caption: Caption,
}

#[component]
pub fn Sentence(SentenceProps { caption }: &SentenceProps) -> Html {
    html! {
        <div class={if caption.is_long() { "sentence long" } else { "sentence" }} role="status">
            for (code, sentence) in &caption.sentences {
                <p>
                    if let Some(code) = code { <span class="unseen">{ format!("{code}: ") }</span> }
                    { emphasised(sentence) }
                </p>
            }
            if let Some(prompt) = &caption.prompt { <p class="prompt">{ prompt }</p> }
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct CodeLinesProps {
    pub frame: Option<Shared<Frame>>,
    pub shows_compared: bool,
}

/// Before the first step no line has run, and the last one only sums up, so neither shows a line.
#[component]
pub fn CodeLines(CodeLinesProps { frame, shows_compared }: &CodeLinesProps) -> Html {
    let sums_up =
        |frame: &Frame| frame.step == frame.summary.last && frame.debugger.is_none() && !frame.summary.outcome.halts();
    let frame = frame.as_ref().filter(|frame| frame.step > 0 && frame.quiz.is_none() && !sums_up(frame));
    let sides: &[Side] = match frame.map_or(&[][..], |frame| shown_sides(frame, *shows_compared)) {
        both @ [first, second] if (&first.code, &first.values) == (&second.code, &second.values) => &both[1..],
        sides => sides,
    };
    html! {
        <div class="code-lines">
            for side in sides {
                <p data-item={items_in(&side.sentence)}>
                    <code>{ &side.code }</code>
                    if let Some(values) = &side.values { <span class="values">{ values }</span> }
                </p>
            }
        </div>
    }
}
