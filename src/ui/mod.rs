//! The Yew app: markup and browser events around the state in `page`. Each folder has its style sheet in `styles/`.

mod address;
mod app;
mod area;
mod browser;
mod code_tab;
mod dialogs;
mod downloads;
mod files;
mod guide;
mod header;
mod input_tab;
mod keys;
mod lab;
mod lesson;
mod notices;
mod on_demand;
mod picture;
mod player;
mod pointing;
mod present;
mod program;
mod prose;
mod scripts;
mod sender;
mod shared;
mod side_panel;
mod stage;
mod storage;
mod stored_work;
mod tests_tab;
mod verbs;
mod widgets;
mod worker;

use crate::page::downloads::{Download, Downloads};
use crate::page::state::State;
use std::rc::Rc;
use wasm_bindgen::closure::Closure;

/// Starts the app once it has the lab that the address names. Until then the page that the build wrote stays.
pub fn start() {
    wasm_bindgen_futures::spawn_local(async {
        let mut downloads = Downloads::default();
        // If this fails, the app tries again, and can then say what is wrong.
        if let Some(lab) = faultline_scene::link::lab_of(&browser::fragment())
            && let Some(fetched) = downloads::fetch(Download::Lab(lab)).await
        {
            downloads.add(fetched);
        }
        // A click would be lost if the app replaced the page while the button is down.
        scripts::between_clicks(&Closure::once_into_js(move || mount(address::first_state(downloads))));
    });
}

fn mount(first_state: State) {
    let root = gloo::utils::document().get_element_by_id("app").unwrap_or_else(|| gloo::utils::body().into());
    let home = browser::find(".home").map(|home| yew::Html::VRef(home.into())).unwrap_or_default();
    let props = app::Props { home, first_state: shared::Shared(Rc::new(first_state)) };
    yew::Renderer::<app::App>::with_root_and_props(root, props).render();
}
