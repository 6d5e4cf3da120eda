//! Resolves the declarations in `library/` while the crate is built, so that the first check only has to decode them.
//!
//! It does so with the crate's own first stages, which are compiled a second time here.

#![expect(
    dead_code,
    unused_imports,
    reason = "the later stages, which use the rest of these modules, are not needed here"
)]

#[path = "src/edition.rs"]
mod edition;
#[path = "src/ids.rs"]
mod ids;
#[path = "src/library_text.rs"]
mod library_text;
#[path = "src/limits.rs"]
mod limits;
#[path = "src/parse/mod.rs"]
mod parse;
#[path = "src/pasted.rs"]
mod pasted;
#[path = "src/purpose.rs"]
mod purpose;
#[path = "src/resolve/mod.rs"]
mod resolve;
#[path = "src/source.rs"]
mod source;
#[path = "src/template.rs"]
mod template;
#[path = "src/types/mod.rs"]
mod types;

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=library");
    let library = library_text::LibraryText::read(Path::new("library"))?;
    let locate = |error| library.locate(&error);
    let tree = parse::text::parse_library(&library.text, purpose::Purpose::Checking).map_err(locate)?;
    let resolved = resolve::declare(&tree, None, edition::Edition::default()).map_err(locate)?;
    fs::write(Path::new(&env::var("OUT_DIR")?).join("library.bin"), postcard::to_allocvec(&resolved.declarations)?)?;
    Ok(())
}
