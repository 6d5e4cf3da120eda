//! Small calls into the browser. In a sandboxed frame many of them are refused, and none may then throw.

use gloo::utils::{document, document_element, window};
use js_sys::{Array, Function, Promise, Reflect};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, BlobPropertyBag, Element, Event, HtmlAnchorElement, Url};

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

/// Gives lists and sliders their `data-value`. Yew cannot: a list ignores `selected` once the user has chosen,
/// and a slider's value is set before its maximum.
pub fn sync_values() {
    each("[data-value]", &|field| {
        let value = field.get_attribute("data-value");
        if property(field, "value").as_string() != value {
            _ = Reflect::set(field, &"value".into(), &value.into());
        }
    });
}

pub fn matches(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|query| query.matches())
}

/// Tells `done` whether the text was copied.
pub fn copy(text: &str, done: impl FnOnce(bool) + 'static) {
    let writing = invoke(&property(&window().navigator(), "clipboard"), "writeText", &text.into());
    yew::platform::spawn_local(async move {
        done(match writing {
            Some(writing) => writing.unchecked_into::<Promise>().await.is_ok(),
            None => false,
        });
    });
}

pub fn download(name: &str, media_type: &str, text: &str) {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    let url = Blob::new_with_str_sequence_and_options(&Array::of1(&text.into()), &options)
        .and_then(|blob| Url::create_object_url_with_blob(&blob));
    if let (Ok(url), Ok(anchor)) = (url, document().create_element("a")) {
        let anchor: HtmlAnchorElement = anchor.unchecked_into();
        anchor.set_href(&url);
        anchor.set_download(name);
        anchor.click();
    }
}

/// `web/theme.js` applies the stored choice before the first paint.
pub fn toggle_theme() {
    let is_dark = document_element()
        .get_attribute("data-theme")
        .map_or_else(|| matches("(prefers-color-scheme: dark)"), |theme| theme == "dark");
    let theme = if is_dark { "light" } else { "dark" };
    _ = document_element().set_attribute("data-theme", theme);
    if let Ok(Some(storage)) = window().local_storage() {
        _ = storage.set_item("faultline-theme", theme);
    }
}
