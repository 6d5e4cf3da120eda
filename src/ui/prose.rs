use crate::page::action::PlayerAction;
use crate::ui::browser::{self, truth};
use crate::ui::sender::Sender;
use crate::ui::widgets::{Button, nothing};
use faultline_service::classroom::markdown::{Markup, Prose};
use yew::prelude::*;

/// A name of up to this many letters is not broken across lines.
const SHORT: usize = 12;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub body: Vec<Prose>,
    /// The answers that show whether they are right, in the order in which they were opened.
    pub opened: Vec<usize>,
    /// Whether the reader has done the page's task.
    #[prop_or_default]
    pub is_solved: bool,
    /// What takes back all that the reader has done towards that, if they have done anything.
    #[prop_or_default]
    pub start_again: Option<Callback<MouseEvent>>,
    pub sender: Sender<PlayerAction>,
}

#[component]
pub fn ProseView(props: &Props) -> Html {
    use_effect_with(props.opened.last().copied(), |latest| {
        if let Some(answer) = latest {
            browser::reveal(&format!("#answer-{answer}"));
        }
    });
    // The button that shows the solution, or that starts again, is gone once it has been pressed.
    let has_been_drawn = use_mut_ref(|| false);
    use_effect_with((props.is_solved, props.start_again.is_some()), move |_| {
        if has_been_drawn.replace(true) {
            browser::catch_lost_focus(&[".solution button"]);
        }
    });
    if props.body.is_empty() { nothing() } else { prose(&props.body, props, &mut 0) }
}

/// `answers` counts the answers that have been drawn so far, which gives each its number.
fn prose(parts: &[Prose], props: &Props, answers: &mut usize) -> Html {
    let part = |part: &Prose| match part {
        Prose::Text(text) => text.into(),
        Prose::Element(markup, parts) => {
            let has_answers = parts.iter().any(|part| matches!(part, Prose::Answer { .. }));
            html! { <@{tag_name(*markup)} class={has_answers.then_some("answers")}>{ prose(parts, props, answers) }</@> }
        }
        Prose::Mention(tokens, words) => html! {
            <span
                class={if part.plain_text().len() > SHORT { "mention" } else { "mention short" }}
                data-mention={tokens.clone()}
            >
                { prose(words, props, answers) }
            </span>
        },
        Prose::Answer { is_the_solution: true, label, reason, .. } => {
            let number = std::mem::replace(answers, *answers + 1);
            solution(number, [label, reason].map(|parts| prose(parts, props, &mut 0)), props)
        }
        Prose::Answer { is_right, label, reason, .. } => {
            let index = std::mem::replace(answers, *answers + 1);
            let is_open = props.opened.contains(&index);
            let is_earlier = is_open && props.opened.last() != Some(&index);
            let (class, verdict) = if *is_right { ("holds", "✓ Right. ") } else { ("broken", "✕ No. ") };
            let [label, reason] = [label, reason].map(|parts| prose(parts, props, &mut 0));
            html! {
                <li
                    id={format!("answer-{index}")}
                    class={classes!("answer", is_open.then_some(class), is_earlier.then_some("earlier"))}
                >
                    <button
                        type="button"
                        aria-expanded={truth(is_open)}
                        onclick={props.sender.click(PlayerAction::OpenAnswer(index))}
                    >
                        { label }
                    </button>
                    if is_open { <div><strong>{ verdict }</strong>{ reason }</div> }
                </li>
            }
        }
    };
    parts.iter().map(part).collect()
}

/// Offers to do the page's task, until that has been done. Then it says what the reader has found.
fn solution(number: usize, [label, reason]: [Html; 2], props: &Props) -> Html {
    html! {
        <li class={if props.is_solved { "answer solution holds" } else { "solution" }}>
            if props.is_solved {
                <div><strong>{ "✓ " }</strong>{ reason }</div>
            } else {
                if props.start_again.is_some() { <span class="muted">{ "Not there yet." }</span> }
                <button type="button" class="link" onclick={props.sender.click(PlayerAction::OpenAnswer(number))}>
                    { label }
                </button>
            }
            if let Some(onclick) = props.start_again.clone() {
                <Button class="link" label="Start again" {onclick} />
            }
        </li>
    }
}

fn tag_name(markup: Markup) -> &'static str {
    match markup {
        Markup::Paragraph => "p",
        Markup::Subheading => "h2",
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
