//! Positions in the user's text, and the errors with which a program is refused before its borrows are checked.

use faultline_base::{Error, Place};
use serde::{Deserialize, Serialize};
use std::fmt::Display;

/// The field that an error in a program names as its place. The row of that place is the line.
pub const PROGRAM_FIELD: &str = "program";

/// A position between two characters. Lines count from 1, and columns count characters from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SourcePosition {
    pub line: u32,
    pub column: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Span {
    pub start: SourcePosition,
    pub end: SourcePosition,
}

impl Span {
    pub const EVERYWHERE: Self =
        Self { start: SourcePosition { line: 0, column: 0 }, end: SourcePosition { line: u32::MAX, column: 0 } };

    pub fn line(self) -> u32 {
        self.start.line
    }

    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }

    /// Returns the span of the last character, such as a block's closing brace.
    pub fn last(self) -> Self {
        Self { start: SourcePosition { column: self.end.column.saturating_sub(1), ..self.end }, end: self.end }
    }

    /// Returns whether `inner` starts within this span.
    pub fn contains(self, inner: Self) -> bool {
        self.start <= inner.start && inner.start <= self.end
    }

    /// Returns the text of the span, up to the end of its first line.
    pub fn text(self, lines: &[impl AsRef<str>]) -> String {
        let line = lines.get((self.line() as usize).wrapping_sub(1)).map_or("", AsRef::as_ref);
        let end = if self.end.line == self.start.line { self.end.column as usize } else { usize::MAX };
        line.chars().take(end).skip(self.start.column as usize).collect()
    }

    /// Refuses the program for a mistake that rustc refuses too: a syntax error, an unknown name or a type error.
    pub fn mistake(self, cause: impl Display) -> Error {
        self.blame(Error::invalid(cause.to_string()))
    }

    /// Declines a construct that may be valid Rust, but is outside the subset that the checker knows.
    pub fn unsupported(self, construct: impl Display) -> Error {
        self.mistake(format!("{construct} is outside the Rust that Faultline checks. {OPEN_A_DUMP}"))
    }

    /// Declines a program because the library lacks something. The program may be right or wrong.
    pub fn unknown(self, what: impl Display) -> Error {
        self.mistake(format!(
            "Faultline does not know {what}. It knows only a part of the standard library, so rustc may accept this. \
             {OPEN_A_DUMP}"
        ))
    }

    pub fn too_large(self, cause: impl Display) -> Error {
        self.blame(Error::too_large(cause.to_string()))
    }

    fn blame(self, error: Error) -> Error {
        error.within(&format!("line {}", self.line())).at(Place::cell(PROGRAM_FIELD, self.line() as usize, 0))
    }
}

pub(crate) const OPEN_A_DUMP: &str = "For such code, open a dump from rustc (-Zdump-mir=nll)";

/// Splits a program into its lines, without trailing white space.
pub fn split_lines(text: &str) -> Vec<String> {
    text.split('\n').map(|line| line.trim_end().into()).collect()
}
