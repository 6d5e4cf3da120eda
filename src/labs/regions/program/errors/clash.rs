//! The words for an access that a loan forbids, whether it was found in a typed program or in a dump.

use super::diagnostic::{Diagnostic, Note};
use crate::base::words::strong;
use crate::labs::regions::program::loans::access::Action;
use crate::labs::regions::program::lower::graph::BorrowKind;
use crate::labs::regions::program::source::Span;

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
    Returned(Span),
    /// It must last as long as this lifetime of the caller's.
    Outlives(String, u32),
    Unknown,
}

pub struct Clash {
    pub deed: Deed,
    /// Whether the accessed value has memory of its own, which a change could free.
    pub owns_memory: bool,
    pub kind: BorrowKind,
    pub lent: String,
    pub borrow: Span,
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
            (Action::Read | Action::Borrow(_), _) => format!("{name} is read here"),
            (Action::Move, _) => format!("{name} is moved here"),
            (Action::Write | Action::Replace, _) => format!("{name} is assigned here"),
            (Action::End, _) if self.is_temporary => "the temporary is dropped here".into(),
            (Action::End, _) => format!("{name} is dropped here"),
        };
        Note::new(self.span.line(), text)
    }
}

impl Holder {
    fn name(&self) -> String {
        match self {
            Self::Used(Some(name), _) | Self::Dropped(Some(name), _) => strong(name),
            Self::Returned(_) => "the result".into(),
            _ => "the reference".into(),
        }
    }

    fn note(&self) -> Option<Note> {
        Some(match self {
            Self::Used(_, line) => Note::new(*line, "the borrow is still used here"),
            Self::Dropped(name, line) => {
                Note::new(*line, format!("dropping {} still uses the borrow", name.as_deref().unwrap_or("a temporary")))
            }
            Self::Returned(span) => Note::new(span.line(), "the borrow is returned here"),
            Self::Outlives(lifetime, line) => Note::new(*line, format!("here it must last as long as {lifetime}")),
            Self::Unknown => return None,
        })
    }
}

impl Clash {
    pub fn diagnostic(&self) -> Diagnostic {
        let (code, span, what, harm) =
            if self.deed.action == Action::End { self.ends_too_soon() } else { self.interferes() };
        let lent = if self.deed.action == Action::End && self.deed.is_temporary { "a temporary" } else { &self.lent };
        let origin = match self.kind {
            BorrowKind::Guard => format!("{lent} is matched here"),
            kind => format!("{lent} is borrowed{} here", if kind.is_mutable() { " mutably" } else { "" }),
        };
        let later = self.holder.note().filter(|_| self.kind != BorrowKind::Guard);
        let diagnostic = Diagnostic::new(code, span, "", format!("line {} {what}.", span.line()), harm);
        Diagnostic { conflict: self.deed.note(), ..diagnostic }
            .noting([Note::new(self.borrow.line(), origin)])
            .noting(later)
    }

    /// Its code, the place that rustc blames, what happens there, and the harm.
    fn interferes(&self) -> (&'static str, Span, String, String) {
        let (holder, name) = (self.holder.name(), strong(&self.deed.place));
        let changed = match (self.owns_memory, self.kind.is_mutable()) {
            (true, _) => format!("That may move or free its contents, and {holder} would point at freed memory."),
            (false, true) => format!("It would change unseen by {holder}, which must be the only way to it."),
            (false, false) => format!("It would change under {holder}, which counts on it staying the same."),
        };
        let seen = || format!("It could see a change that {holder} has only half made.");
        let (code, verb, harm) = match (self.deed.action, self.kind) {
            (_, BorrowKind::Guard) => {
                let harm = "The arms that were passed over might fit after all, and the match could end with no arm.";
                return ("E0510", self.deed.span, format!("changes {name} in a guard of the match on it"), harm.into());
            }
            (Action::Read, _) => ("E0503", "reads", seen()),
            (Action::Borrow(BorrowKind::Shared), _) => ("E0502", "reads", seen()),
            (Action::Move, _) => (
                "E0505",
                "moves",
                format!("The new owner could free it, and {holder} would point at where it used to be."),
            ),
            (Action::Write | Action::Replace, _) => ("E0506", "assigns to", changed),
            (_, BorrowKind::Shared) => ("E0502", "needs to change", changed),
            _ => ("E0499", "needs to change", changed),
        };
        let subject = if self.deed.place == self.lent { "it".into() } else { strong(&self.lent) };
        let mutably = if self.kind.is_mutable() { " mutably" } else { "" };
        (code, self.deed.span, format!("{verb} {name} while {subject} is borrowed{mutably}"), harm)
    }

    fn ends_too_soon(&self) -> (&'static str, Span, String, String) {
        let owner = if self.deed.is_temporary { "a temporary value".into() } else { strong(&self.owner.0) };
        let (code, span, what) = match self.holder {
            _ if self.is_within_destructor => (
                "E0713",
                self.borrow,
                format!("borrows a part of {owner}, whose destructor runs while the borrow lasts"),
            ),
            Holder::Returned(span) => {
                ("E0515", span, format!("returns a reference to {owner}, which ends with the function"))
            }
            _ if self.deed.is_temporary => {
                ("E0716", self.owner.1, format!("borrows {owner}, which is dropped before the borrow ends"))
            }
            _ => ("E0597", self.borrow, format!("borrows {owner}, which does not live long enough")),
        };
        (code, span, what, format!("Then {} would dangle: its memory is gone.", self.holder.name()))
    }
}
