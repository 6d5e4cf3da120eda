use crate::page::action::Editing;
use crate::page::session::Document;
use crate::ui::browser;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::verbs::VerbButtons;
use crate::ui::widgets::listen_for_leaving;
use faultline_base::Button;
use faultline_core::picture::{Vec2, px};
use wasm_bindgen::JsCast;
use web_sys::SvgElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// What the item is called.
    pub name: String,
    pub buttons: Vec<Button>,
    /// The middle of the item, in the window.
    pub at: Vec2,
    pub document: Shared<Document>,
    pub sender: Sender<Editing>,
    pub onclose: Callback<()>,
}

/// What can be done to an item of the picture. It opens towards the middle of the window, where there is room.
#[component]
pub fn ItemMenu(Props { name, buttons, at, document, sender, onclose }: &Props) -> Html {
    let (menu, onclose) = (use_node_ref(), onclose.clone());
    let mark = use_memo((), |()| gloo::utils::document().active_element());
    let close = Callback::from(move |returns_focus: bool| {
        onclose.emit(());
        Option::as_ref(&mark).filter(|_| returns_focus).map(|mark| mark.unchecked_ref::<SvgElement>().focus());
    });
    let (inside, leave) = (menu.clone(), close.clone());
    use_effect_with((), move |()| {
        browser::find(".item-menu button").map(|first| first.focus());
        let listeners = listen_for_leaving(inside.get(), &leave);
        move || drop(listeners)
    });
    let is_low = at.1 * 2.0 > gloo::utils::document_element().client_height().into();
    html! {
        <div
            ref={menu}
            class={if is_low { "item-menu low" } else { "item-menu" }}
            style={format!("--x:{}px;--y:{}px", px(at.0), px(at.1))}
            role="group"
            aria-label={name.clone()}
        >
            <VerbButtons
                class="choices"
                buttons={buttons.clone()}
                document={document.clone()}
                sender={sender.clone()}
                ondone={close.reform(|()| true)}
            />
        </div>
    }
}
