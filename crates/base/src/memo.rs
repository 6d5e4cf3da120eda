use std::cell::RefCell;
use std::rc::Rc;

/// Remembers one result, for work that most steps would otherwise repeat.
pub struct Memo<K, V>(RefCell<Option<(K, Rc<V>)>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::new(None))
    }
}

impl<K: PartialEq + Clone, V> Memo<K, V> {
    pub fn get(&self, key: &K, make: impl FnOnce() -> V) -> Rc<V> {
        let kept = self.0.take().filter(|(known, _)| known == key);
        let (key, value) = kept.unwrap_or_else(|| (key.clone(), Rc::new(make())));
        self.0.replace(Some((key, value.clone())));
        value
    }
}
