//! What is added to the site when it is built: the pictures that are shown before any wasm, and the service worker.

mod pages;
mod service_worker;
mod still;

use std::path::Path;
use std::{fs, io};

/// Trunk runs this after each build. It is Rust, so that building the site needs no shell.
fn main() -> io::Result<()> {
    let setting = |name| std::env::var_os(name).expect("Trunk sets this for its hooks");
    finish(setting("TRUNK_STAGING_DIR").as_ref(), setting("TRUNK_PROFILE") == "release")
}

/// `folder` has the site as Trunk has built it.
fn finish(folder: &Path, is_release: bool) -> io::Result<()> {
    let page = folder.join("index.html");
    fs::write(&page, pages::filled(&fs::read_to_string(&page)?))?;
    service_worker::write(folder, is_release)
}
