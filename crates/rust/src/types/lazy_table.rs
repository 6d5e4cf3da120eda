//! A table whose entries stay encoded until they are first used.
//!
//! A program uses few of the library's thousands of functions and impls. Decoding them all would take most of the time
//! of the first check.

use index_vec::{Idx, IndexVec};
use serde::de::DeserializeOwned;
use serde::ser::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::cell::OnceCell;
use std::ops::Index;
use std::rc::Rc;

struct Entry<T> {
    encoded: &'static [u8],
    decoded: OnceCell<Rc<T>>,
}

/// The copies of a table share their entries, so each entry is decoded only once.
pub struct LazyTable<I: Idx, T>(IndexVec<I, Rc<Entry<T>>>);

impl<I: Idx, T> Clone for LazyTable<I, T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<I: Idx, T> Default for LazyTable<I, T> {
    fn default() -> Self {
        Self(IndexVec::new())
    }
}

fn decoded<T>(value: Rc<T>) -> Rc<Entry<T>> {
    Rc::new(Entry { encoded: &[], decoded: value.into() })
}

impl<I: Idx, T> LazyTable<I, T> {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn push(&mut self, value: Rc<T>) -> I {
        self.0.push(decoded(value))
    }

    pub fn set(&mut self, id: I, value: Rc<T>) {
        self.0[id] = decoded(value);
    }
}

impl<I: Idx, T: DeserializeOwned> Index<I> for LazyTable<I, T> {
    type Output = Rc<T>;

    fn index(&self, id: I) -> &Rc<T> {
        let Entry { encoded, decoded } = &*self.0[id];
        decoded.get_or_init(|| postcard::from_bytes(encoded).expect("the build script encodes this same type"))
    }
}

impl<I: Idx, T: Serialize + DeserializeOwned> Serialize for LazyTable<I, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let entries: Result<Vec<Vec<u8>>, _> = self.0.indices().map(|id| postcard::to_allocvec(&self[id])).collect();
        entries.map_err(S::Error::custom)?.serialize(serializer)
    }
}

impl<'de: 'static, I: Idx, T> Deserialize<'de> for LazyTable<I, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let entries = Vec::<&'static [u8]>::deserialize(deserializer)?;
        Ok(Self(entries.into_iter().map(|encoded| Rc::new(Entry { encoded, decoded: OnceCell::new() })).collect()))
    }
}
