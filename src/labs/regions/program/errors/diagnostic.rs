//! An error in words. Its sentences mark names as `base::words` does.

use crate::labs::regions::program::source::Span;
use serde::{Deserialize, Serialize};

/// A few words beside a line.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Note {
    pub line: u32,
    pub text: String,
}

impl Note {
    pub fn new(line: u32, text: impl Into<String>) -> Self {
        Self { line, text: text.into() }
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
    /// What could go wrong at run time, or else what to do.
    pub harm: String,
    /// Where things clash. For a value that ends too soon, that is not where rustc points.
    pub conflict: Note,
    /// What led up to it, and what comes after.
    pub notes: Vec<Note>,
}

impl Diagnostic {
    pub fn new(
        code: &'static str,
        span: Span,
        label: impl Into<String>,
        message: String,
        harm: impl Into<String>,
    ) -> Self {
        Self {
            code: Some(code.into()),
            span,
            message,
            harm: harm.into(),
            conflict: Note::new(span.line(), label),
            notes: Vec::new(),
        }
    }

    pub fn noting(mut self, notes: impl IntoIterator<Item = Note>) -> Self {
        self.notes.extend(notes);
        self
    }
}

pub fn missing_lifetime(span: Span, is_in_result: bool) -> Diagnostic {
    let (message, harm) = if is_in_result {
        (
            "returns a reference, and does not say which parameter it borrows from",
            "A caller could not tell how long the result is valid. Name a lifetime, such as 'a, or return an owned value.",
        )
    } else {
        (
            "stores a reference, and does not say how long it is valid",
            "The type could outlive what it points at. Give it a lifetime parameter, such as 'a.",
        )
    };
    Diagnostic::new("E0106", span, "a lifetime is missing here", format!("line {} {message}.", span.line()), harm)
}
