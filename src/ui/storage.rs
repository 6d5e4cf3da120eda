//! The browser's local and session storage, as the state's `StorageAdapter` needs them. `web/page/recovery.js` holds
//! the work of each entry of the history.

use super::scripts;
use crate::page::action::Navigation;
use crate::page::downloads::Downloads;
use crate::page::effects::{SavedVisits, StorageAdapter};
use crate::page::session::{DocumentId, SavedWork, VisitId};
use crate::page::state::State;
use crate::store::{Places, Storage};
use faultline_base::value::to_json;
use faultline_scene::LabId;
use gloo::utils::window;

/// With this many visit numbers for each millisecond, two pages of one tab never use the same number.
const VISITS_A_MILLISECOND: u64 = 100;

pub fn first_state(downloads: Downloads, arrival: Navigation) -> State {
    let first_id = (js_sys::Math::random() * 1e15) as u64;
    let unused_visit = js_sys::Date::now() as u64 * VISITS_A_MILLISECOND;
    with_adapter(|adapter| adapter.start(arrival, downloads, first_id, unused_visit))
}

pub fn with_adapter<T>(work: impl FnOnce(&StorageAdapter) -> T) -> T {
    let lasting = BrowserStorage(window().local_storage().ok().flatten());
    let tab = BrowserStorage(window().session_storage().ok().flatten());
    // The page is the same site whether or not its address ends in index.html.
    let path = window().location().pathname().unwrap_or_default();
    let folder = path.trim_end_matches(|c| c != '/');
    let places = Places { lasting: &lasting, tab: &tab, folder, now: js_sys::Date::now() };
    work(&StorageAdapter { places, visits: &BrowserVisits })
}

/// Saves the work of an entry of the history, and tells whether there was room.
pub fn save_visit(visit: VisitId, document: DocumentId, work: &SavedWork) -> bool {
    scripts::keep_work(visit as f64, document.is_a_lab().then(|| document.lab.id()), &to_json(work))
}

pub struct BrowserVisits;

impl SavedVisits for BrowserVisits {
    fn visits(&self) -> Vec<VisitId> {
        scripts::kept_visits().into_iter().map(|visit| visit as VisitId).collect()
    }

    fn get(&self, visit: VisitId) -> Option<SavedWork> {
        SavedWork::read(&scripts::kept_work(visit as f64)?)
    }

    fn replace(&self, visit: VisitId, work: &SavedWork) {
        scripts::replace_work(visit as f64, &to_json(work));
    }

    fn latest_in(&self, lab: LabId) -> Option<SavedWork> {
        SavedWork::read(&scripts::kept_in_lab(lab.id())?)
    }
}

/// This holds None where the browser blocks the storage, as in a sandboxed frame.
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
