//! Builds the graphs of the library's functions while the crate is built, so that a run only has to decode them.

use faultline_rust::runnable::{LibraryText, RunnableLibrary};
use std::error::Error;
use std::path::Path;
use std::{env, fs};

const FOLDER: &str = "../rust/library";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={FOLDER}");
    let source = LibraryText::read(Path::new(FOLDER))?;
    match RunnableLibrary::build(&source.text) {
        Ok(library) => {
            fs::write(Path::new(&env::var("OUT_DIR")?).join("library.bin"), postcard::to_allocvec(&library)?)?
        }
        Err(mistakes) => mistakes.iter().for_each(|mistake| println!("cargo::error={}", source.locate(mistake))),
    }
    Ok(())
}
