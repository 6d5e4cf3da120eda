//! The reducer of the sheet that a lecturer is writing, which is one of those in the store.

use super::stored_draft::StoredDraft;
use super::undo::{Typing, UndoOrRedo};
use crate::page::action::{SheetAction, SheetField};
use crate::store::record::fingerprint;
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
pub struct SheetDraft {
    pub sheet: Rc<Sheet>,
    /// The sheet as JSON. Until this tab has a sheet, it takes the one that was edited last in any tab.
    draft: Option<StoredDraft>,
    /// The sheets in the store, for the menu. The one that was edited last comes first.
    pub listed: Vec<ListedSheet>,
}

#[derive(Clone)]
pub struct ListedSheet {
    pub key: Key,
    pub title: String,
    pub questions: usize,
    /// The fingerprint of the stored text, so that a sheet is read again only when it has changed.
    fingerprint: u32,
}

pub fn read_sheet(stored: &str) -> Option<Sheet> {
    from_value(&json::parse(stored).ok()?).ok()
}

/// Reads the sheets in the store. The one that was edited last comes first.
pub fn stored_sheets(store: &Store) -> impl Iterator<Item = (Key, Sheet)> {
    let sheets = store.records().filter(|(key, _)| matches!(key, Key::Sheet(_)));
    sheets.filter_map(|(key, record)| Some((key, read_sheet(record.first())?)))
}

impl SheetDraft {
    /// Opens the stored sheet with this key, or else the one that was edited last.
    pub(super) fn stored(key: Option<Key>, store: &Store) -> Self {
        let mut own = Self::default();
        own.switch_to(key, store);
        own
    }

    fn switch_to(&mut self, key: Option<Key>, store: &Store) {
        self.list(store);
        self.sheet = Rc::default();
        self.draft = None;
        let key = key.filter(|key| store.get(*key).is_some()).or(self.listed.first().map(|listed| listed.key));
        if let Some((key, record)) = key.and_then(|key| Some((key, store.get(key)?))) {
            self.show(key, record.first());
        }
    }

    pub(super) fn show(&mut self, key: Key, stored: &str) {
        if let Some(sheet) = read_sheet(stored) {
            self.sheet = Rc::new(sheet);
            self.draft = Some(StoredDraft::new(key, stored.into(), true));
        }
    }

    /// Takes over what other tabs have done to this sheet and to the others.
    pub(super) fn follow(&mut self, store: &Store) {
        let Some(draft) = &mut self.draft else { return self.switch_to(None, store) };
        if draft.follow(store) {
            self.read_draft();
        }
        self.list(store);
    }

    fn read_draft(&mut self) {
        if let Some(sheet) = self.draft.as_ref().and_then(|draft| read_sheet(draft.text())) {
            self.sheet = Rc::new(sheet);
        }
    }

    fn list(&mut self, store: &Store) {
        let before = std::mem::take(&mut self.listed);
        for (key, record) in store.records().filter(|(key, _)| matches!(key, Key::Sheet(_))) {
            let fingerprint = fingerprint(record.first());
            if let Some(known) = before.iter().find(|known| known.key == key && known.fingerprint == fingerprint) {
                self.listed.push(known.clone());
            } else if let Some(sheet) = read_sheet(record.first()) {
                let (title, questions) = (sheet.shown_title().into(), sheet.questions.len());
                self.listed.push(ListedSheet { key, title, questions, fingerprint });
            }
        }
    }

    pub fn key(&self) -> Option<Key> {
        self.draft.as_ref().map(|draft| draft.key)
    }

    pub fn offers(&self, direction: UndoOrRedo) -> bool {
        self.draft.as_ref().is_some_and(|draft| draft.offers(direction))
    }

    pub fn conflict(&self, store: &Store) -> Option<Conflict> {
        self.draft.as_ref()?.conflict(store)
    }

    pub fn is_full(&self) -> bool {
        self.sheet.questions.len() >= MOST_QUESTIONS
    }

    /// Gives the sheet as students get it.
    pub fn markdown(&self) -> String {
        sheet_file::write(&self.sheet.tidied())
    }

    pub fn for_a_class(&self) -> Scene {
        for_a_class(&self.markdown())
    }

    /// Gives the request that looks for flaws in the questions. Typing a title or a text does not change it.
    pub fn vetting(&self) -> Request {
        Request::Vet(self.sheet.questions.iter().map(Question::without_words).collect())
    }

    pub(super) fn reduce(&mut self, action: SheetAction, store: &mut Store) {
        match action {
            SheetAction::Open(sheet) => self.open(sheet, store),
            SheetAction::Switch(key) => self.switch_to(Some(key), store),
            SheetAction::Delete => {
                if let Some(key) = self.key() {
                    store.remove(key);
                }
                self.switch_to(None, store);
            }
            SheetAction::Travel(direction) => {
                if let Some(draft) = &mut self.draft {
                    draft.travel(direction, store);
                    self.read_draft();
                }
            }
            edit => self.edit(edit, store),
        }
    }

    /// The sheet that a class was given leads back to the lecturer's draft of it, if that has not changed since.
    fn open(&mut self, sheet: Rc<Sheet>, store: &mut Store) {
        let markdown = sheet_file::write(&sheet);
        let draft = stored_sheets(store).find(|(_, draft)| sheet_file::write(&draft.tidied()) == markdown);
        if let Some((key, _)) = draft {
            return self.switch_to(Some(key), store);
        }
        self.draft = Some(new_draft(&sheet, store));
        self.sheet = sheet;
    }

    fn edit(&mut self, action: SheetAction, store: &mut Store) {
        let typing = if let SheetAction::Type(field, _) = action { Some(Typing::Sheet(field)) } else { None };
        let before = self.sheet.clone();
        change(Rc::make_mut(&mut self.sheet), action);
        if self.sheet != before {
            let draft = self.draft.get_or_insert_with(|| new_draft(&before, store));
            draft.edit(&to_json(&*self.sheet), typing, store);
        }
    }
}

fn new_draft(sheet: &Sheet, store: &mut Store) -> StoredDraft {
    StoredDraft::new(Key::Sheet(store.new_id()), to_json(sheet).into(), false)
}

/// Returns None if the action is about a question or a version that is no longer there.
fn change(sheet: &mut Sheet, action: SheetAction) -> Option<()> {
    let questions = &mut sheet.questions;
    match action {
        SheetAction::Type(field, text) => *text_of(sheet, field)? = text,
        SheetAction::Choose(index, task) => {
            let question = questions.get_mut(index)?;
            question.set_task(task);
            if !own_python::is_used_by(task) {
                own_python::withhold(question);
            }
        }
        SheetAction::GivePython(index, true) => own_python::give_out(questions.get_mut(index)?),
        SheetAction::GivePython(index, false) => own_python::withhold(questions.get_mut(index)?),
        SheetAction::ToggleVarying(index) => questions.get_mut(index)?.varies ^= true,
        SheetAction::ToggleForbiddingClone(index) => questions.get_mut(index)?.forbids_clone ^= true,
        SheetAction::ToggleLogarithmic(index) => questions.get_mut(index)?.is_logarithmic ^= true,
        SheetAction::Outputs(index, version, outputs) => {
            questions.get_mut(index)?.versions.get_mut(version)?.outputs = outputs;
        }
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
        SheetField::Ask(index) => &mut sheet.questions.get_mut(index)?.ask,
        SheetField::Callers(index, version) => &mut sheet.questions.get_mut(index)?.versions.get_mut(version)?.callers,
        SheetField::Limit(index, limit) => &mut sheet.questions.get_mut(index)?.limits.get_mut(limit)?.1,
    })
}
