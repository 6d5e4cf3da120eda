//! The standard library's graphs, which the build script has made from the front end's `library/`.

use faultline_rust::runnable::RunnableLibrary;

const ENCODED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/library.bin"));

thread_local! {
    static LIBRARY: RunnableLibrary = postcard::from_bytes(ENCODED).expect("the build script encodes this same type");
}

/// Returns a library that a program can be added to. All such copies share what has been decoded.
pub fn library() -> RunnableLibrary {
    LIBRARY.with(Clone::clone)
}
