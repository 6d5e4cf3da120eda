//! Puts a dump's conflict into the words of its program. Whatever the dump does not establish is left unsaid.

use super::notes::DumpNotes;
use crate::annotations::{LabelKind, RETURN_VALUE, most_telling};
use crate::reason::ExplainedPoint;
use crate::snapshot::{Focus, Snapshot};
use crate::view::View;
use crate::why::Chain;
use faultline_base::sentence::item;
use faultline_base::words::clipped;
use faultline_base::{Sentence, sentence};

/// Says what a dump does not check, at the last step of a run that reports no conflict.
pub fn unchecked(snapshot: &Snapshot, view: &View) -> Option<Sentence> {
    let is_clear = snapshot.focus == Focus::Done && view.implied.is_some() && snapshot.history.log.conflicts.is_empty();
    is_clear.then(|| {
        "rustc may still refuse it: moves, initialisation, mutability and types are not checked in a dump.".into()
    })
}

/// Describes a conflict at the last step of a run on a dump. This is for a conflict that has no stored error in the
/// view.
pub fn borrow_error(snapshot: &Snapshot, view: &View) -> Option<Sentence> {
    let Snapshot { history, step, focus, .. } = *snapshot;
    let notes = DumpNotes::new(snapshot, view);
    if focus != Focus::Done || notes.implied.is_none() {
        return None;
    }
    let lifetime = ExplainedPoint::at(history, step, view)?.lifetime;
    let held =
        history.log.points.hits(&history.instance.graph, lifetime).filter(|_| history.is_reported(lifetime, step));
    let point = most_telling(held, &history.instance, &view.listing)?;
    let chain = ExplainedPoint { lifetime, point }.chain(history, step)?;
    let words = ConflictWording { notes, lifetime, point, chain };
    let label = words.label(lifetime)?;
    match LabelKind::of(&label) {
        LabelKind::Borrow | LabelKind::BorrowOfTemporary => Some(words.dangling(&label)),
        _ => words.missing_bound(&label),
    }
}

struct ConflictWording<'a> {
    notes: DumpNotes<'a>,
    lifetime: u32,
    point: u32,
    chain: Chain,
}

impl ConflictWording<'_> {
    /// Returns a lifetime's label. Labels come from files and links, so control characters, which a page cannot show, are
    /// removed.
    fn label(&self, lifetime: u32) -> Option<String> {
        self.notes.label(lifetime).map(|label| label.replace(char::is_control, ""))
    }

    /// Writes a label so that pointing at it lights up its lifetime in the picture.
    fn named(&self, lifetime: u32, label: &str) -> Sentence {
        item(&self.notes.history.instance.lifetime(lifetime).token(), clipped(label, 30))
    }

    /// Tells whether the lifetime comes from the caller. Such a lifetime is live everywhere, whichever variable has it
    /// in its type.
    fn is_free(&self, lifetime: u32) -> bool {
        self.notes.history.instance.graph.universal.of(lifetime).len() > 0
    }

    /// Returns the line of the source that a constraint comes from.
    fn line_of(&self, constraint: u32) -> Option<usize> {
        self.notes.position(constraint)?.rsplit(':').nth(1)?.parse().ok()
    }

    fn dangling(&self, borrow: &str) -> Sentence {
        let origin = self.chain.origin;
        let user = self.label(origin).unwrap_or_default();
        let need = match self.label(origin).as_deref().map(LabelKind::of) {
            _ if self.is_free(origin) && self.is_returned() => sentence!("is still in use through the {RETURN_VALUE}"),
            _ if self.is_free(origin) => "must outlive the function".into(),
            Some(LabelKind::ReturnValue) => sentence!("is still in use through the {RETURN_VALUE}"),
            Some(LabelKind::Variable | LabelKind::Static) => {
                sentence!("is still in use through {}", self.named(origin, &user))
            }
            Some(LabelKind::Borrow | LabelKind::BorrowOfTemporary) | None => "is still in use".into(),
        };
        let end = self.end().map(|line| sentence!("at line {line}")).unwrap_or_else(|| "before that".into());
        if LabelKind::of(borrow) == LabelKind::Borrow {
            return sentence!(
                "The borrow {} {need}, but what it borrows ends {end}.",
                self.named(self.lifetime, borrow)
            );
        }
        let line = self.chain.constraints.last().and_then(|&constraint| self.line_of(constraint));
        let place = line.map(|line| sentence!(" at line {line}")).unwrap_or_default();
        sentence!("The temporary value that is borrowed{place} {need}, but it ends {end}.")
    }

    /// Tells whether the chain passes a statement that sets the return value.
    fn is_returned(&self) -> bool {
        let constraints = &self.notes.history.instance.graph.constraints;
        let sources = self.chain.constraints.iter().map(|&constraint| constraints[constraint as usize].from);
        sources
            .filter(|&lifetime| !self.is_free(lifetime))
            .any(|lifetime| self.label(lifetime).as_deref().map(LabelKind::of) == Some(LabelKind::ReturnValue))
    }

    fn end(&self) -> Option<usize> {
        let point = self.notes.history.instance.point(self.point);
        let statement = self.notes.view.listing.iter().find(|line| line.point.as_ref() == Some(point))?;
        statement.source_line.filter(|_| !statement.text.trim_start().starts_with("resume"))
    }

    fn missing_bound(&self, variable: &str) -> Option<Sentence> {
        let origin = Some(self.chain.origin).filter(|&origin| self.is_free(origin) && self.is_free(self.lifetime))?;
        let other = match self.label(origin)? {
            _ if self.is_returned() => sentence!("that of the {RETURN_VALUE}"),
            label if LabelKind::of(&label) == LabelKind::Static => self.named(origin, &label),
            label => sentence!("that of {}", self.named(origin, &label)),
        };
        // The constraints at the two ends of the chain only tie the parameters to the signature, so the line comes from
        // one in between.
        let constraints = &self.notes.history.instance.graph.constraints;
        let is_inner = |constraint: &&u32| {
            ![constraints[**constraint as usize].from, constraints[**constraint as usize].into]
                .into_iter()
                .any(|lifetime| self.is_free(lifetime))
        };
        let line = self.chain.constraints.iter().filter(is_inner).find_map(|&constraint| self.line_of(constraint));
        let cause = line.map(|line| sentence!(" because of line {line}")).unwrap_or_default();
        Some(sentence!(
            "The lifetime of {} must outlive {other}{cause}, but the signature does not say that it does.",
            self.named(self.lifetime, variable)
        ))
    }
}
