//! The entries of the browser's history that this page has shown. Each keeps its document as it was left.

use super::document::Document;
use super::stored_draft::StoredDraft;
use std::rc::Rc;

/// Browsers keep no more entries than this.
const MOST_REMEMBERED: usize = 100;

/// The number of an entry. The page counts on from a number that no earlier page in the same tab has used.
pub type VisitId = u64;

/// What was on screen when the user left an entry.
#[derive(Clone)]
pub struct LeftVisit {
    pub document: Document,
    pub lesson: Option<StoredDraft>,
}

#[derive(Clone, Default)]
pub struct BrowserHistory {
    pub current: VisitId,
    unused: VisitId,
    /// The entry that was left last comes last.
    pub left: Vec<(VisitId, Rc<LeftVisit>)>,
}

impl BrowserHistory {
    pub fn counting_from(unused: VisitId) -> Self {
        Self { unused, ..Self::default() }
    }

    /// Goes to an earlier entry or, without one, to a new entry. Gives what was left there, if this page remembers it.
    pub fn go(&mut self, to: Option<VisitId>, leaving: Option<LeftVisit>) -> Option<Rc<LeftVisit>> {
        self.left.retain(|(id, _)| *id != self.current);
        if let Some(leaving) = leaving {
            self.left.push((self.current, Rc::new(leaving)));
        }
        if self.left.len() > MOST_REMEMBERED {
            self.left.remove(0);
        }
        self.unused += 1;
        self.current = to.unwrap_or(self.unused);
        self.left.iter().find(|(id, _)| *id == self.current).map(|(_, left)| left.clone())
    }
}
