//! Resolves the declarations in `prelude/` while the crate is built, so that the first check only has to decode them.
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
#[path = "src/limits.rs"]
mod limits;
#[path = "src/parse/mod.rs"]
mod parse;
#[path = "src/pasted.rs"]
mod pasted;
#[path = "src/resolve/mod.rs"]
mod resolve;
#[path = "src/source.rs"]
mod source;
#[path = "src/types/mod.rs"]
mod types;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=prelude");
    let mut files: Vec<PathBuf> = Vec::new();
    for entry in fs::read_dir("prelude")? {
        files.push(entry?.path());
    }
    files.retain(|file| file.extension().is_some_and(|extension| extension == "txt"));
    files.sort();

    let text: String = files.iter().map(fs::read_to_string).collect::<Result<_, _>>()?;
    let in_the_prelude = |error| format!("in the files of prelude/, counted as one text: {error}");
    let tree = parse::text::parse_library(&text).map_err(in_the_prelude)?;
    let resolved = resolve::declare(&tree, None, edition::Edition::default()).map_err(in_the_prelude)?;
    fs::write(Path::new(&env::var("OUT_DIR")?).join("library.bin"), postcard::to_allocvec(&resolved.declarations)?)?;
    Ok(())
}
