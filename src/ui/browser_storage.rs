//! The browser's local and session storage, as the store needs them.

use crate::store::{Places, Storage};
use gloo::utils::window;

/// It holds None where the browser blocks the storage, as in a sandboxed frame.
struct BrowserStorage(Option<web_sys::Storage>);

impl Storage for BrowserStorage {
    fn names(&self) -> Option<Vec<String>> {
        Some(js_sys::Object::keys(self.0.as_ref()?).iter().filter_map(|name| name.as_string()).collect())
    }

    fn get(&self, name: &str) -> Option<String> {
        self.0.as_ref()?.get_item(name).ok()?
    }

    fn set(&self, name: &str, text: &str) -> bool {
        self.0.as_ref().is_some_and(|storage| storage.set_item(name, text).is_ok())
    }

    fn remove(&self, name: &str) {
        if let Some(storage) = &self.0 {
            _ = storage.remove_item(name);
        }
    }
}

pub fn with_places<T>(work: impl FnOnce(&Places) -> T) -> T {
    let lasting = BrowserStorage(window().local_storage().ok().flatten());
    let tab = BrowserStorage(window().session_storage().ok().flatten());
    // The page is the same site whether or not its address ends in index.html.
    let path = window().location().pathname().unwrap_or_default();
    let folder = path.trim_end_matches(|c| c != '/');
    work(&Places { lasting: &lasting, tab: &tab, folder, now: js_sys::Date::now() })
}
