//! Small calls into the browser. In a sandboxed frame many of them are refused, and none may then throw.

use gloo::utils::{document, window};
use wasm_bindgen::JsCast;
use web_sys::{
    Element, Event, FocusOptions, HtmlElement, HtmlInputElement, HtmlSelectElement, HtmlTextAreaElement,
    ScrollIntoViewOptions, ScrollLogicalPosition,
};

pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// The page's address without its fragment. It is not cut from the whole, which can be a megabyte long.
pub fn site() -> String {
    let location = window().location();
    [location.origin(), location.pathname(), location.search()].map(Result::unwrap_or_default).concat()
}

pub fn address_with(fragment: &str) -> String {
    site() + fragment
}

/// The value of the field that an event comes from.
pub fn value_of(event: &Event) -> String {
    let Some(field) = event.target() else { return String::new() };
    (field.dyn_ref().map(HtmlInputElement::value))
        .or_else(|| field.dyn_ref().map(HtmlTextAreaElement::value))
        .or_else(|| field.dyn_ref().map(HtmlSelectElement::value))
        .unwrap_or_default()
}

/// Unicode can write “é” in two ways, which would make two names that look the same.
pub fn composed(text: String) -> String {
    js_sys::JsString::from(text).normalize("NFC").into()
}

pub fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

pub fn find(selector: &str) -> Option<HtmlElement> {
    document().query_selector(selector).ok()??.dyn_into().ok()
}

pub fn each(selector: &str, act: &dyn Fn(&Element)) {
    let Ok(found) = document().query_selector_all(selector) else { return };
    for index in 0..found.length() {
        if let Some(node) = found.item(index) {
            act(node.unchecked_ref());
        }
    }
}

pub fn matches(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|query| query.matches())
}

/// Spells a truth value for an ARIA attribute.
pub fn truth(holds: bool) -> &'static str {
    if holds { "true" } else { "false" }
}

/// Scrolls no further than is needed to bring an element into view.
pub fn reveal(selector: &str) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    if let Some(element) = find(selector) {
        element.scroll_into_view_with_scroll_into_view_options(&options);
    }
}

/// If the user has just pressed something that is now gone, the first of these that exists takes the focus.
pub fn catch_lost_focus(selectors: &[&str]) {
    let is_lost = document().active_element().is_some_and(|focused| focused.tag_name() == "BODY");
    // Older browsers have no such object.
    let activation = Some(window().navigator().user_activation()).filter(|activation| activation.is_object());
    if is_lost && activation.is_some_and(|activation| activation.is_active()) {
        let options = FocusOptions::new();
        options.set_prevent_scroll(true);
        _ = selectors.iter().find_map(|selector| find(selector)).map(|next| next.focus_with_options(&options));
    }
}

/// Firefox refuses an address past 1 MiB. A scene with a longer link leaves only its lab in the address.
pub const LONGEST_ADDRESS: usize = 1_000_000;
/// Chat and mail programs cut links that are longer.
pub const LONGEST_SAFE_LINK: usize = 2_000;
