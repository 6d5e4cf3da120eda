//! Texts that are no input at all, so that the message can say what they are.

use faultline_core::text::scan::start_of;

/// This much of a text's start is enough to tell what it is.
const OPENING_BYTES: usize = 8 << 10;

pub const PYTHON: &str = "Python source";

/// Each kind of text, with the ways in which its lines start. Two lines must match, since one may be a name in a table.
const KINDS: [(&str, &[&str]); 4] = [
    (
        "a stack trace",
        &["Traceback (most recent", "File \"", "Exception in thread", "at java.", "at com.", "at org.", "Caused by:"],
    ),
    (
        "HTML or XML",
        &["<!DOCTYPE", "<!doctype", "<?xml", "<html", "<head", "<body", "<svg", "<div", "<table", "<tr", "</"],
    ),
    (PYTHON, &["def ", "elif ", "import heapq", "from heapq", "if __name__", "self."]),
    (
        "a program’s source",
        &[
            "#include",
            "public ",
            "private ",
            "static ",
            "void ",
            "func ",
            "function ",
            "for (",
            "while (",
            "if (",
            "let ",
        ],
    ),
];
/// Lines that start like this may be in any programming language.
const STATEMENTS: [&str; 5] = ["return", "while ", "for ", "if ", "class "];

pub fn what_it_is(text: &str) -> Option<&'static str> {
    let lines = || start_of(text, OPENING_BYTES).lines().map(str::trim_start);
    let starting = |starts: &[&str]| lines().filter(|line| starts.iter().any(|start| line.starts_with(start))).count();
    let is_whole_document = text.trim_start().starts_with("<?xml") || text.trim_start().starts_with("<!");
    let fits =
        |starts: &[&str]| starting(starts) > 0 && (is_whole_document || starting(starts) + starting(&STATEMENTS) > 1);
    KINDS.iter().find(|(_, starts)| fits(starts)).map(|(what, _)| *what)
}
