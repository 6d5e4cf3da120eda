use super::undo::{Typing, UndoHistory, UndoOrRedo};
use crate::store::{Conflict, Key, Store};
use std::sync::Arc;

/// A lesson or a sheet that a lecturer is writing, as the text that the store has for it. Each edit is stored at once.
#[derive(Clone)]
pub struct StoredDraft {
    pub key: Key,
    text: Arc<str>,
    /// A draft that has only been opened is not in the store until it is edited.
    is_stored: bool,
    undo: UndoHistory<Arc<str>>,
}

impl StoredDraft {
    pub(super) fn new(key: Key, text: Arc<str>, is_stored: bool) -> Self {
        Self { key, text, is_stored, undo: UndoHistory::default() }
    }

    pub fn text(&self) -> &Arc<str> {
        &self.text
    }

    pub fn offers(&self, direction: UndoOrRedo) -> bool {
        self.undo.offers(direction)
    }

    pub fn conflict(&self, store: &Store) -> Option<Conflict> {
        Conflict::find(store, self.key, &self.text)
    }

    pub(super) fn edit(&mut self, text: &str, typing: Option<Typing>, store: &mut Store) {
        if *text != *self.text {
            self.undo.record(typing, |_| self.text.clone());
            self.save(text.into(), store);
        }
    }

    pub(super) fn travel(&mut self, direction: UndoOrRedo, store: &mut Store) {
        if let Some(text) = self.undo.take(direction, |_| self.text.clone()) {
            self.save(Arc::clone(&text), store);
        }
    }

    fn save(&mut self, text: Arc<str>, store: &mut Store) {
        store.save(self.key, self.base(), &text);
        self.text = text;
        self.is_stored = true;
    }

    /// Gives the text by which the store knows this draft. Many drafts start from the same text, such as that of a
    /// built-in lesson, so that text must not stand for this one.
    fn base(&self) -> &str {
        if self.is_stored { &self.text } else { "" }
    }

    /// Takes over a newer text from the store, and tells whether there was one. Undo would overwrite it, and is cleared.
    pub(super) fn follow(&mut self, store: &Store) -> bool {
        let newer = store.get(self.key).and_then(|record| record.newer_than(self.base()));
        if let Some(newer) = newer {
            *self = Self::new(self.key, newer.into(), true);
        }
        newer.is_some()
    }
}
