//! The last step of the site's build, which Trunk runs as a hook. It is Rust, so that building the site needs no shell.

mod home_cards;
mod lessons;
mod moving_example;
mod pages;
mod parts;
mod service_worker;
mod still;
mod tools;

use std::path::PathBuf;
use std::{env, fs};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result {
    let site = PathBuf::from(env::var("TRUNK_STAGING_DIR")?);
    let is_release = env::var("TRUNK_PROFILE")? == "release";
    let parts = parts::cut_the_page(&site, is_release)?;
    lessons::write(&site.join(&parts.folder))?;
    moving_example::write(&site)?;
    let index = site.join("index.html");
    fs::write(&index, parts.named_in(&pages::filled(&fs::read_to_string(&index)?)))?;
    Ok(service_worker::write(&site, is_release)?)
}
