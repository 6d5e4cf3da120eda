//! Pointing at something, by mouse, focus or tap: its `data-tip` is shown, and all that share a token of
//! its `data-item` light up, as do its `data-relatives`. A word of a lesson and the thing that it names
//! light each other up. This goes past Yew, since nothing needs to be rendered again.

use super::browser::{self, each};
use gloo::events::EventListener;
use gloo::utils::{document, document_element};
use web_sys::{Element, Event};

const MARGIN: f64 = 8.0;

/// Each has an attribute of what is pointed at, the attribute in which others share a token with it, and the one that they get.
const CONNECTIONS: [[&str; 3]; 4] = [
    ["data-item", "data-item", "data-lit"],
    ["data-relatives", "data-item", "data-related"],
    ["data-mention", "data-name", "data-lit"],
    ["data-name", "data-mention", "data-lit"],
];

pub fn listen() -> Vec<EventListener> {
    let on = |kind: &'static str, handle: fn(&Event)| EventListener::new(&document(), kind, handle);
    let point = |event: &Event| {
        light_up(browser::closest(event, "[data-item], [data-name], [data-mention]"));
        if browser::closest(event, "#tip").is_none() {
            show_tip(browser::closest(event, "[data-tip]"));
        }
    };
    vec![
        on("pointerover", point),
        on("focusin", point),
        on("keydown", |_| show_tip(None)),
        on("input", |_| show_tip(None)),
        on("click", |event| {
            // After a click, a mark's tip may no longer be true.
            show_tip(browser::closest(event, ".term"));
        }),
    ]
}

fn light_up(pointed: Option<Element>) {
    for sign in ["data-lit", "data-related"] {
        each(&format!("[{sign}]"), &|element| _ = element.remove_attribute(sign));
    }
    for [source, target, sign] in CONNECTIONS {
        let tokens = pointed.as_ref().and_then(|element| element.get_attribute(source)).unwrap_or_default();
        for token in tokens.split_whitespace() {
            each(&format!("[{target}~=\"{token}\"]"), &|element| _ = element.set_attribute(sign, ""));
        }
    }
}

fn show_tip(pointed: Option<Element>) {
    let Some(tip) = browser::find("#tip") else { return };
    tip.set_text_content(pointed.as_ref().and_then(|element| element.get_attribute("data-tip")).as_deref());
    let Some(pointed) = pointed else { return };
    _ = tip.remove_attribute("style");
    let (target, size) = (pointed.get_bounding_client_rect(), tip.get_bounding_client_rect());
    let rightmost = f64::from(document_element().client_width()) - size.width() - MARGIN;
    let left = (target.x() + (target.width() - size.width()) / 2.0).min(rightmost).max(MARGIN);
    let top = Some(target.top() - size.height() - 4.0).filter(|top| *top > MARGIN).unwrap_or(target.bottom() + 4.0);
    _ = tip.set_attribute("style", &format!("left:{}px;top:{}px", left as i32, top as i32));
}
