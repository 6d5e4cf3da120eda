//! Rust source. It is no input, but it can be shown beside its dump.

use super::dump;
use crate::base::{Error, Value, list};
use crate::labs::regions::view::{LISTING, SOURCE};

pub const DUMP_COMMAND: &str = "RUSTC_BOOTSTRAP=1 rustc -Zdump-mir=nll main.rs";

/// A dump has functions too, and does not count.
pub fn recognises(text: &str) -> bool {
    const QUALIFIERS: [&str; 7] = ["pub", "pub(crate)", "pub(super)", "async", "unsafe", "const", "extern"];
    let starts_a_function = |line: &str| {
        let mut words = line.split_whitespace().skip_while(|word| QUALIFIERS.contains(word));
        words.next() == Some("fn") && words.next().is_some_and(|name| name.contains(['(', '<']))
    };
    text.contains('{') && text.lines().any(starts_a_function) && !dump::recognises(text)
}

pub fn refusal() -> Error {
    Error::unreadable(format!(
        "this is Rust source, and Faultline reads the compiler’s dump of it: run “{DUMP_COMMAND}” (add --crate-type lib \
         if there is no main), and open a file that ends in .nll.0.mir from the folder mir_dump"
    ))
}

pub fn attach(text: &str, view: &mut Value) -> Option<&'static str> {
    (view.has(LISTING.key) && recognises(text)).then(|| {
        view.set(SOURCE.key, text.lines().map(|line| list![line.replace('\t', "    ")]).collect());
        "Added the source to the dump. Its lines are matched by number, so it must be the file that was compiled."
    })
}

pub fn attachment_label(view: &Value) -> Option<&'static str> {
    view.has(LISTING.key).then(|| if view.has(SOURCE.key) { "Change the source file" } else { "Add the source file" })
}
