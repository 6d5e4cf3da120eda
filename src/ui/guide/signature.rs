use crate::page::action::HomeworkAction;
use crate::ui::browser;
use crate::ui::sender::Sender;
use crate::ui::widgets::{Button, TextField};
use faultline_scene::Homework;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub homework: Homework,
    pub sender: Sender,
}

/// The field for the student’s name. A name counts only once it is confirmed, since each one may give other questions.
#[component]
pub fn NameField(Props { homework, sender }: &Props) -> Html {
    let typed = use_state(|| homework.student.clone().unwrap_or_default());
    let sender = sender.clone();
    let confirm = Callback::from(move |name| sender.send(HomeworkAction::Name(name)));
    let (setter, on_enter, name) = (typed.setter(), confirm.clone(), (*typed).clone());
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Enter" && !event.is_composing() && browser::closest(&event, "input").is_some() {
            event.prevent_default();
            on_enter.emit(browser::value_of(&event));
        }
    };
    let (class, label) = match homework.student {
        None if homework.answers.is_empty() => ("primary", "Start"),
        None => ("primary", "Use this name"),
        Some(_) => ("", "Change the name"),
    };
    let is_off = typed.trim().is_empty() || homework.student.as_deref() == Some(typed.trim());
    html! {
        <div class="signature" {onkeydown}>
            <TextField
                name="Your name"
                placeholder="Your name"
                value={(*typed).clone()}
                oninput={move |event: InputEvent| setter.set(browser::value_of(&event))}
            />
            <Button {class} {label} {is_off} onclick={move |_| confirm.emit(name.clone())} />
        </div>
    }
}
