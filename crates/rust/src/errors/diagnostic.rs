//! An error in words. Its sentences mark names as `base::words` does.

use super::rules::rule;
use crate::resolve::LifetimeSite;
use crate::source::Span;
use faultline_base::words::plain;
use serde::{Deserialize, Serialize};

/// A few words beside a line.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Note {
    pub line: u32,
    pub text: String,
}

impl Note {
    /// A picture has no emphasis, so that is taken out of the text.
    pub fn new(line: u32, text: impl AsRef<str>) -> Self {
        Self { line, text: plain(text.as_ref()) }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Diagnostic {
    /// None for “lifetime may not live long enough”.
    pub code: Option<String>,
    /// What rustc points at.
    pub span: Span,
    /// What is wrong.
    pub message: String,
    /// The rule that forbids it, or else what to do.
    pub rule: String,
    /// Where things clash. For a value that ends too soon, that is not where rustc points.
    pub conflict: Note,
    /// What led up to it, and what comes after.
    pub notes: Vec<Note>,
}

impl Diagnostic {
    pub fn new(code: Option<&str>, span: Span, label: impl AsRef<str>, message: String) -> Self {
        Self {
            code: code.map(String::from),
            span,
            message,
            rule: rule(code).into(),
            conflict: Note::new(span.line(), label),
            notes: Vec::new(),
        }
    }

    pub fn noting(mut self, notes: impl IntoIterator<Item = Note>) -> Self {
        self.notes.extend(notes);
        self
    }
}

pub fn missing_lifetime(span: Span, site: LifetimeSite) -> Diagnostic {
    let (message, advice) = match site {
        LifetimeSite::Field => (
            "leaves out a lifetime in the type of a field",
            "A type that holds a reference needs a lifetime parameter, such as 'a, and the field must name it.",
        ),
        LifetimeSite::ResultOfNone => (
            "leaves out a lifetime in the return type, and no parameter has one that could be meant",
            "Return an owned value, or write 'static if the result is valid for the whole program.",
        ),
        LifetimeSite::ResultOfSeveral => (
            "leaves out a lifetime in the return type, and the parameters have more than one that could be meant",
            "Name a lifetime, such as 'a, to say what the result borrows from, or return an owned value.",
        ),
    };
    let message = format!("line {} {message}.", span.line());
    Diagnostic { rule: advice.into(), ..Diagnostic::new(Some("E0106"), span, "a lifetime is missing here", message) }
}
