//! Small calls into the browser. In a sandboxed frame many of them are refused, and none may then throw.

use gloo::utils::{document, window};
use js_sys::{Array, Function, Reflect};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Element, Event};

pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// The page's address, with another fragment.
pub fn address_with(fragment: &str) -> String {
    let address = window().location().href().unwrap_or_default();
    format!("{}{fragment}", address.split('#').next().unwrap_or_default())
}

pub fn property(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

pub fn set_property(object: &JsValue, name: &str, value: &JsValue) {
    _ = Reflect::set(object, &name.into(), value);
}

/// An object of options that holds just this one.
pub fn option(name: &str, value: &JsValue) -> JsValue {
    let options = js_sys::Object::new().into();
    set_property(&options, name, value);
    options
}

/// The value of the field that an event comes from.
pub fn value_of(event: &Event) -> String {
    event.target().and_then(|field| property(&field, "value").as_string()).unwrap_or_default()
}

pub fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

pub fn find(selector: &str) -> Option<Element> {
    document().query_selector(selector).ok()?
}

/// Calls a method that may be missing.
pub fn invoke(object: &JsValue, method: &str, argument: &JsValue) -> Option<JsValue> {
    property(object, method).dyn_into::<Function>().ok()?.call1(object, argument).ok()
}

pub fn each(selector: &str, act: &dyn Fn(&Element)) {
    let Ok(found) = document().query_selector_all(selector) else { return };
    (0..found.length()).filter_map(|index| found.item(index)).for_each(|node| act(node.unchecked_ref()));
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
        excerpt
            .set_scroll_top(property(&line, "offsetTop").as_f64().unwrap_or(0.0) as i32 - excerpt.client_height() / 2);
    });
}

/// An answered option vanishes, and the keyboard's focus would go with it, back to the top of the page.
pub fn keep_focus_in_quiz() {
    let is_lost = document().active_element().is_some_and(|focused| focused.tag_name() == "BODY");
    let is_in_use = property(&property(&window().navigator(), "userActivation"), "isActive").is_truthy();
    if is_lost && is_in_use && find(".quiz").is_some() {
        find(".quiz button")
            .or_else(|| find("[aria-label='Next step']"))
            .and_then(|key| invoke(&key, "focus", &option("preventScroll", &true.into())));
    }
}

/// Gives lists and sliders their `data-value`. Yew cannot: a list ignores `selected` once the user has chosen,
/// and a slider's value is set before its maximum.
pub fn sync_values() {
    each("[data-value]", &|field| {
        let value = field.get_attribute("data-value");
        if property(field, "value").as_string() != value {
            set_property(field, "value", &value.into());
        }
    });
}

pub fn matches(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|query| query.matches())
}

/// Calls a function of one of the scripts in `web/page/`.
fn host(function: &str, arguments: &[&str]) -> JsValue {
    let arguments: Array = arguments.iter().copied().map(JsValue::from).collect();
    invoke(&window(), function, &arguments).unwrap_or_default()
}

pub fn save(name: &str, text: &str) {
    host("saveFile", &[name, text]);
}

/// Keeps what a reload of either address would otherwise lose.
pub fn keep_work([before, after]: [&str; 2], link: &str, editor: &str, typed: Option<&str>) {
    host("keepWork", &[&[before, after, link, editor], typed.as_slice()].concat());
}

pub fn kept_work() -> JsValue {
    host("keptWork", &[])
}

pub fn toggle_theme() {
    host("toggleTheme", &[]);
}
