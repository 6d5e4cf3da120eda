//! Small calls into the browser. In a sandboxed frame many of them are refused, and none may then throw.

use gloo::utils::{document, window};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, FocusOptions, HtmlElement, HtmlInputElement, HtmlSelectElement, HtmlTextAreaElement};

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

pub fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

pub fn find(selector: &str) -> Option<HtmlElement> {
    document().query_selector(selector).ok()??.dyn_into().ok()
}

pub fn each(selector: &str, act: &dyn Fn(&Element)) {
    let Ok(found) = document().query_selector_all(selector) else { return };
    (0..found.length()).filter_map(|index| found.item(index)).for_each(|node| act(node.unchecked_ref()));
}

pub fn matches(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|query| query.matches())
}

/// Scrolls each long excerpt to its most strongly marked line, when that line changes.
pub fn reveal_marked_lines() {
    each(".excerpt", &|excerpt| {
        let marked =
            ["tr.broken", "tr.now", "tr.held"].into_iter().find_map(|tone| excerpt.query_selector(tone).ok()?);
        let Some(line) = marked.filter(|line| line.text_content() != excerpt.get_attribute("data-revealed")) else {
            return;
        };
        _ = excerpt.set_attribute("data-revealed", &line.text_content().unwrap_or_default());
        excerpt.set_scroll_top(line.unchecked_ref::<HtmlElement>().offset_top() - excerpt.client_height() / 2);
    });
}

/// An answered option vanishes, and the keyboard's focus would go with it, back to the top of the page.
pub fn keep_focus_in_quiz() {
    let is_lost = document().active_element().is_some_and(|focused| focused.tag_name() == "BODY");
    // Older browsers have no such object.
    let activation = Some(window().navigator().user_activation()).filter(|activation| activation.is_object());
    if is_lost && activation.is_some_and(|activation| activation.is_active()) && find(".quiz").is_some() {
        let options = FocusOptions::new();
        options.set_prevent_scroll(true);
        _ = find(".quiz button")
            .or_else(|| find("[aria-label='Next step']"))
            .map(|next| next.focus_with_options(&options));
    }
}

/// Gives lists and sliders their `data-value`. Yew cannot: a list ignores `selected` once the user has chosen,
/// and a slider's value is set before its maximum.
pub fn sync_values() {
    each("[data-value]", &|field| {
        let value = field.get_attribute("data-value").unwrap_or_default();
        if let Some(list) = field.dyn_ref::<HtmlSelectElement>().filter(|list| list.value() != value) {
            list.set_value(&value);
        } else if let Some(slider) = field.dyn_ref::<HtmlInputElement>().filter(|slider| slider.value() != value) {
            slider.set_value(&value);
        }
    });
}

/// Firefox refuses an address past 1 MiB. A scene with a longer link leaves only its lab in the address.
pub const LONGEST_ADDRESS: usize = 1_000_000;
