//! The Yew app: markup and browser events around the state in `page`.

mod address;
mod app;
mod browser;
mod dialogs;
mod editor;
mod files;
mod header;
mod home;
mod keys;
mod lab;
mod panels;
mod picture;
mod player;
mod pointing;
mod present;
mod props;
mod quiz;
mod scripts;
mod sender;
mod storage;
mod widgets;
mod worker;

pub fn start() {
    let root = gloo::utils::document().get_element_by_id("app").unwrap_or_else(|| gloo::utils::body().into());
    yew::Renderer::<app::App>::with_root(root).render();
}
