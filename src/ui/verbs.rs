//! Buttons that add an operation to the input. One that needs a key opens a form for it.

use super::browser;
use super::sender::Sender;
use super::shared::Shared;
use super::widgets::{Button, TextField};
use crate::page::action::Editing;
use crate::page::session::Document;
use faultline_base::{Edit, Verb};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub buttons: Vec<faultline_base::Button>,
    /// The class of the element that holds the buttons.
    pub class: &'static str,
    pub document: Shared<Document>,
    pub sender: Sender<Editing>,
    #[prop_or_default]
    pub is_off: bool,
    /// The number of buttons that are shown until the user asks for more.
    #[prop_or(usize::MAX)]
    pub shown_at_first: usize,
    /// This is called once a button has had its effect.
    #[prop_or_default]
    pub ondone: Callback<()>,
}

/// What is typed into a form stays with the document until the operation is made. A form that has text in it is open
/// whenever these buttons appear.
#[component]
pub fn VerbButtons(Props { buttons, class, document, sender, is_off, shown_at_first, ondone }: &Props) -> Html {
    let verb_of = |button: usize| match &buttons.get(button)?.edit {
        Edit::Perform(verb) => Some(filled_in(verb, document)),
        _ => None,
    };
    let has_text =
        |button: &usize| verb_of(*button).is_some_and(|verb| verb.blanks.iter().any(|blank| !blank.1.is_empty()));
    let open = use_state_eq(|| (0..buttons.len()).find(has_text));
    let shows_all = use_state_eq(|| open.is_some_and(|button| button >= *shown_at_first));
    let refusal = use_state_eq(|| None::<String>);
    let group = use_node_ref();
    let wants_focus = use_mut_ref(|| false);

    let close = {
        let (open, refusal, group) = (open.setter(), refusal.setter(), group.clone());
        Callback::from(move |button: usize| {
            open.set(None);
            refusal.set(None);
            focus_in(&group, &format!("button:nth-child({})", button + 1));
        })
    };
    let submit = {
        let (refusal, close, ondone) = (refusal.setter(), close.clone(), ondone.clone());
        let (document, sender) = (document.clone(), sender.clone());
        Callback::from(move |(button, verb): (usize, Verb)| {
            if let Some(cause) = why_refused(&document, &verb) {
                return refusal.set(Some(cause));
            }
            for (label, _) in &verb.blanks {
                sender.send(Editing::Field(label.clone(), String::new()));
            }
            sender.send(Edit::Perform(verb));
            close.emit(button);
            ondone.emit(());
        })
    };
    let press = |button: usize| {
        let (edit, submit, wants_focus) = (buttons[button].edit.clone(), submit.clone(), wants_focus.clone());
        let (open, refusal, sender, ondone) = (open.setter(), refusal.setter(), sender.clone(), ondone.clone());
        let group = group.clone();
        Callback::from(move |_| match edit.clone() {
            Edit::Perform(verb) if verb.blanks.is_empty() => submit.emit((button, verb)),
            Edit::Perform(_) => {
                // The form may be open already, or it appears with the next render.
                focus_in(&group, "input");
                wants_focus.replace(true);
                refusal.set(None);
                open.set(Some(button));
            }
            edit => {
                sender.send(edit);
                ondone.emit(());
            }
        })
    };
    let focused = group.clone();
    let was_pressed = wants_focus.clone();
    use_effect_with(*open, move |open| {
        if was_pressed.take() && open.is_some() {
            focus_in(&focused, "input");
        }
    });
    // A refusal is about the input and the form as they were.
    let asked = open.and_then(|button| Some((button, verb_of(button)?)));
    let forget = refusal.setter();
    use_effect_with((document.scene().input.clone(), asked.clone()), move |_| forget.set(None));
    let shown = if *shows_all { buttons.len() } else { *shown_at_first };
    let (unfold, unfolded, first_new) = (shows_all.setter(), group.clone(), shown_at_first.saturating_add(1));
    let was_unfolded = use_mut_ref(|| false);
    let note_the_press = was_unfolded.clone();
    // The button that was pressed is gone, so the first of the new ones takes the focus.
    use_effect_with(*shows_all, move |_| {
        if was_unfolded.take() {
            focus_in(&unfolded, &format!("button:nth-child({first_new})"));
        }
    });
    let show_all = move |_| {
        note_the_press.replace(true);
        unfold.set(true);
    };
    html! {
        <div class="verbs" ref={group.clone()}>
            <div class={*class}>
                for (index, button) in buttons.iter().enumerate().take(shown) {
                    <Button
                        label={button.label.clone()}
                        is_off={*is_off}
                        class={if *open == Some(index) { "asking" } else { "" }}
                        onclick={press(index)}
                    />
                }
                if shown < buttons.len() { <Button class="link" label="More operations" onclick={show_all} /> }
            </div>
            if let Some((button, verb)) = asked { { form(button, verb, sender, &submit, &close) } }
            if let Some(refusal) = &*refusal { <div class="problem" role="alert"><p>{ refusal }</p></div> }
        </div>
    }
}

/// Fills each blank of a verb with the text that the document keeps under the blank's label.
fn filled_in(verb: &Verb, document: &Document) -> Verb {
    let mut verb = verb.clone();
    for (label, text) in &mut verb.blanks {
        *text = document.field(label).into();
    }
    verb
}

fn form(
    button: usize,
    verb: Verb,
    sender: &Sender<Editing>,
    submit: &Callback<(usize, Verb)>,
    close: &Callback<usize>,
) -> Html {
    let type_into = |label: &String| {
        let label = label.clone();
        sender.input(move |text| Some(Editing::Field(label.clone(), browser::composed(text))))
    };
    let (whole, close) = (verb.clone(), close.clone());
    let submit = submit.reform(move |()| (button, whole.clone()));
    let onclick = submit.reform(|_| ());
    // This is not a form element, because a sandboxed frame would not submit one.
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
            for (label, text) in &verb.blanks {
                <label>
                    { label }
                    <TextField name={label.clone()} value={text.clone()} oninput={type_into(label)} />
                </label>
            }
            <Button class="primary" label="Go" {onclick} />
        </div>
    }
}

fn why_refused(document: &Document, verb: &Verb) -> Option<String> {
    let scene = document.scene();
    document.editor().simple()?.perform(&scene.input, verb).err().map(|error| format!("{error}."))
}

fn focus_in(group: &NodeRef, selector: &str) -> Option<()> {
    group.cast::<HtmlElement>()?.query_selector(selector).ok()??.unchecked_into::<HtmlElement>().focus().ok()
}
