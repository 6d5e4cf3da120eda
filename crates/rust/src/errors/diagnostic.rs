//! An error in words.

use super::rules::{CAUTIOUS, rule};
use crate::lower::captures::Capture;
use crate::resolve::LifetimeSite;
use crate::source::Span;
use crate::types::declarations::CallKind;
use crate::types::solver::KindMismatch;
use faultline_base::sentence::strong;
use faultline_base::{Sentence, sentence};
use serde::{Deserialize, Serialize};

/// A short remark about one line of the program.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LineNote {
    pub line: u32,
    pub text: String,
}

impl LineNote {
    /// Makes a note, which is plain text: any emphasis is dropped.
    pub fn new(line: u32, text: impl Into<Sentence>) -> Self {
        Self { line, text: text.into().into_plain() }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ErrorOrigin {
    pub span: Span,
    /// Whether it is a mutable borrow.
    pub is_mutable: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Diagnostic {
    /// rustc's error code, or None for “lifetime may not live long enough”.
    pub code: Option<String>,
    /// The span that rustc points at.
    pub span: Span,
    /// The borrow or the move that the error goes back to, if there is one.
    pub origin: Option<ErrorOrigin>,
    /// The sentence that says what is wrong.
    pub message: Sentence,
    /// The rule that is broken.
    pub rule: String,
    /// The note on the line of the conflict. For a value that is dropped too soon, rustc points at another line.
    pub conflict: LineNote,
    /// The notes on the lines that lead up to the conflict, and on those that need the borrow afterwards.
    pub notes: Vec<LineNote>,
    /// Whether the code is safe here, and only today's borrow checker cannot prove it. Polonius would.
    pub is_cautious: bool,
}

impl Diagnostic {
    pub(crate) fn new(
        code: Option<&str>,
        span: Span,
        label: impl Into<Sentence>,
        message: impl Into<Sentence>,
    ) -> Self {
        Self {
            code: code.map(String::from),
            span,
            origin: None,
            message: message.into(),
            rule: rule(code).into(),
            conflict: LineNote::new(span.line(), label),
            notes: Vec::new(),
            is_cautious: false,
        }
    }

    pub(crate) fn mark_cautious(&mut self) {
        self.is_cautious = true;
        self.rule = CAUTIOUS.into();
    }

    pub(crate) fn noting(mut self, notes: impl IntoIterator<Item = LineNote>) -> Self {
        self.notes.extend(notes);
        self
    }
}

pub fn missing_lifetime(span: Span, site: LifetimeSite) -> Diagnostic {
    let place = if matches!(site, LifetimeSite::Field) { "the type of a field" } else { "the return type" };
    let message = format!("line {} leaves out a lifetime in {place}.", span.line());
    Diagnostic::new(Some("E0106"), span, "a lifetime is missing here", message)
}

/// Words the error for a closure that is passed where it would be called in a way that its body does not allow.
pub fn wrong_closure_kind(mismatch: &KindMismatch, head: Span, captures: &[Capture]) -> Diagnostic {
    let cause = captures.iter().find(|capture| capture.demands > mismatch.needed);
    let does = match cause {
        Some(capture) if capture.demands == CallKind::FnOnce => {
            sentence!("gives {} away, so it can be called only once", strong(&capture.name))
        }
        Some(capture) => sentence!("changes {}, so it is an FnMut", strong(&capture.name)),
        None => "has been given a more demanding kind already".into(),
    };
    let (needed, needed_on) = (mismatch.needed.trait_name(), mismatch.needed_at.line());
    let message =
        sentence!("line {} makes a closure that {does}, but line {needed_on} needs an {needed}.", head.line());
    let used =
        cause.map(|capture| LineNote::new(capture.used_at.line(), format!("the closure uses {} here", capture.name)));
    Diagnostic::new(Some("E0525"), head, format!("this closure is not an {needed}"), message)
        .noting(used)
        .noting([LineNote::new(needed_on, format!("an {needed} is needed here"))])
}
