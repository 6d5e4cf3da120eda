//! The one history of all labs. In each lab, Undo offers what was last done there.

use super::work::Work;
use crate::labs::LabId;
use crate::page::action::{ActivityChange, Change};
use std::rc::Rc;
use std::sync::Arc;

/// Entries for each lab.
const DEPTH: usize = 200;

/// How things were before a change, or after one that was undone.
#[derive(Clone)]
pub struct UndoEntry {
    pub offered_in: LabId,
    /// The lab to show afterwards. It is another only if the change was a file for another lab.
    pub leads_to: LabId,
    pub work: Work,
    /// Whether the change opened a file or chose another part of it. If not, the open file is left as it is.
    pub changed_file: bool,
    /// Only if the change replaced the text of the lecturer's lesson.
    pub lesson_text: Option<Arc<str>>,
    /// Only if the change began or ended the writing of that lesson.
    pub was_writing: Option<bool>,
}

#[derive(Clone, Copy)]
pub enum UndoOrRedo {
    Undo,
    Redo,
}

#[derive(Clone, Default)]
pub struct UndoHistory {
    undo: Vec<Rc<UndoEntry>>,
    redo: Vec<Rc<UndoEntry>>,
    /// The latest change, while the next may still be undone together with it.
    burst: Option<Rc<Change>>,
}

impl UndoHistory {
    pub fn offers(&self, direction: UndoOrRedo, lab: LabId) -> bool {
        let entries = match direction {
            UndoOrRedo::Undo => &self.undo,
            UndoOrRedo::Redo => &self.redo,
        };
        entries.iter().any(|entry| entry.offered_in == lab)
    }

    pub fn record(&mut self, change: &Change, before: UndoEntry) {
        let lab = before.offered_in;
        self.redo.retain(|entry| entry.offered_in != lab && entry.leads_to != lab);
        if matches!(change, Change::Activity(ActivityChange::Answer { .. } | ActivityChange::HandIn)) {
            // An answer cannot be taken back, so only what was done before the activity can be undone.
            self.undo.retain(|entry| entry.offered_in != lab || entry.work.scene == entry.work.scene.standalone());
        } else if !self.burst.as_deref().is_some_and(|earlier| continues(change, earlier))
            && !before.work.scene.awaits_input()
        {
            self.undo.push(Rc::new(before));
            if let Some((oldest, _)) =
                self.undo.iter().enumerate().filter(|(_, entry)| entry.offered_in == lab).rev().nth(DEPTH)
            {
                self.undo.remove(oldest);
            }
        }
        self.burst = Some(Rc::new(change.clone()));
    }

    /// The next change gets an entry of its own.
    pub fn end_burst(&mut self) {
        self.burst = None;
    }

    pub fn take(&mut self, direction: UndoOrRedo, lab: LabId) -> Option<UndoEntry> {
        self.end_burst();
        let entries = match direction {
            UndoOrRedo::Undo => &mut self.undo,
            UndoOrRedo::Redo => &mut self.redo,
        };
        let latest = entries.iter().rposition(|entry| entry.offered_in == lab)?;
        Some(Rc::unwrap_or_clone(entries.remove(latest)))
    }

    pub fn offer_way_back(&mut self, taken: UndoOrRedo, entry: UndoEntry) {
        match taken {
            UndoOrRedo::Undo => self.redo.push(Rc::new(entry)),
            UndoOrRedo::Redo => self.undo.push(Rc::new(entry)),
        }
    }
}

/// Whether the two are undone together: typing within one line, or one drag.
fn continues(change: &Change, earlier: &Change) -> bool {
    match (earlier, change) {
        (Change::Cell(old, _), Change::Cell(new, _)) => old == new,
        (Change::Condition(old, _), Change::Condition(new, _)) => old == new,
        (Change::Drag(old, _), Change::Drag(new, _)) => old == new,
        (Change::Activity(ActivityChange::StudentName(_)), Change::Activity(ActivityChange::StudentName(_))) => true,
        (Change::Text(old), Change::Text(new)) | (Change::LessonText(old), Change::LessonText(new)) => {
            old.lines().count() == new.lines().count()
        }
        _ => false,
    }
}
