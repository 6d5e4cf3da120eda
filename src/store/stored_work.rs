//! `Store`: what one tab knows of the stored work, and the edits that it has yet to write.

use super::edit::{StoreEdit, TextEdit};
use super::key::Key;
use super::record::Record;
use super::storage::Places;
use super::version_1::{Inherited, inherited_from};
use faultline_base::Value;
use faultline_base::value::to_json;
use faultline_core::text::json;
use std::rc::Rc;

/// The name in the tab's own storage of the edits that the lasting storage has refused.
const REFUSED: &str = "refused edits";

/// Reducers call `save` and `remove`, which take effect here at once. Each also queues a `StoreEdit`, which
/// reaches the storage as an effect, by `write`.
#[derive(Clone, Default)]
pub struct Store {
    /// The record that was saved last comes first.
    records: Vec<(Key, Rc<Record>)>,
    inherited: Rc<Vec<Inherited>>,
    new_edits: Vec<StoreEdit>,
    /// The edits that the storage has refused. They are tried again with each new one.
    refused: Vec<TextEdit>,
    is_blocked: bool,
    unused_id: u64,
}

impl Store {
    /// `first_id` is random, so that two tabs do not give the same id to a new sheet or lesson.
    pub fn open(places: &Places, first_id: u64) -> Self {
        let refused = places.tab.get(&places.name_of(REFUSED)).and_then(|stored| json::parse(&stored).ok());
        let refused = refused.unwrap_or_default().items().iter().filter_map(TextEdit::read).collect();
        let mut store = Self { refused, unused_id: first_id, ..Self::default() };
        store.read(places);
        store
    }

    pub fn get(&self, key: Key) -> Option<&Record> {
        self.records().find(|(own, _)| *own == key).map(|(_, record)| record)
    }

    /// Lists the records. The one that was saved last comes first.
    pub fn records(&self) -> impl Iterator<Item = (Key, &Record)> {
        self.records.iter().map(|(key, record)| (*key, &**record))
    }

    /// Lists the work that is only in this tab, because the storage is full or blocked.
    pub fn unsaved(&self) -> impl Iterator<Item = Key> {
        self.refused.iter().map(|edit| edit.key)
    }

    /// Tells whether work can be expected to outlast the tab.
    pub fn is_working(&self) -> bool {
        !self.is_blocked && self.unsaved().next().is_none()
    }

    pub fn new_id(&mut self) -> u64 {
        self.unused_id += 1;
        self.unused_id
    }

    /// Stores an edit. `base` is the text that the user saw before it.
    pub fn save(&mut self, key: Key, base: &str, text: &str) {
        self.add(TextEdit { key, base: base.into(), text: text.into(), dropped: Vec::new() });
    }

    /// Stores a text beside any others, unless it is stored already.
    pub fn keep(&mut self, key: Key, text: &str) {
        if !self.get(key).is_some_and(|record| record.holds(text)) {
            self.save(key, text, text);
        }
    }

    /// Gives up the other copies that this tab knows of, in favour of this text.
    pub fn choose(&mut self, key: Key, text: &str) {
        let dropped = self.get(key).into_iter().flat_map(Record::texts).map(String::from).collect();
        self.add(TextEdit { key, base: text.into(), text: text.into(), dropped });
    }

    pub fn remove(&mut self, key: Key) {
        self.put(key, None);
        self.new_edits.push(StoreEdit::Remove(key));
    }

    fn add(&mut self, edit: TextEdit) {
        self.show(&edit);
        self.new_edits.push(StoreEdit::Save(edit));
    }

    /// Hands over the edits that have been made since the last call.
    pub fn take_edits(&mut self) -> Vec<StoreEdit> {
        std::mem::take(&mut self.new_edits)
    }

    /// Applies an edit to this tab's own records, as the latest of all.
    fn show(&mut self, edit: &TextEdit) {
        let latest = self.records.first().map_or(0.0, |(_, record)| record.saved_at);
        self.put(edit.key, Some(edit.applied_to(self.get(edit.key).cloned(), latest)));
    }

    fn put(&mut self, key: Key, record: Option<Record>) {
        self.records.retain(|(own, _)| *own != key);
        if let Some(record) = record {
            let place = self.records.iter().take_while(|(_, other)| other.saved_at > record.saved_at).count();
            self.records.insert(place, (key, Rc::new(record)));
        }
    }

    /// Reads the record as the storage has it at this moment.
    fn stored(&self, key: Key, places: &Places) -> Option<Record> {
        match places.lasting.get(&places.name_of(&key.spelling())) {
            Some(stored) => Record::read(&stored).filter(|record| record.texts().next().is_some()),
            None => self.inherited.iter().find(|old| old.key == key).map(|old| old.record.clone()),
        }
    }

    /// Catches up with everything that other tabs have stored.
    pub fn read(&mut self, places: &Places) {
        let names = places.lasting.names();
        self.is_blocked = names.is_none();
        self.inherited = Rc::new([inherited_from(places.tab), inherited_from(places.lasting)].concat());
        self.records.clear();
        let mut keys: Vec<Key> = self.inherited.iter().map(|old| old.key).collect();
        keys.extend(names.iter().flatten().filter_map(|name| Self::key_named(name, places)));
        keys.extend(self.unsaved());
        for key in keys {
            self.read_one(key, places);
        }
    }

    /// Gives the key that a name in the storage stands for, if it is one of this site's.
    pub fn key_named(name: &str, places: &Places) -> Option<Key> {
        Key::read(name.strip_prefix(&places.name_of(""))?)
    }

    pub fn read_one(&mut self, key: Key, places: &Places) {
        self.put(key, self.stored(key, places));
        for edit in self.refused.clone().iter().filter(|edit| edit.key == key) {
            self.show(edit);
        }
    }

    fn remove_from_storage(&mut self, key: Key, places: &Places) {
        let name = places.name_of(&key.spelling());
        places.lasting.remove(&name);
        for old in self.inherited.iter().filter(|old| old.key == key) {
            if matches!(key, Key::Sheet(_)) {
                // That sheet may belong to another course on this host, so it stays, and an empty record hides it here.
                places.lasting.set(&name, &Record::default().write());
            } else {
                places.lasting.remove(&old.name);
                places.tab.remove(&old.name);
            }
        }
        Rc::make_mut(&mut self.inherited).retain(|old| old.key != key);
    }

    /// Writes an edit to the storage, after trying those again that it has refused.
    ///
    /// Each edit is applied to the record as it is stored now, which may be newer than the one that this tab knows.
    pub fn write(&mut self, edit: StoreEdit, places: &Places) {
        let mut waiting = std::mem::take(&mut self.refused);
        match edit {
            StoreEdit::Remove(key) => {
                waiting.retain(|edit| edit.key != key);
                self.put(key, None);
                self.remove_from_storage(key, places);
            }
            // While the storage refuses them, a series of edits to one text is kept as a single edit.
            StoreEdit::Save(edit) => {
                match waiting.iter_mut().find(|last| last.key == edit.key && last.text == edit.base) {
                    Some(last) => {
                        last.text = edit.text;
                        last.dropped.extend(edit.dropped);
                    }
                    None => waiting.push(edit),
                }
            }
        }
        for edit in waiting {
            let record = edit.applied_to(self.stored(edit.key, places), places.now);
            if places.lasting.set(&places.name_of(&edit.key.spelling()), &record.write()) {
                self.put(edit.key, Some(record));
            } else {
                self.refused.push(edit);
            }
        }
        let name = places.name_of(REFUSED);
        if self.refused.is_empty() {
            places.tab.remove(&name);
        } else {
            places.tab.set(&name, &to_json(&self.refused.iter().map(TextEdit::write).collect::<Value>()));
        }
    }
}
