use crate::ui::browser::{self, truth};
use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, Node};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: AttrValue,
    pub children: Html,
    #[prop_or_default]
    pub class: &'static str,
    /// The accessible name, if the label is not enough.
    #[prop_or_default]
    pub name: Option<&'static str>,
}

/// A button that opens a list. Choosing from the list closes it, as do Escape and going elsewhere.
#[component]
pub fn Menu(Props { label, children, class, name }: &Props) -> Html {
    let (is_open, button) = (use_state_eq(|| false), use_node_ref());
    let close = {
        let (is_open, button) = (is_open.setter(), button.clone());
        Callback::from(move |takes_focus: bool| {
            is_open.set(false);
            button.cast::<HtmlElement>().filter(|_| takes_focus).map(|button| button.focus());
        })
    };
    let listening = (button.clone(), close.clone());
    use_effect_with(*is_open, move |is_open| {
        let listeners = is_open
            .then(|| listen_for_leaving(listening.0.get().and_then(|button| button.parent_node()), &listening.1));
        move || drop(listeners)
    });
    let toggle = is_open.clone();
    let choose = move |event: MouseEvent| _ = browser::closest(&event, "a, button").map(|_| close.emit(true));
    html! {
        <div class={format!("menu {class}")}>
            <button
                type="button"
                ref={button}
                aria-label={*name}
                aria-expanded={truth(*is_open)}
                onclick={move |_| toggle.set(!*toggle)}
            >
                { label }
            </button>
            if *is_open { <div class="menu-list" onclick={choose}>{ children.clone() }</div> }
        </div>
    }
}

/// `close` is told whether the focus should go back to what opened the menu.
pub fn listen_for_leaving(menu: Option<Node>, close: &Callback<bool>) -> [EventListener; 3] {
    let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    ["pointerdown", "focusin", "keydown"].map(|kind| {
        let (menu, close) = (menu.clone(), close.clone());
        EventListener::new_with_options(&gloo::utils::document(), kind, options, move |event| {
            let target: Option<Node> = event.target().and_then(|target| target.dyn_into().ok());
            if event.dyn_ref().is_some_and(|key: &KeyboardEvent| key.key() == "Escape") {
                event.prevent_default();
                close.emit(true);
            } else if !menu.as_ref().is_some_and(|menu| menu.contains(target.as_ref())) {
                close.emit(false);
            }
        })
    })
}
