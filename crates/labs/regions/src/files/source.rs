//! Reads Rust source, either as an input of its own or to be shown beside its dump.

use super::dump;
use crate::schema::PROGRAM;
use crate::view::{LISTING, SOURCE, WHY};
use faultline_base::{Draft, Error, RealFigures, Value, ViewOptions, list};
use faultline_core::lab::{FilePart, Imported};
use faultline_rust::pasted::{program_in, without_numbers_or_output};

pub const DUMP_COMMANDS: &[&str] = &[
    "RUSTC_BOOTSTRAP=1 rustc --edition 2024 -Zdump-mir=nll -Zidentify-regions main.rs",
    "$env:RUSTC_BOOTSTRAP=1; rustc --edition 2024 -Zdump-mir=nll -Zidentify-regions main.rs  # PowerShell",
];

pub const HOW_TO_DUMP: &str = "run “RUSTC_BOOTSTRAP=1 rustc --edition 2024 -Zdump-mir=nll -Zidentify-regions main.rs” (in \
    PowerShell, start with “$env:RUSTC_BOOTSTRAP=1;”; add --crate-type lib if there is no main), and open a file that ends \
    in .nll.0.mir from the folder mir_dump";

pub fn refusal() -> Error {
    Error::unreadable(format!(
        "this is rustc’s error message. Give the program itself, or the compiler’s dump of it: {HOW_TO_DUMP}"
    ))
}

pub fn read(text: &str) -> Imported {
    let input = Value::map(vec![(PROGRAM.key.into(), text.replace("\r\n", "\n").replace('\r', "\n").as_str().into())]);
    let summary = "a Rust program".into();
    let part = FilePart {
        label: String::new(),
        input: Draft(input),
        view: ViewOptions::empty(),
        recorded: RealFigures::default(),
    };
    Imported { parts: vec![part], summary, warnings: Vec::new(), is_ambiguous: false, about_the_whole: Value::Null }
}

/// Tells whether a text is rustc's output alone. If its program stands above it, the checker passes over the output.
pub fn is_compiler_error(text: &str) -> bool {
    let starts_a_line =
        |start: &str| text.contains(start) && text.lines().any(|line| line.trim_start().starts_with(start));
    let is_error = starts_a_line("error[E0")
        || starts_a_line("error: lifetime may not")
        || starts_a_line("error") && starts_a_line("--> ");
    is_error && !dump::recognises(text) && !recognises(text)
}

/// Tells whether a text is a Rust file, or statements without their function. A dump has both too, but does not count.
pub fn recognises(text: &str) -> bool {
    // Typed constraints may quote their program in comments, which look like rustdoc's hidden lines. So those lines
    // count only if there is code beside them.
    let is_code = |line: &str| !line.starts_with('#') && (line.starts_with("let ") || line.ends_with(");"));
    let has_code = text.lines().map(str::trim).any(is_code);
    let program = if has_code { program_in(text) } else { without_numbers_or_output(text) };
    looks_like_rust(&program) && !dump::recognises(text)
}

fn looks_like_rust(text: &str) -> bool {
    const QUALIFIERS: [&str; 7] = ["pub", "pub(crate)", "pub(super)", "async", "unsafe", "const", "extern"];
    let starts_a_function = |line: &str| {
        let mut words = line.split_whitespace().skip_while(|word| QUALIFIERS.contains(word));
        words.next() == Some("fn") && words.next().is_some_and(|name| name.contains(['(', '<']))
    };
    // Typed constraints may quote their program in a comment.
    let uncommented = || text.lines().filter_map(|line| line.split("# ").next());
    let has_function =
        text.contains('{') && uncommented().any(|line| starts_a_function(line) || line.contains("fn main()"));
    // JavaScript has `let` too, and one `let` alone may be a heap's array.
    let lets = text.lines().filter(|line| line.trim_start().starts_with("let ")).count();
    let has_any = |signs: &[&str]| signs.iter().any(|sign| text.contains(sign));
    let has_statements = text.contains(';')
        && ((lets > 0 && has_any(&["= &", "println!"])) || (lets > 1 && has_any(&["let mut ", "::", "vec![", "(&"])));
    let has_type =
        uncommented().any(|line| line.starts_with("struct ") && line.contains("<'") || line.contains("#[derive("));
    has_function || has_statements || has_type
}

pub fn attach(text: &str, view: &mut ViewOptions) -> Option<&'static str> {
    (view.has(LISTING.key) && recognises(text)).then(|| {
        view.set(SOURCE.key, text.lines().map(|line| list![line.replace('\t', "    ")]).collect());
        view.set(WHY.key, Value::Null);
        "Added the source to the dump. Its lines are matched by number, so it must be the file that was compiled."
    })
}

pub fn attachment_label(view: &ViewOptions) -> Option<&'static str> {
    view.has(LISTING.key).then(|| if view.has(SOURCE.key) { "Change the source file" } else { "Add the source file" })
}
