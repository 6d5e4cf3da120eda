//! The lecturer's lessons in the store.

use super::stored_draft::StoredDraft;
use crate::store::record::Record;
use crate::store::{Key, Store};
use faultline_base::words::clipped;
use std::sync::Arc;

/// Starts writing on a lesson. A link holds only a lesson's text, so a stored lesson is recognised by that.
pub(super) fn draft_of(markdown: Arc<str>, store: &mut Store) -> StoredDraft {
    match recognise(&markdown, store) {
        Some(key) => StoredDraft::new(key, markdown, true),
        None => StoredDraft::new(Key::Lesson(store.new_id()), markdown, false),
    }
}

/// Finds the stored lesson that has this text, or else the one that was made by editing this text.
fn recognise(text: &str, store: &Store) -> Option<Key> {
    let same = lessons(store).find(|(_, record)| record.holds(text));
    let newer = || lessons(store).find(|(_, record)| !text.is_empty() && record.newer_than(text).is_some());
    same.or_else(newer).map(|(key, _)| key)
}

/// Lists the stored lessons. The one that was edited last comes first.
pub fn lessons(store: &Store) -> impl Iterator<Item = (Key, &Record)> {
    store.records().filter(|(key, _)| matches!(key, Key::Lesson(_)))
}

/// Gives the text that a new lesson starts with. It is numbered if need be, so that it is not taken for a stored lesson.
pub fn new_lesson(store: &Store) -> String {
    let mut text = "# My lesson\n".to_string();
    let mut number = 1;
    while recognise(&text, store).is_some() {
        number += 1;
        text = format!("# My lesson {number}\n");
    }
    text
}

/// Gives a lesson's first heading, or else its first line.
pub fn title_of(markdown: &str) -> String {
    let heading = markdown.lines().find(|line| line.starts_with('#')).or(markdown.lines().next());
    let title = heading.unwrap_or_default().trim_start_matches('#').trim();
    if title.is_empty() { "Untitled".into() } else { clipped(title, 60) }
}
