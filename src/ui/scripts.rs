//! The functions of the scripts in `web/page/`.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Saves the work of an entry, as the latest in `lab` if one is given. Tells whether there was room for it.
    #[wasm_bindgen(js_name = keepWork)]
    pub fn keep_work(visit: f64, lab: Option<&str>, json: &str) -> bool;
    #[wasm_bindgen(js_name = keptWork)]
    pub fn kept_work(visit: f64) -> Option<String>;
    #[wasm_bindgen(js_name = keptInLab)]
    pub fn kept_in_lab(lab: &str) -> Option<String>;
    #[wasm_bindgen(js_name = keptVisits)]
    pub fn kept_visits() -> Vec<f64>;
    #[wasm_bindgen(js_name = replaceWork)]
    pub fn replace_work(visit: f64, json: &str);

    #[wasm_bindgen(js_name = betweenClicks)]
    pub fn between_clicks(work: &JsValue);

    /// Throws where storage is blocked.
    #[wasm_bindgen(catch, js_name = toggleTheme)]
    pub fn toggle_theme() -> Result<(), JsValue>;

    #[wasm_bindgen(js_name = saveFile)]
    pub fn save_file(name: &str, text: &str);
    #[wasm_bindgen(js_name = saveFile)]
    pub fn save_bytes(name: &str, bytes: js_sys::Uint8Array);
    #[wasm_bindgen(js_name = isSandboxed)]
    pub fn is_sandboxed() -> bool;
    #[wasm_bindgen(js_name = setFullScreen)]
    pub fn set_full_screen(is_on: bool);

    #[wasm_bindgen(catch, js_name = startWorker)]
    pub fn start_worker() -> Result<web_sys::Worker, JsValue>;
    #[wasm_bindgen(catch, js_name = fetchModule)]
    pub async fn fetch_module(name: &str) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(catch, js_name = fetchBesideModule)]
    pub async fn fetch_beside_module(name: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = isAlive)]
    pub fn is_alive(worker: &web_sys::Worker) -> bool;
}
