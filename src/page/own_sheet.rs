//! The reducer of the sheet that a lecturer is writing, which is one of those in the store.

use super::action::{SheetAction, SheetField};
use crate::store::{Conflict, Key, Store};
use faultline_base::value::to_json;
use faultline_core::draft::typed::from_value;
use faultline_core::text::json;
use faultline_scene::Scene;
use faultline_service::classroom::sheet::links::for_a_class;
use faultline_service::classroom::sheet::{MOST_QUESTIONS, MOST_VERSIONS, Question, Sheet};
use faultline_service::classroom::sheet::{own_python, sheet_file};
use faultline_service::worker::Request;
use std::rc::Rc;

#[derive(Clone, Default)]
pub struct OwnSheet {
    pub sheet: Rc<Sheet>,
    /// As it was just before a question was removed.
    pub earlier: Option<Rc<Sheet>>,
    /// None until this tab has a sheet. It then takes the one that was edited last, in whichever tab.
    pub key: Option<Key>,
    /// The sheet's text in the store. It is empty for a sheet that has only been opened.
    stored: Rc<str>,
}

pub fn read_sheet(stored: &str) -> Option<Sheet> {
    from_value(&json::parse(stored).ok()?).ok()
}

/// The sheets in the store. The one that was edited last comes first.
pub fn stored_sheets(store: &Store) -> impl Iterator<Item = (Key, Sheet)> {
    let sheets = store.records().filter(|(key, _)| matches!(key, Key::Sheet(_)));
    sheets.filter_map(|(key, record)| Some((key, read_sheet(record.first())?)))
}

impl OwnSheet {
    /// The stored sheet with this key, or else the one that was edited last.
    pub fn stored(key: Option<Key>, store: &Store) -> Self {
        let mut own = Self::default();
        let key = key.filter(|key| store.get(*key).is_some()).or_else(|| Some(stored_sheets(store).next()?.0));
        if let Some((key, record)) = key.and_then(|key| Some((key, store.get(key)?))) {
            own.show(key, record.first());
        }
        own
    }

    pub fn show(&mut self, key: Key, stored: &str) {
        if let Some(sheet) = read_sheet(stored) {
            *self = Self { sheet: Rc::new(sheet), earlier: None, key: Some(key), stored: stored.into() };
        }
    }

    /// Takes over what another tab has added to the sheet.
    pub fn follow(&mut self, store: &Store) {
        let Some(key) = self.key else {
            *self = Self::stored(None, store);
            return;
        };
        if let Some(newer) = store.get(key).and_then(|record| record.newer_than(&self.stored)) {
            self.show(key, newer);
        }
    }

    pub fn conflict(&self, store: &Store) -> Option<Conflict> {
        Conflict::find(store, self.key?, &self.stored)
    }

    pub fn is_full(&self) -> bool {
        self.sheet.questions.len() >= MOST_QUESTIONS
    }

    /// What students are given.
    pub fn markdown(&self) -> String {
        sheet_file::write(&self.sheet.tidied())
    }

    pub fn for_a_class(&self) -> Scene {
        for_a_class(&self.markdown())
    }

    /// Typing a title or a text leaves it the same, so that the worker is not asked again.
    pub fn vetting(&self) -> Request {
        Request::Vet(self.sheet.questions.iter().map(Question::without_words).collect())
    }

    pub fn reduce(&mut self, action: SheetAction, store: &mut Store) {
        match action {
            SheetAction::Open(sheet) => self.open(sheet, store),
            SheetAction::Switch(key) => *self = Self::stored(Some(key), store),
            SheetAction::Delete => {
                self.key.into_iter().for_each(|key| store.remove(key));
                *self = Self::stored(None, store);
            }
            edit => self.edit(edit, store),
        }
    }

    /// The sheet that a class was given leads back to the lecturer's draft of it, if that has not changed since.
    fn open(&mut self, sheet: Rc<Sheet>, store: &mut Store) {
        let markdown = sheet_file::write(&sheet);
        let draft = stored_sheets(store).find(|(_, draft)| sheet_file::write(&draft.tidied()) == markdown);
        *self = match draft {
            Some((key, _)) => Self::stored(Some(key), store),
            None => Self { sheet, key: Some(Key::Sheet(store.new_id())), ..Self::default() },
        };
    }

    fn edit(&mut self, action: SheetAction, store: &mut Store) {
        let (before, earlier) = (self.sheet.clone(), self.earlier.take());
        if matches!(action, SheetAction::Remove(..)) {
            self.earlier = Some(before.clone());
        }
        match action {
            SheetAction::Restore => self.sheet = earlier.unwrap_or(before.clone()),
            other => _ = change(Rc::make_mut(&mut self.sheet), other),
        }
        if self.sheet != before {
            let key = *self.key.get_or_insert_with(|| Key::Sheet(store.new_id()));
            let text = to_json(&*self.sheet);
            store.save(key, &self.stored, &text);
            self.stored = text.into();
        }
    }
}

/// None if the action is about something that is no longer there.
fn change(sheet: &mut Sheet, action: SheetAction) -> Option<()> {
    let questions = &mut sheet.questions;
    match action {
        SheetAction::Type(field, text) => *text_of(sheet, field)? = text,
        SheetAction::Choose(index, task) => {
            let question = questions.get_mut(index)?;
            question.task = task;
            if !own_python::is_used_by(task) {
                own_python::withhold(question);
            }
        }
        SheetAction::GivePython(index, true) => own_python::give_out(questions.get_mut(index)?),
        SheetAction::GivePython(index, false) => own_python::withhold(questions.get_mut(index)?),
        SheetAction::ToggleVarying(index) => questions.get_mut(index)?.varies ^= true,
        SheetAction::ToggleKeeping(index, version, line) => {
            let keep = &mut questions.get_mut(index)?.versions.get_mut(version)?.keep;
            match keep.iter().position(|kept| *kept == line) {
                Some(place) => _ = keep.remove(place),
                None => keep.insert(keep.iter().take_while(|kept| **kept < line).count(), line),
            }
        }
        SheetAction::Add(new, None) if questions.len() < MOST_QUESTIONS => questions.push(*new),
        SheetAction::Add(new, Some(index)) => {
            let versions = &mut questions.get_mut(index)?.versions;
            versions.extend(new.versions);
            versions.truncate(MOST_VERSIONS);
        }
        SheetAction::MoveUp(index) if (1..questions.len()).contains(&index) => questions.swap(index - 1, index),
        SheetAction::Remove(index, version) => match &mut questions.get_mut(index)?.versions {
            versions if versions.len() == 1 => _ = questions.remove(index),
            versions if version < versions.len() => _ = versions.remove(version),
            _ => {}
        },
        _ => {}
    }
    Some(())
}

fn text_of(sheet: &mut Sheet, field: SheetField) -> Option<&mut String> {
    Some(match field {
        SheetField::Title => &mut sheet.title,
        SheetField::Intro => &mut sheet.intro,
        SheetField::QuestionTitle(index) => &mut sheet.questions.get_mut(index)?.title,
        SheetField::Text(index) => &mut sheet.questions.get_mut(index)?.text,
        SheetField::Points(index) => &mut sheet.questions.get_mut(index)?.points,
        SheetField::Limit(index, limit) => &mut sheet.questions.get_mut(index)?.limits.get_mut(limit)?.1,
    })
}
