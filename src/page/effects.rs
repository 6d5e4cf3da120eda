//! What the reducers ask to have done to the browser's storage, and the one adapter that does it.
//!
//! The address and the worker need no effects. The state says what both should be at, and `ui` makes it so.

use super::action::{MarkingAction, Navigation, StoreAction};
use super::downloads::Downloads;
use super::marking::Marking;
use super::marking_storage;
use super::session::saved::SavedSession;
use super::session::{DocumentId, SavedWork, Session, VisitId};
use super::state::State;
use crate::store::{Key, Places, Store, StoreEdit, Student};
use faultline_scene::LabId;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Changes the work that all tabs share.
    Store(StoreEdit),
    /// Keeps a text through a reload of this tab or, without a text, removes it.
    KeepInTab(TabKey, Option<String>),
    /// Takes a student's work out of this tab's storage, including the entries of its history.
    ForgetInTab(Student),
}

#[derive(Clone, Debug, PartialEq)]
pub enum TabKey {
    /// The document whose id has this spelling.
    Document(String),
    LeftHomework,
    OpenSheet,
    /// Hand-ins are other people's work, so they are not left on the computer once the tab is closed.
    HandIns,
    HandInFiles,
    SheetToMarkAgainst,
}

impl TabKey {
    /// Gives the name in the tab's storage. This is a released format.
    fn name(&self, places: &Places) -> String {
        match self {
            Self::Document(id) => places.name_of("document ") + id,
            Self::LeftHomework => places.name_of("left homework"),
            Self::OpenSheet => places.name_of("open sheet"),
            Self::HandIns => places.name_of("hand-ins"),
            Self::HandInFiles => places.name_of("files of hand-ins"),
            Self::SheetToMarkAgainst => places.name_of("sheet to mark against"),
        }
    }
}

/// The work that is saved for the entries of the tab's history.
pub trait SavedVisits {
    fn visits(&self) -> Vec<VisitId>;
    fn get(&self, visit: VisitId) -> Option<SavedWork>;
    fn replace(&self, visit: VisitId, work: &SavedWork);
    /// Gives the work of the entry in which this lab was open last.
    fn latest_in(&self, lab: LabId) -> Option<SavedWork>;
}

/// Connects the state to a browser's storage. The page gives it the real one, and tests give it one in memory.
pub struct StorageAdapter<'a> {
    pub places: Places<'a>,
    pub visits: &'a dyn SavedVisits,
}

impl StorageAdapter<'_> {
    /// Makes the state of a page that has just been loaded. Two tabs must get different values of `first_id`, and a
    /// later page in one tab must get an `unused_visit` that is above those of the pages before it.
    pub fn start(&self, arrival: Navigation, downloads: Downloads, first_id: u64, unused_visit: VisitId) -> State {
        let text = |key: TabKey| self.places.tab.get(&key.name(&self.places));
        let mut saved = SavedSession {
            open_sheet: text(TabKey::OpenSheet).as_deref().and_then(Key::read),
            left_homework: text(TabKey::LeftHomework).map(Rc::from),
            ..SavedSession::default()
        };
        for lab in LabId::all() {
            if let Some(work) = self.visits.latest_in(lab) {
                saved.labs.push((lab, Rc::new(work)));
            }
        }
        for id in self.saved_documents() {
            if let Some(json) = text(TabKey::Document(id.clone())) {
                saved.documents.push((id, json.into()));
            }
        }
        let session = Session::new(saved, Store::open(&self.places, first_id), downloads, unused_visit);
        let mut state = State::new(session, arrival);
        state.marking = Marking {
            hand_ins: text(TabKey::HandIns).unwrap_or_default().into(),
            files: marking_storage::read(&text(TabKey::HandInFiles).unwrap_or_default()).into(),
            given_sheet: text(TabKey::SheetToMarkAgainst).map(Into::into),
            ..Marking::default()
        };
        self.carry_out(&mut state);
        state
    }

    /// Carries out all the effects that the state has asked for, and tells it what came of them.
    pub fn carry_out(&self, state: &mut State) {
        let mut has_stored = false;
        for effect in state.take_effects() {
            match effect {
                Effect::Store(edit) => {
                    state.session.store.write(edit, &self.places);
                    has_stored = true;
                }
                Effect::KeepInTab(key, text) => {
                    let is_kept = self.keep_in_tab(&key, text.as_deref());
                    match key {
                        TabKey::HandIns => state.apply(MarkingAction::KeptText(is_kept)),
                        TabKey::HandInFiles => state.apply(MarkingAction::KeptFiles(is_kept)),
                        _ => {}
                    }
                }
                Effect::ForgetInTab(student) => self.forget_in_tab(student),
            }
        }
        if has_stored {
            state.apply(StoreAction::Changed);
            self.carry_out(state);
        }
    }

    /// Catches up with other tabs. `name` is that of the item in the storage that has changed, if it is known.
    pub fn read_store(&self, name: Option<&str>, state: &mut State) {
        let store = &mut state.session.store;
        match name.map(|name| Store::key_named(name, &self.places)) {
            None => store.read(&self.places),
            Some(None) => return,
            Some(Some(key)) => {
                store.read_one(key, &self.places);
                if let (Key::Name(student), None) = (key, store.get(key)) {
                    store.read(&self.places);
                    state.apply(StoreAction::WorkRemoved(student));
                }
            }
        }
        state.apply(StoreAction::Changed);
        self.carry_out(state);
    }

    /// Tells whether there was room. If not, the old text is gone too, so that it cannot come back in place of the new one.
    fn keep_in_tab(&self, key: &TabKey, text: Option<&str>) -> bool {
        let name = key.name(&self.places);
        self.places.tab.remove(&name);
        text.is_none_or(|text| self.places.tab.set(&name, text))
    }

    /// Lists the spelling of the id of each document in the tab's storage.
    fn saved_documents(&self) -> Vec<String> {
        let prefix = TabKey::Document(String::new()).name(&self.places);
        let names = self.places.tab.names().unwrap_or_default();
        names.iter().filter_map(|name| name.strip_prefix(&prefix)).map(String::from).collect()
    }

    fn forget_in_tab(&self, student: Student) {
        for id in self.saved_documents() {
            if id.starts_with(&DocumentId::prefix_of(student)) {
                self.keep_in_tab(&TabKey::Document(id), None);
            }
        }
        for visit in self.visits.visits() {
            if let Some(blank) = self.visits.get(visit).and_then(|work| work.without_work_of(student)) {
                self.visits.replace(visit, &blank);
            }
        }
    }
}
