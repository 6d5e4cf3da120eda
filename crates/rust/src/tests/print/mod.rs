//! Prints the result of each stage as text for a person to review.

pub mod analysis;
pub mod declarations;
pub mod graph;
pub mod lanes;
pub mod results;
pub mod syntax;
pub mod typed;
mod types;

/// Prints each item, with commas between them.
fn list<T>(items: impl IntoIterator<Item = T>, print: impl FnMut(T) -> String) -> String {
    items.into_iter().map(print).collect::<Vec<_>>().join(", ")
}

/// Returns the text between its brackets, or nothing if the text is empty.
fn enclosed(open: &str, text: String, close: &str) -> String {
    if text.is_empty() { text } else { format!("{open}{text}{close}") }
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}\n")).collect()
}

fn mutability(is_mutable: bool) -> &'static str {
    if is_mutable { "mut " } else { "" }
}

fn binding_mode(by_reference: Option<bool>) -> String {
    by_reference.map(|is_mutable| format!("ref {}", mutability(is_mutable))).unwrap_or_default()
}
