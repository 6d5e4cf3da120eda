//! The one history of all labs. In each lab, Undo offers what was last done there.

use super::stored_work::StoredWork;
use super::work::Work;
use crate::page::action::{ActivityChange, Change};
use faultline_scene::LabId;
use faultline_scene::Scene;
use std::ops::RangeInclusive;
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
    pub work: StoredWork,
    /// Whether the change opened a file or chose another part of it. If not, the open file is left as it is.
    pub changed_file: bool,
    /// The number and the text of the lecturer's lesson, but only if the change replaced that text.
    pub lesson_text: Option<(u32, Arc<str>)>,
    /// Only if the change began or ended the writing of that lesson.
    pub was_writing: Option<bool>,
}

impl UndoEntry {
    fn is_of_homework(&self) -> bool {
        self.work.scene().homework().is_some()
    }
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
    burst: Option<Burst>,
}

#[derive(Clone)]
struct Burst {
    change: Rc<Change>,
    /// In a text: where the typing has got to.
    caret: Option<usize>,
}

impl UndoHistory {
    pub fn offers(&self, direction: UndoOrRedo, lab: LabId) -> bool {
        let entries = match direction {
            UndoOrRedo::Undo => &self.undo,
            UndoOrRedo::Redo => &self.redo,
        };
        entries.iter().any(|entry| entry.offered_in == lab)
    }

    pub fn undoes_homework(&self, lab: LabId) -> bool {
        self.undo.iter().rfind(|entry| entry.offered_in == lab).is_some_and(|entry| entry.is_of_homework())
    }

    pub fn forget_homework(&mut self) {
        self.undo.retain(|entry| !entry.is_of_homework());
        self.redo.retain(|entry| !entry.is_of_homework());
    }

    pub fn forget_lesson_texts(&mut self) {
        self.undo.retain(|entry| entry.lesson_text.is_none());
        self.redo.retain(|entry| entry.lesson_text.is_none());
        self.end_burst();
    }

    /// Puts work into the form that entries have.
    pub fn store(&self, work: Work) -> StoredWork {
        let lab = work.scene.lab;
        let latest =
            |entries: &'_ [Rc<UndoEntry>]| entries.iter().rfind(|entry| entry.work.scene().lab == lab).cloned();
        StoredWork::new(work, latest(&self.undo).or_else(|| latest(&self.redo)).as_ref().map(|entry| &entry.work))
    }

    /// The scene that Undo would bring back in a lab.
    pub fn latest_scene(&self, lab: LabId) -> Option<Scene> {
        self.undo.iter().rfind(|entry| entry.work.scene().lab == lab).map(|entry| entry.work.restored().scene)
    }

    /// `old_text` is what a change to a text replaces.
    pub fn record(&mut self, change: &Change, old_text: &str, before: UndoEntry) {
        let (lab, keystroke) = (before.offered_in, Keystroke::of(change, old_text));
        let is_continued = self.burst.as_ref().is_some_and(|burst| burst.is_continued_by(change, keystroke.as_ref()));
        self.redo.retain(|entry| entry.offered_in != lab && entry.leads_to != lab);
        if matches!(change, Change::Activity(ActivityChange::Answer { .. } | ActivityChange::Finish(_))) {
            // An answer cannot be taken back, so only what was done before the activity can be undone.
            self.undo.retain(|entry| entry.offered_in != lab || *entry.work.scene() == entry.work.scene().standalone());
        } else if !is_continued && !before.work.scene().awaits_input() {
            self.undo.push(Rc::new(before));
            if let Some((oldest, _)) =
                self.undo.iter().enumerate().filter(|(_, entry)| entry.offered_in == lab).rev().nth(DEPTH)
            {
                self.undo.remove(oldest);
            }
        }
        self.burst = Some(Burst { change: Rc::new(change.clone()), caret: keystroke.map(|keystroke| keystroke.caret) });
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

impl Burst {
    /// Whether the two are undone together: typing in one field, typing on at one place of a text, or one drag.
    fn is_continued_by(&self, change: &Change, keystroke: Option<&Keystroke>) -> bool {
        match (&*self.change, change) {
            (Change::Cell(old, _), Change::Cell(new, _)) => old == new,
            (Change::Condition(old, _), Change::Condition(new, _)) => old == new,
            (Change::Drag(old, _), Change::Drag(new, _)) => old == new,
            (Change::Text(_), Change::Text(_))
            | (Change::Python(_), Change::Python(_))
            | (Change::LessonText(_), Change::LessonText(_)) => keystroke
                .zip(self.caret)
                .is_some_and(|(keystroke, caret)| keystroke.removed.contains(&caret) && keystroke.is_one_key),
            _ => false,
        }
    }
}

/// The stretch in which two texts differ, in bytes.
struct Keystroke {
    /// In the old text, with both its ends.
    removed: RangeInclusive<usize>,
    /// In the new text: the end of what was put in.
    caret: usize,
    /// Whether one character was typed or deleted, and that was no line's end.
    is_one_key: bool,
}

impl Keystroke {
    fn of(change: &Change, old: &str) -> Option<Self> {
        let (Change::Text(new) | Change::Python(new) | Change::LessonText(new)) = change else { return None };
        let same = |pairs: &mut dyn Iterator<Item = (char, char)>| {
            pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum::<usize>()
        };
        let start = same(&mut old.chars().zip(new.chars()));
        let end = same(&mut old[start..].chars().rev().zip(new[start..].chars().rev()));
        let (removed, added) = (&old[start..old.len() - end], &new[start..new.len() - end]);
        let mut changed = removed.chars().chain(added.chars());
        let is_one_key = changed.next().is_some_and(|c| c != '\n') && changed.next().is_none();
        Some(Self { removed: start..=start + removed.len(), caret: start + added.len(), is_one_key })
    }
}
