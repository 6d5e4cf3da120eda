use crate::page::action::Change;
use crate::page::session::{Document, EditorMode};
use crate::ui::browser;
use crate::ui::files::{Opener, Source};
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, note, warning};
use faultline_base::ErrorCode;
use yew::prelude::*;

const TYPING_HINT: &str = "The picture follows as you type. A line that starts with # is a comment. JSON works too.";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Shared<Document>,
    pub sender: Sender,
    pub opener: Opener,
}

/// Errors and warnings have a place of their own under the editor, so they never cover what is being typed.
/// Under a text that place is always there, or its last lines would go out of sight when an error appears.
#[component]
pub fn Messages(Props { document, sender, opener }: &Props) -> Html {
    let (work, problem) = (&document.work, document.input_problem());
    let found = document.current_frame().into_iter().flat_map(|frame| &frame.summary.warnings);
    let warnings: Vec<&String> = work.assumptions().iter().chain(found).collect();
    use_effect_with((problem.map(ToString::to_string), warnings.len()), |_| browser::reveal(".input :focus"));

    let is_text = document.editor_mode() == EditorMode::Text && !document.shows_operations();
    let is_unreadable = problem.is_some_and(|problem| problem.code() == ErrorCode::Unreadable);
    let unread = if is_unreadable { document.text() } else { None };
    html! {
        <div
            class={if is_text { "messages kept" } else { "messages" }}
            tabindex={(problem.is_some() || !warnings.is_empty()).then_some("0")}
        >
            if let Some(problem) = problem {
                <div class="problem" role="alert">
                    <p>{ problem.to_string() }</p>
                    if let Some(remedy) = problem.remedy() {
                        <Button label={remedy.label.clone()} onclick={sender.click(Change::from(remedy.edit.clone()))} />
                    } else if let Some(text) = unread {
                        <Button
                            label="Try the other formats"
                            onclick={opener.reform(move |_| Source::Text(text.clone()))}
                        />
                    }
                </div>
            } else if is_text && warnings.is_empty() {
                { note(TYPING_HINT) }
            } else {
                { warnings.into_iter().map(|text| warning(text)).collect::<Html>() }
            }
        </div>
    }
}
