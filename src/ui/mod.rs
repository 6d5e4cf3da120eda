//! The Yew app: markup and browser events around the state in `page`. Each folder has its style sheet in `styles/`.

mod address;
mod app;
mod browser;
mod browser_storage;
mod code_tab;
mod dialogs;
mod files;
mod guide;
mod header;
mod input_tab;
mod keeping;
mod keys;
mod lab;
mod notices;
mod picture;
mod player;
mod pointing;
mod present;
mod scripts;
mod sender;
mod shared;
mod side_panel;
mod stage;
mod storage;
mod tests_tab;
mod verbs;
mod widgets;
mod worker;

/// The app replaces the page that the build wrote. A click would be lost if that happened while its button is down.
pub fn start() {
    scripts::between_clicks(&wasm_bindgen::closure::Closure::once_into_js(mount));
}

fn mount() {
    let root = gloo::utils::document().get_element_by_id("app").unwrap_or_else(|| gloo::utils::body().into());
    let home = browser::find(".home").map(|home| yew::Html::VRef(home.into())).unwrap_or_default();
    yew::Renderer::<app::App>::with_root_and_props(root, app::Props { home }).render();
}
