//! Buttons that add an operation to the input. One that needs a key opens a form for it.

use super::browser;
use super::sender::Sender;
use super::shared::Shared;
use super::widgets::{Button, TextField};
use crate::page::action::Change;
use crate::page::workspace::Document;
use faultline_base::{self, Edit, Verb};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub buttons: Vec<faultline_base::Button>,
    /// Of the element that holds the buttons.
    pub class: &'static str,
    pub document: Shared<Document>,
    pub sender: Sender<Change>,
    #[prop_or_default]
    pub is_off: bool,
    /// Is called once a button has had its effect.
    #[prop_or_default]
    pub ondone: Callback<()>,
}

/// The button that was pressed last, for as long as it waits for its form or has been refused.
#[derive(Clone, PartialEq)]
struct Asking {
    button: usize,
    verb: Verb,
    refusal: Option<String>,
}

#[component]
pub fn VerbButtons(Props { buttons, class, document, sender, is_off, ondone }: &Props) -> Html {
    let (asking, group) = (use_state_eq(|| None::<Asking>), use_node_ref());
    let close = {
        let (asking, group) = (asking.setter(), group.clone());
        Callback::from(move |button: usize| {
            asking.set(None);
            focus_in(&group, &format!("button:nth-child({})", button + 1));
        })
    };
    let submit = {
        let (asking, close, document, sender, ondone) =
            (asking.setter(), close.clone(), document.clone(), sender.clone(), ondone.clone());
        Callback::from(move |asked: Asking| match refusal(&document, &asked.verb) {
            refusal @ Some(_) => asking.set(Some(Asking { refusal, ..asked })),
            None => {
                sender.send(Edit::Perform(asked.verb));
                close.emit(asked.button);
                ondone.emit(());
            }
        })
    };
    let press = |button: usize| {
        let (edit, asking, submit) = (buttons[button].edit.clone(), asking.setter(), submit.clone());
        let (sender, ondone) = (sender.clone(), ondone.clone());
        Callback::from(move |_| match edit.clone() {
            Edit::Perform(verb) if verb.blanks.is_empty() => submit.emit(Asking { button, verb, refusal: None }),
            Edit::Perform(verb) => asking.set(Some(Asking { button, verb, refusal: None })),
            edit => {
                sender.send(edit);
                ondone.emit(());
            }
        })
    };
    let (open, focused, forget) = (asking.as_ref().map(|asked| asked.button), group.clone(), asking.setter());
    use_effect_with(open, move |open| _ = open.map(|_| focus_in(&focused, "input")));
    // A refusal is about the input as it was.
    use_effect_with(document.scene().input.clone(), move |_| forget.set(None));
    html! {
        <div class="verbs" ref={group}>
            <div class={*class}>
                for (index, button) in buttons.iter().enumerate() {
                    <Button
                        label={button.label.clone()}
                        is_off={*is_off}
                        class={if open == Some(index) { "asking" } else { "" }}
                        onclick={press(index)}
                    />
                }
            </div>
            if let Some(asked) = &*asking {
                if !asked.verb.blanks.is_empty() { { form(asked, asking.setter(), submit, close) } }
                if let Some(refusal) = &asked.refusal { <div class="problem" role="alert"><p>{ refusal }</p></div> }
            }
        </div>
    }
}

fn form(
    asked: &Asking,
    change: UseStateSetter<Option<Asking>>,
    submit: Callback<Asking>,
    close: Callback<usize>,
) -> Html {
    let type_into = |blank: usize| {
        let (asked, change) = (asked.clone(), change.clone());
        move |event: InputEvent| {
            let mut asked = Asking { refusal: None, ..asked.clone() };
            asked.verb.blanks[blank].1 = browser::composed(browser::value_of(&event));
            change.set(Some(asked));
        }
    };
    let (button, whole) = (asked.button, asked.clone());
    let submit = Callback::from(move |()| submit.emit(whole.clone()));
    let onclick = submit.reform(|_| ());
    // Not a form element, which a sandboxed frame would not submit.
    let onkeydown = move |event: KeyboardEvent| {
        match &*event.key() {
            "Enter" if !event.is_composing() => submit.emit(()),
            "Escape" => close.emit(button),
            _ => return,
        }
        event.prevent_default();
    };
    html! {
        <div class="verb-form" {onkeydown}>
            for (blank, (label, text)) in asked.verb.blanks.iter().enumerate() {
                <label>
                    { label }
                    <TextField name={label.clone()} value={text.clone()} oninput={type_into(blank)} />
                </label>
            }
            <Button class="primary" label="Go" {onclick} />
        </div>
    }
}

fn refusal(document: &Document, verb: &Verb) -> Option<String> {
    let scene = document.scene();
    document.editor().simple()?.perform(&scene.input, verb).err().map(|error| format!("{error}."))
}

fn focus_in(group: &NodeRef, selector: &str) -> Option<()> {
    group.cast::<HtmlElement>()?.query_selector(selector).ok()??.unchecked_into::<HtmlElement>().focus().ok()
}
