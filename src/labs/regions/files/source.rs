//! Rust source. It is no input, but it can be shown beside its dump.

use super::dump;
use crate::base::{Error, Value, list};
use crate::labs::regions::view::{LISTING, SOURCE};

pub const DUMP_COMMANDS: &[&str] = &[
    "RUSTC_BOOTSTRAP=1 rustc --edition 2021 -Zdump-mir=nll -Zidentify-regions main.rs",
    "$env:RUSTC_BOOTSTRAP=1; rustc --edition 2021 -Zdump-mir=nll -Zidentify-regions main.rs  # PowerShell",
];

pub const HOW_TO_DUMP: &str = "run “RUSTC_BOOTSTRAP=1 rustc --edition 2021 -Zdump-mir=nll -Zidentify-regions main.rs” (in \
    PowerShell, start with “$env:RUSTC_BOOTSTRAP=1;”; add --crate-type lib if there is no main), and open a file that ends \
    in .nll.0.mir from the folder mir_dump";

pub fn refusal(what: &str) -> Error {
    Error::unreadable(format!("this is {what}, and Faultline reads the compiler’s dump of the program: {HOW_TO_DUMP}"))
}

pub fn is_compiler_error(text: &str) -> bool {
    let starts_a_line =
        |start: &str| text.contains(start) && text.lines().any(|line| line.trim_start().starts_with(start));
    let is_error = starts_a_line("error[E0")
        || starts_a_line("error: lifetime may not")
        || starts_a_line("error") && starts_a_line("--> ");
    is_error && !dump::recognises(text)
}

/// A dump has functions too, and does not count.
pub fn recognises(text: &str) -> bool {
    const QUALIFIERS: [&str; 7] = ["pub", "pub(crate)", "pub(super)", "async", "unsafe", "const", "extern"];
    let starts_a_function = |line: &str| {
        let mut words = line.split_whitespace().skip_while(|word| QUALIFIERS.contains(word));
        words.next() == Some("fn") && words.next().is_some_and(|name| name.contains(['(', '<']))
    };
    text.contains('{') && text.lines().any(starts_a_function) && !dump::recognises(text)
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
