//! Words a conflict, which is an access that a loan forbids, whether it was found in a program or in rustc's MIR.
//!
//! The sentence says which access meets which borrow, and why that borrow has not ended. Each place is given in words,
//! in which the quoted code is already marked as strong.

use super::diagnostic::{Diagnostic, ErrorOrigin, LineNote};
use super::naming::THE_LOOP;
use crate::loans::access::AccessKind;
use crate::lower::graph::BorrowKind;
use crate::source::Span;
use faultline_base::sentence::strong;
use faultline_base::{Sentence, sentence};

/// What a statement does to a place.
pub struct AccessDescription {
    pub action: AccessKind,
    pub place: Sentence,
    pub is_temporary: bool,
    /// The function that a mutable borrow is made for.
    pub callee: Option<String>,
    /// If a closure captures the place here, the span at which its body uses the place.
    pub capture: Option<Span>,
    pub span: Span,
}

/// Why a borrow has not ended yet.
pub enum LaterUse {
    /// The named variable, or else a temporary, uses the borrow on this line.
    Used(Option<String>, u32),
    /// The named variable, or else a temporary, is dropped on this line, and its destructor may use the borrow.
    Dropped(Option<String>, u32),
    /// The destructor of the named variable, or else of a temporary, may use the borrow, but only after a panic.
    Unwound(Option<String>),
    Returned(Span),
    /// The borrow must last as long as a lifetime of the caller's, which is given in words, because of this line.
    Outlives(Sentence, u32),
    Unknown,
}

/// The ways for a borrow to leave its function that have errors of their own.
#[derive(Clone, Copy, PartialEq)]
pub enum Escape {
    /// The closure that holds the borrow is returned, or is passed to a function that keeps it (E0373).
    WithClosure,
    /// The assignment at this span stores the borrow in a variable from outside the closure (E0521).
    OutOfClosure(Span),
}

pub struct ConflictDescription {
    pub access: AccessDescription,
    pub kind: BorrowKind,
    pub borrowed_place: Sentence,
    pub borrow: Span,
    /// Whether the borrow reaches the access by going round a loop.
    pub is_from_an_earlier_round: bool,
    /// The name of the local that the borrowed place is in, and the span at which that local is made.
    pub owner: (Sentence, Span),
    /// Whether the borrowed place is a part of something that has a destructor.
    pub is_within_destructor: bool,
    /// If the borrow is a closure's capture, the span at which its body uses the place.
    pub capture: Option<Span>,
    /// How the borrow leaves its function, as far as that changes rustc's error.
    pub escape: Option<Escape>,
    pub later_use: LaterUse,
}

impl AccessDescription {
    pub fn note(&self) -> LineNote {
        let name = &self.place;
        let text = match (self.action, &self.callee) {
            (AccessKind::Borrow(kind), _) if self.capture.is_some() => {
                sentence!("the closure borrows {name}{} here", mutably(kind))
            }
            (AccessKind::Move, _) if self.capture.is_some() => sentence!("{name} is moved into the closure here"),
            (AccessKind::Borrow(BorrowKind::TwoPhase) | AccessKind::Activate(_), Some(callee)) => {
                sentence!("{callee} needs {name} mutably here")
            }
            (
                AccessKind::Borrow(BorrowKind::Mutable | BorrowKind::TwoPhase | BorrowKind::Unique)
                | AccessKind::Activate(_),
                _,
            ) => {
                sentence!("{name} is borrowed mutably here")
            }
            (AccessKind::Borrow(_), _) => sentence!("{name} is borrowed here"),
            (AccessKind::Read, _) => sentence!("{name} is read here"),
            (AccessKind::Move, _) => sentence!("{name} is moved here"),
            (AccessKind::Write | AccessKind::Replace, _) => sentence!("{name} is assigned here"),
            (AccessKind::End, _) if self.is_temporary => "the temporary is dropped here".into(),
            (AccessKind::End, _) => sentence!("{name} is dropped here"),
        };
        LineNote::new(self.span.line(), text)
    }

    /// Says what the line does, as the predicate of a sentence.
    fn in_words(&self) -> Sentence {
        let name = &self.place;
        let action = match self.action {
            AccessKind::Read => sentence!("reads {name}"),
            AccessKind::Borrow(kind) if !kind.is_mutable() => sentence!("borrows {name}"),
            AccessKind::Borrow(_) | AccessKind::Activate(_) => sentence!("borrows {name} mutably"),
            AccessKind::Move => sentence!("moves {name}"),
            AccessKind::Write | AccessKind::Replace => sentence!("assigns to {name}"),
            AccessKind::End => sentence!("drops {name}"),
        };
        if self.capture.is_some() { sentence!("makes a closure that {action}") } else { action }
    }
}

impl LaterUse {
    /// Says why the borrow has not ended, as the predicate of a sentence about the borrow. `here` is the line
    /// that the sentence is about.
    fn in_words(&self, here: u32) -> Sentence {
        let or_temporary = |name: &Option<String>| name.as_ref().map_or_else(|| "a temporary value".into(), strong);
        match self {
            Self::Used(Some(name), _) if name == THE_LOOP => "is still needed by the loop".into(),
            Self::Used(None, line) if *line == here => "is still in use".into(),
            Self::Used(Some(name), line) => sentence!("is still needed by {} on line {line}", strong(name)),
            Self::Used(None, line) => sentence!("is still needed on line {line}"),
            Self::Dropped(name, line) => {
                sentence!("is still needed when {} is dropped on line {line}", or_temporary(name))
            }
            Self::Unwound(name) => sentence!("would still be needed to drop {} after a panic", or_temporary(name)),
            Self::Returned(span) => sentence!("must outlast the function, because line {} can return it", span.line()),
            Self::Outlives(lifetime, line) if *line == here => sentence!("must last as long as {lifetime}"),
            Self::Outlives(lifetime, line) => sentence!("must last as long as {lifetime}, because of line {line}"),
            Self::Unknown => "has not ended".into(),
        }
    }

    fn note(&self) -> Option<LineNote> {
        Some(match self {
            Self::Used(_, line) => LineNote::new(*line, "the borrow is still used here"),
            Self::Dropped(name, line) => LineNote::new(
                *line,
                sentence!("dropping {} may use the borrow", name.as_deref().unwrap_or("a temporary")),
            ),
            Self::Returned(span) => LineNote::new(span.line(), "the borrow is returned here"),
            Self::Outlives(lifetime, line) => {
                LineNote::new(*line, sentence!("here it must last as long as {lifetime}"))
            }
            Self::Unwound(_) | Self::Unknown => return None,
        })
    }
}

impl ConflictDescription {
    pub fn diagnostic(&self) -> Diagnostic {
        let (code, span, what) =
            if self.access.action == AccessKind::End { self.ends_too_soon() } else { self.interferes() };
        let borrowed_place = if self.access.action == AccessKind::End && self.access.is_temporary {
            &"a temporary".into()
        } else {
            &self.borrowed_place
        };
        let origin = match self.kind {
            BorrowKind::Guard => sentence!("{borrowed_place} is matched here"),
            kind if self.capture.is_some() => {
                sentence!("the closure borrows {borrowed_place}{} here", mutably(kind))
            }
            kind => sentence!("{borrowed_place} is borrowed{} here", mutably(kind)),
        };
        let later = self.later_use.note().filter(|_| self.kind != BorrowKind::Guard);
        let diagnostic = Diagnostic::new(Some(code), span, "", sentence!("line {} {what}.", span.line()));
        let borrow = ErrorOrigin { span: self.borrow, is_mutable: self.kind.is_mutable() };
        Diagnostic { conflict: self.access.note(), origin: Some(borrow), ..diagnostic }
            .noting([LineNote::new(self.borrow.line(), origin)])
            .noting(later)
    }

    /// Returns the error code, the span that rustc blames, and what happens there, for any access but the end of a
    /// value.
    fn interferes(&self) -> (&'static str, Span, Sentence) {
        let action = self.access.in_words();
        let code = match (self.access.action, self.kind) {
            (_, BorrowKind::Guard) => {
                return ("E0510", self.access.span, sentence!("{action} in a guard of the match on it"));
            }
            (AccessKind::Read, _) => "E0503",
            (AccessKind::Move, _) => "E0505",
            (AccessKind::Write | AccessKind::Replace, _) => "E0506",
            (AccessKind::Borrow(BorrowKind::Unique), BorrowKind::Unique) => "E0524",
            (AccessKind::Borrow(BorrowKind::Unique), _) => "E0500",
            (_, BorrowKind::Unique) => "E0501",
            (AccessKind::Borrow(BorrowKind::Shared), _) | (_, BorrowKind::Shared) => "E0502",
            _ => "E0499",
        };
        let kind = if self.kind.is_mutable() { "mutable" } else { "shared" };
        let borrowed_place = if self.access.place == self.borrowed_place {
            Sentence::default()
        } else {
            sentence!(" of {}", self.borrowed_place)
        };
        let line = self.borrow.line();
        let origin = match (self.is_from_an_earlier_round, self.capture.is_some()) {
            (true, _) => sentence!("that line {line} made in the previous round"),
            (false, true) if line == self.access.span.line() && self.access.capture.is_some() => {
                sentence!("by the closure before it")
            }
            (false, true) => sentence!("by the closure on line {line}"),
            (false, false) if line == self.access.span.line() => sentence!("from the same line"),
            (false, false) => sentence!("from line {line}"),
        };
        let borrow = sentence!("the {kind} borrow{borrowed_place} {origin}");
        let span = self.access.capture.filter(|_| code == "E0503").unwrap_or(self.access.span);
        (code, span, sentence!("{action}, but {borrow} {}", self.later_use.in_words(span.line())))
    }

    /// Returns the same three things as `interferes`, for a value that is dropped while it is borrowed.
    fn ends_too_soon(&self) -> (&'static str, Span, Sentence) {
        let owner = if self.access.is_temporary { &"a temporary value".into() } else { &self.owner.0 };
        let end = sentence!(
            "is dropped on line {}, but the borrow {}",
            self.access.span.line(),
            self.later_use.in_words(self.borrow.line())
        );
        match (&self.later_use, self.escape) {
            _ if self.is_within_destructor => {
                ("E0713", self.borrow, sentence!("borrows a part of {owner}, which {end}"))
            }
            (_, Some(Escape::WithClosure)) => (
                "E0373",
                self.borrow,
                sentence!(
                    "makes a closure that borrows {owner}, but the closure may outlive the function, and {owner} ends with the function"
                ),
            ),
            (_, Some(Escape::OutOfClosure(span))) => (
                "E0521",
                span,
                sentence!("stores a borrow of {owner} outside the closure, but it ends with this call of the closure"),
            ),
            (&LaterUse::Returned(span), _) => (
                "E0515",
                span,
                sentence!("returns a value that borrows {owner}, which is dropped when the function returns"),
            ),
            _ if self.access.is_temporary => ("E0716", self.owner.1, sentence!("borrows {owner}, which {end}")),
            _ => {
                let how = if self.capture.is_some() { " in a closure, but it" } else { ", which" };
                (
                    "E0597",
                    self.capture.unwrap_or(self.borrow),
                    sentence!("borrows {owner}{how} does not live long enough. It {end}"),
                )
            }
        }
    }
}

fn mutably(kind: BorrowKind) -> &'static str {
    if kind.is_mutable() { " mutably" } else { "" }
}
