//! A browser's storage, in memory.

use crate::store::Storage;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

#[derive(Clone, Default)]
pub struct MemoryStorage {
    pub texts: RefCell<BTreeMap<String, String>>,
    /// The name of each entry that was written or removed, in order. Other tabs hear of these.
    pub changes: RefCell<Vec<String>>,
    pub is_full: Cell<bool>,
}

impl Storage for MemoryStorage {
    fn names(&self) -> Option<Vec<String>> {
        Some(self.texts.borrow().keys().cloned().collect())
    }

    fn get(&self, name: &str) -> Option<String> {
        self.texts.borrow().get(name).cloned()
    }

    fn set(&self, name: &str, text: &str) -> bool {
        if !self.is_full.get() {
            self.texts.borrow_mut().insert(name.into(), text.into());
            self.changes.borrow_mut().push(name.into());
        }
        !self.is_full.get()
    }

    fn remove(&self, name: &str) {
        if self.texts.borrow_mut().remove(name).is_some() {
            self.changes.borrow_mut().push(name.into());
        }
    }
}
