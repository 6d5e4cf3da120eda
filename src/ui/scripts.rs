//! The functions of the scripts in `web/page/`. Those that store something throw where storage is blocked.

use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

#[wasm_bindgen]
extern "C" {
    /// What a reload would otherwise lose.
    pub type KeptWork;

    #[wasm_bindgen(method, getter)]
    pub fn link(this: &KeptWork) -> Option<String>;

    #[wasm_bindgen(method, getter)]
    pub fn editor(this: &KeptWork) -> Option<String>;

    #[wasm_bindgen(method, getter)]
    pub fn text(this: &KeptWork) -> Option<String>;

    /// Keeps the work for a reload of the address `before` or `after`.
    #[wasm_bindgen(catch, js_name = keepWork)]
    pub fn keep_work(before: &str, after: &str, link: &str, editor: &str, text: Option<&str>) -> Result<(), JsValue>;

    /// None unless this is a reload.
    #[wasm_bindgen(catch, js_name = keptWork)]
    pub fn kept_work() -> Result<Option<KeptWork>, JsValue>;

    #[wasm_bindgen(catch, js_name = toggleTheme)]
    pub fn toggle_theme() -> Result<(), JsValue>;

    #[wasm_bindgen(js_name = saveFile)]
    pub fn save_file(name: &str, text: &str);

    #[wasm_bindgen(js_name = setFullScreen)]
    pub fn set_full_screen(is_on: bool);
}
