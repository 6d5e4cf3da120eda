//! What is added to the site when it is built: the pictures that are shown before any wasm, and the service worker.

mod pages;
mod service_worker;
mod still;

use std::path::Path;
use std::{fs, io};

/// `folder` has the site as Trunk has built it.
pub fn finish(folder: &Path, is_release: bool) -> io::Result<()> {
    let page = folder.join("index.html");
    fs::write(&page, pages::filled(&fs::read_to_string(&page)?))?;
    service_worker::write(folder, is_release)
}
