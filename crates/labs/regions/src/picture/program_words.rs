//! A dump's violation in the words of the program. Where the dump does not make something sure, it is left unsaid.

use super::notes::Notes;
use crate::annotations::{RETURN_VALUE, TEMPORARY, most_telling};
use crate::reason::Reason;
use crate::snapshot::{Focus, Snapshot};
use crate::view::View;
use crate::why::Chain;
use faultline_base::words::{clipped, item};

/// At the last step of a run on a dump that reports nothing.
pub fn unchecked(snapshot: &Snapshot, view: &View) -> Option<String> {
    let is_clear =
        snapshot.focus == Focus::Done && view.implied.is_some() && snapshot.history.log.violations.is_empty();
    is_clear.then(|| {
        "rustc may still refuse it: moves, initialisation, mutability and types are not checked in a dump.".into()
    })
}

/// At the last step of a run on a dump, for a conflict that has no words of its own in the view.
pub fn borrow_error(snapshot: &Snapshot, view: &View) -> Option<String> {
    let Snapshot { history, step, focus, .. } = *snapshot;
    let notes = Notes::new(snapshot, view);
    let region = (focus == Focus::Done && notes.implied.is_some()).then(|| Reason::at(history, step, view))??.region;
    let held = history.log.points.hits(&history.instance.graph, region).filter(|_| history.is_reported(region, step));
    let point = most_telling(held, &history.instance, &view.listing)?;
    let chain = Reason { region, point }.chain(history, step)?;
    let words = Words { notes, region, point, chain };
    match words.label(region)? {
        borrow if borrow.starts_with('&') => Some(words.dangling(&borrow)),
        variable => words.missing_bound(&variable),
    }
}

struct Words<'a> {
    notes: Notes<'a>,
    region: u32,
    point: u32,
    chain: Chain,
}

impl Words<'_> {
    /// Labels come from files and links, and must not hold the marks of emphasis.
    fn label(&self, region: u32) -> Option<String> {
        self.notes.label(region).map(|label| label.replace(char::is_control, ""))
    }

    /// A label, which lights up its region in the picture.
    fn named(&self, region: u32, label: &str) -> String {
        item(&self.notes.history.instance.region(region).token(), clipped(label, 30))
    }

    /// Whether the region comes from the caller. Such a one is live everywhere, whoever has it in their type.
    fn is_free(&self, region: u32) -> bool {
        self.notes.history.instance.graph.universal.of(region).len() > 0
    }

    /// The line of the link at which the chain reaches the region: that of the borrow, or of the use.
    fn line_of(&self, link: u32) -> Option<usize> {
        self.notes.position(link)?.rsplit(':').nth(1)?.parse().ok()
    }

    fn dangling(&self, borrow: &str) -> String {
        let origin = self.chain.origin;
        let need = match self.label(origin).filter(|user| !user.starts_with('&')) {
            _ if self.is_free(origin) && self.is_returned() => format!("is still in use through the {RETURN_VALUE}"),
            _ if self.is_free(origin) => "must outlive the function".into(),
            Some(user) if user == RETURN_VALUE => format!("is still in use through the {RETURN_VALUE}"),
            Some(user) => format!("is still in use through {}", self.named(origin, &user)),
            None => "is still in use".into(),
        };
        let end = self.end().map(|line| format!("at line {line}")).unwrap_or_else(|| "before that".into());
        if borrow != TEMPORARY {
            return format!("The borrow {} {need}, but what it borrows ends {end}.", self.named(self.region, borrow));
        }
        let line = self.chain.links.last().and_then(|&link| self.line_of(link));
        let place = line.map(|line| format!(" at line {line}")).unwrap_or_default();
        format!("The temporary value that is borrowed{place} {need}, but it ends {end}.")
    }

    /// Whether the chain passes a statement that sets the return value.
    fn is_returned(&self) -> bool {
        let links = &self.notes.history.instance.graph.links;
        let sources = self.chain.links.iter().map(|&link| links[link as usize].from);
        sources
            .filter(|&region| !self.is_free(region))
            .any(|region| self.label(region).is_some_and(|label| label == RETURN_VALUE))
    }

    fn end(&self) -> Option<usize> {
        let point = self.notes.history.instance.point(self.point);
        let statement = self.notes.view.listing.iter().find(|line| line.point.as_ref() == Some(point))?;
        statement.source_line.filter(|_| !statement.text.trim_start().starts_with("resume"))
    }

    fn missing_bound(&self, variable: &str) -> Option<String> {
        let origin = Some(self.chain.origin).filter(|&origin| self.is_free(origin) && self.is_free(self.region))?;
        let other = match self.label(origin)? {
            _ if self.is_returned() => format!("that of the {RETURN_VALUE}"),
            label if label == "'static" => self.named(origin, &label),
            label => format!("that of {}", self.named(origin, &label)),
        };
        // The links at the two ends only tie the parameters to the signature.
        let links = &self.notes.history.instance.graph.links;
        let is_inner = |link: &&u32| {
            ![links[**link as usize].from, links[**link as usize].into].into_iter().any(|region| self.is_free(region))
        };
        let line = self.chain.links.iter().filter(is_inner).find_map(|&link| self.line_of(link));
        let cause = line.map(|line| format!(" because of line {line}")).unwrap_or_default();
        Some(format!(
            "The lifetime of {} must outlive {other}{cause}, but the signature does not say that it does.",
            self.named(self.region, variable)
        ))
    }
}
