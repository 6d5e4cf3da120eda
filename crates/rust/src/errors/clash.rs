//! The words for an access that a loan forbids, whether it was found in a typed program or in a dump.
//!
//! They say which access meets which borrow, and why that borrow has not ended. A place comes as words in which the
//! quoted part is already strong.

use super::diagnostic::{Diagnostic, Note};
use crate::loans::access::Action;
use crate::lower::graph::BorrowKind;
use crate::source::Span;
use faultline_base::words::strong;

/// What a statement does to a place.
pub struct Deed {
    pub action: Action,
    pub place: String,
    pub is_temporary: bool,
    /// The function that a mutable borrow is made for.
    pub callee: Option<String>,
    pub span: Span,
}

/// Why a borrow has not ended yet.
pub enum Holder {
    /// By this variable, or else by a temporary.
    Used(Option<String>, u32),
    /// Its destructor may use the borrow.
    Dropped(Option<String>, u32),
    /// The same, but it is only dropped if the function panics.
    Unwound(Option<String>),
    Returned(Span),
    /// It must last as long as this lifetime of the caller's, which is given in words.
    Outlives(String, u32),
    Unknown,
}

pub struct Clash {
    pub deed: Deed,
    pub kind: BorrowKind,
    pub lent: String,
    pub borrow: Span,
    /// Whether the borrow reaches the access by going round a loop.
    pub is_from_an_earlier_round: bool,
    /// The local that the borrowed place is in, and where it is made.
    pub owner: (String, Span),
    /// Whether the borrowed place is a part of something that has a destructor.
    pub is_within_destructor: bool,
    pub holder: Holder,
}

impl Deed {
    pub fn note(&self) -> Note {
        let name = &self.place;
        let text = match (self.action, &self.callee) {
            (Action::Borrow(BorrowKind::TwoPhase) | Action::Activate(_), Some(callee)) => {
                format!("{callee} needs {name} mutably here")
            }
            (Action::Borrow(BorrowKind::Mutable | BorrowKind::TwoPhase) | Action::Activate(_), _) => {
                format!("{name} is borrowed mutably here")
            }
            (Action::Borrow(_), _) => format!("{name} is borrowed here"),
            (Action::Read, _) => format!("{name} is read here"),
            (Action::Move, _) => format!("{name} is moved here"),
            (Action::Write | Action::Replace, _) => format!("{name} is assigned here"),
            (Action::End, _) if self.is_temporary => "the temporary is dropped here".into(),
            (Action::End, _) => format!("{name} is dropped here"),
        };
        Note::new(self.span.line(), text)
    }

    /// What the line does, as the rest of a sentence.
    fn in_words(&self) -> String {
        let name = &self.place;
        match self.action {
            Action::Read => format!("reads {name}"),
            Action::Borrow(kind) if !kind.is_mutable() => format!("borrows {name}"),
            Action::Borrow(_) | Action::Activate(_) => format!("borrows {name} mutably"),
            Action::Move => format!("moves {name}"),
            Action::Write | Action::Replace => format!("assigns to {name}"),
            Action::End => format!("drops {name}"),
        }
    }
}

impl Holder {
    /// What is known of the borrow, as the rest of a sentence about it.
    fn in_words(&self) -> String {
        let or_temporary = |name: &Option<String>| name.as_ref().map_or_else(|| "a temporary value".into(), strong);
        match self {
            Self::Used(Some(name), line) => format!("is still needed by {} on line {line}", strong(name)),
            Self::Used(None, line) => format!("is still needed on line {line}"),
            Self::Dropped(name, line) => {
                format!("is still needed when {} is dropped on line {line}", or_temporary(name))
            }
            Self::Unwound(name) => format!("would still be needed to drop {} after a panic", or_temporary(name)),
            Self::Returned(span) => format!("must outlast the function, because line {} can return it", span.line()),
            Self::Outlives(lifetime, line) => format!("must last as long as {lifetime}, because of line {line}"),
            Self::Unknown => "has not ended".into(),
        }
    }

    fn note(&self) -> Option<Note> {
        Some(match self {
            Self::Used(_, line) => Note::new(*line, "the borrow is still used here"),
            Self::Dropped(name, line) => {
                Note::new(*line, format!("dropping {} may use the borrow", name.as_deref().unwrap_or("a temporary")))
            }
            Self::Returned(span) => Note::new(span.line(), "the borrow is returned here"),
            Self::Outlives(lifetime, line) => Note::new(*line, format!("here it must last as long as {lifetime}")),
            Self::Unwound(_) | Self::Unknown => return None,
        })
    }
}

impl Clash {
    pub fn diagnostic(&self) -> Diagnostic {
        let (code, span, what) = if self.deed.action == Action::End { self.ends_too_soon() } else { self.interferes() };
        let lent = if self.deed.action == Action::End && self.deed.is_temporary { "a temporary" } else { &self.lent };
        let origin = match self.kind {
            BorrowKind::Guard => format!("{lent} is matched here"),
            kind => format!("{lent} is borrowed{} here", if kind.is_mutable() { " mutably" } else { "" }),
        };
        let later = self.holder.note().filter(|_| self.kind != BorrowKind::Guard);
        let diagnostic = Diagnostic::new(Some(code), span, "", format!("line {} {what}.", span.line()));
        Diagnostic { conflict: self.deed.note(), ..diagnostic }
            .noting([Note::new(self.borrow.line(), origin)])
            .noting(later)
    }

    /// Its code, the place that rustc blames, and what happens there.
    fn interferes(&self) -> (&'static str, Span, String) {
        let deed = self.deed.in_words();
        let code = match (self.deed.action, self.kind) {
            (_, BorrowKind::Guard) => {
                return ("E0510", self.deed.span, format!("{deed} in a guard of the match on it"));
            }
            (Action::Read, _) => "E0503",
            (Action::Move, _) => "E0505",
            (Action::Write | Action::Replace, _) => "E0506",
            (Action::Borrow(BorrowKind::Shared), _) | (_, BorrowKind::Shared) => "E0502",
            _ => "E0499",
        };
        let kind = if self.kind.is_mutable() { "mutable" } else { "shared" };
        let lent = if self.deed.place == self.lent { String::new() } else { format!(" of {}", self.lent) };
        let round = if self.is_from_an_earlier_round { " in an earlier round" } else { "" };
        let borrow = format!("the {kind} borrow{lent} from line {}{round}", self.borrow.line());
        (code, self.deed.span, format!("{deed}, but {borrow} {}", self.holder.in_words()))
    }

    fn ends_too_soon(&self) -> (&'static str, Span, String) {
        let owner = if self.deed.is_temporary { "a temporary value" } else { &self.owner.0 };
        let end = format!("is dropped on line {}, but the borrow {}", self.deed.span.line(), self.holder.in_words());
        match self.holder {
            _ if self.is_within_destructor => ("E0713", self.borrow, format!("borrows a part of {owner}, which {end}")),
            Holder::Returned(span) => {
                ("E0515", span, format!("returns a value that borrows {owner}, which ends with the function"))
            }
            _ if self.deed.is_temporary => ("E0716", self.owner.1, format!("borrows {owner}, which {end}")),
            _ => ("E0597", self.borrow, format!("borrows {owner}, which does not live long enough. It {end}")),
        }
    }
}
