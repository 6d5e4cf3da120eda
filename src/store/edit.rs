//! An edit that has yet to reach the browser's storage.

use super::key::Key;
use super::record::Record;
use faultline_base::{Value, list};

#[derive(Clone, Debug, PartialEq)]
pub enum StoreEdit {
    Save(TextEdit),
    Remove(Key),
}

/// The arguments of `Record::save`, for the record with this key.
#[derive(Clone, Debug, PartialEq)]
pub struct TextEdit {
    pub key: Key,
    pub base: String,
    pub text: String,
    pub dropped: Vec<String>,
}

impl TextEdit {
    pub fn applied_to(&self, record: Option<Record>, now: f64) -> Record {
        let mut record = record.unwrap_or_default();
        record.save(&self.base, &self.text, &self.dropped);
        record.saved_at = now;
        record
    }

    /// Writes the edit as the tab's storage has it. Copies that were to be dropped are left out, and so are offered again.
    pub fn write(&self) -> Value {
        list![self.key.spelling(), self.base.as_str(), self.text.as_str()]
    }

    pub fn read(stored: &Value) -> Option<Self> {
        let text = |index| stored.at(index).text().map(String::from);
        Some(Self { key: Key::read(&text(0)?)?, base: text(1)?, text: text(2)?, dropped: Vec::new() })
    }
}
