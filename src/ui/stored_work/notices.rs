//! What the page says about stored work: where it is, that two copies differ, or that it could not be saved.

use crate::page::action::{HomeworkAction, StoreAction};
use crate::page::session::rescue::unsaved_files;
use crate::page::state::State;
use crate::store::{Conflict, Key, Store};
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, note, nothing, warning};
use crate::ui::{browser, scripts};
use yew::prelude::*;

/// Tells the user whether their work outlasts the tab. `what` names it, as in “your answers”.
pub fn storage_note(store: &Store, what: &str) -> Html {
    if store.is_working() {
        note(&format!(
            "This browser saves {what} as you work. Before a break of some days, save a file too, because browsers \
             may clear what they store. Safari does so after a week."
        ))
    } else {
        warning(&format!("This browser cannot save {what}, so save a file before you close this tab."))
    }
}

#[derive(PartialEq, Properties)]
pub struct FailureProps {
    pub state: Shared<State>,
    pub class: &'static str,
}

/// Appears once an edit could not be stored.
#[component]
pub fn StorageFailure(FailureProps { state, class }: &FailureProps) -> Html {
    let is_dismissed = use_state(|| false);
    if *is_dismissed || state.session.store.unsaved().next().is_none() {
        return nothing();
    }
    let state = state.clone();
    let save = move |_| {
        for file in unsaved_files(&state.session, &browser::site()) {
            scripts::save_file(&file.name, &file.text);
        }
    };
    html! {
        <div class={*class}>
            <p role="alert">
                { "Your work could not be saved in this browser, because its storage is full or blocked. Save a file before you close this tab." }
            </p>
            <div class="tools">
                <Button label="Save my work as a file" onclick={save} />
                <Button label="Dismiss" onclick={move |_| is_dismissed.set(true)} />
            </div>
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct ConflictProps {
    pub conflict: Conflict,
    /// The question that is on screen, if it is homework.
    #[prop_or_default]
    pub open_question: Option<usize>,
    pub class: &'static str,
    pub sender: Sender,
}

#[component]
pub fn ConflictChoice(ConflictProps { conflict, open_question, class, sender }: &ConflictProps) -> Html {
    let (what, elsewhere) = match conflict.key {
        Key::Answer(_, question) => {
            (format!("your answer to question {question}"), Some(question).filter(|_| *open_question != Some(question)))
        }
        Key::Sheet(_) => ("this sheet".into(), None),
        _ => ("this lesson".into(), None),
    };
    html! {
        <div class={classes!(*class, "choice")}>
            <p aria-live="polite">
                { format!("There is another version of {what}, from another tab or link. Both are kept until you choose one.") }
            </p>
            <div class="tools">
                if let Some(question) = elsewhere {
                    <Button
                        label={format!("Go to question {question}")}
                        onclick={sender.click(HomeworkAction::Turn(Some(question)))}
                    />
                } else {
                    <Button
                        label="Show the other version"
                        onclick={sender.click(StoreAction::ShowOther(conflict.clone()))}
                    />
                    <Button
                        label="Keep this version"
                        onclick={sender.single_click(StoreAction::Keep(conflict.clone()))}
                    />
                }
            </div>
        </div>
    }
}
