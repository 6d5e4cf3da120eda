use super::key::Key;
use super::stored_work::Store;

/// The text on screen, of a piece of work that has a different copy in the store.
#[derive(Clone, Debug, PartialEq)]
pub struct Conflict {
    pub key: Key,
    pub shown: String,
}

impl Conflict {
    pub fn find(store: &Store, key: Key, shown: &str) -> Option<Self> {
        store.get(key)?.other_than(shown).map(|_| Self { key, shown: shown.into() })
    }
}
