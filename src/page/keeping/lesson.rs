//! The lecturer's lessons in the store.

use crate::page::workspace::{OwnLesson, Workspace};
use crate::store::record::Record;
use crate::store::{Conflict, Key, Store};
use faultline_base::words::clipped;
use std::sync::Arc;

/// Which stored lesson is the one in the workspace. A link holds only a lesson's text, so it is recognised by that.
#[derive(Clone, Default)]
pub struct KeptLesson {
    /// None for a lesson that has been opened, but not edited yet.
    key: Option<Key>,
    /// The workspace's lesson as it was last seen here: its `OwnLesson::number`, and its text.
    seen: Option<(u32, Arc<str>)>,
}

impl KeptLesson {
    pub fn save_edit(&mut self, lesson: &OwnLesson, store: &mut Store) {
        let Some(text) = &lesson.markdown else { return };
        match self.seen.replace((lesson.number, text.clone())) {
            Some((number, before)) if number == lesson.number && before == *text => {}
            Some((number, before)) if number == lesson.number => {
                let key = *self.key.get_or_insert_with(|| Key::Lesson(store.new_id()));
                // Many lessons start from the same text, such as a built-in one, so that text must not stand for this one.
                let base = if store.get(key).is_some() { &*before } else { "" };
                store.save(key, base, text);
            }
            _ => self.key = recognise(text, store),
        }
    }

    pub fn follow(&mut self, workspace: &mut Workspace, store: &Store) -> Option<Conflict> {
        let key = self.key?;
        if let Some(newer) = store.get(key)?.newer_than(workspace.lesson.markdown.as_ref()?) {
            self.show(workspace, newer);
        }
        Conflict::find(store, key, workspace.writing()?)
    }

    pub fn show(&mut self, workspace: &mut Workspace, text: &str) {
        let text: Arc<str> = text.into();
        self.seen = Some((workspace.lesson.number, text.clone()));
        workspace.replace_lesson_text(text);
    }
}

/// The stored lesson that has this text, or else the one that has been written on from it.
fn recognise(text: &str, store: &Store) -> Option<Key> {
    let same = lessons(store).find(|(_, record)| record.holds(text));
    let newer = || lessons(store).find(|(_, record)| !text.is_empty() && record.newer_than(text).is_some());
    same.or_else(newer).map(|(key, _)| key)
}

/// The one that was edited last comes first.
pub fn lessons(store: &Store) -> impl Iterator<Item = (Key, &Record)> {
    store.records().filter(|(key, _)| matches!(key, Key::Lesson(_)))
}

/// The text that a new lesson starts with. It is numbered if need be, so that it is not taken for a stored lesson.
pub fn new_lesson(store: &Store) -> String {
    let (mut text, mut number) = ("# My lesson\n".to_string(), 1);
    while recognise(&text, store).is_some() {
        number += 1;
        text = format!("# My lesson {number}\n");
    }
    text
}

/// The first heading, or else the first line.
pub fn title_of(markdown: &str) -> String {
    let heading = markdown.lines().find(|line| line.starts_with('#')).or(markdown.lines().next());
    let title = heading.unwrap_or_default().trim_start_matches('#').trim();
    if title.is_empty() { "Untitled".into() } else { clipped(title, 60) }
}
