//! A tab's history and storage, as `ui` keeps them.

use super::storage::MemoryStorage;
use super::support::{all_downloads, ask, draw_in_worker, finished, open_file};
use crate::page::action::{Action, Job, JobAction, Navigation};
use crate::page::effects::{SavedVisits, StorageAdapter};
use crate::page::requests::open_request;
use crate::page::session::{SavedWork, VisitId};
use crate::page::state::State;
use crate::store::Places;
use faultline_base::value::to_json;
use faultline_scene::{LabId, link};
use faultline_service::classroom::marking::files::FileInfo;
use faultline_service::worker::Request;
use faultline_service::worker::server::Server;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

thread_local! {
    /// The clock moves on at every use, so it also gives each page numbers of its own.
    static CLOCK: Cell<u64> = const { Cell::new(0) };
}

fn now() -> u64 {
    CLOCK.set(CLOCK.get() + 1_000_000);
    CLOCK.get()
}

/// This stands in for `web/page/recovery.js`.
#[derive(Clone, Default)]
struct MemoryVisits {
    json: RefCell<HashMap<VisitId, String>>,
    latest_in_lab: HashMap<LabId, VisitId>,
}

impl SavedVisits for MemoryVisits {
    fn visits(&self) -> Vec<VisitId> {
        self.json.borrow().keys().copied().collect()
    }

    fn get(&self, visit: VisitId) -> Option<SavedWork> {
        Some(SavedWork::read(self.json.borrow().get(&visit)?).unwrap())
    }

    fn replace(&self, visit: VisitId, work: &SavedWork) {
        self.json.borrow_mut().insert(visit, to_json(work));
    }

    fn latest_in(&self, lab: LabId) -> Option<SavedWork> {
        self.get(*self.latest_in_lab.get(&lab)?)
    }
}

/// One tab of a browser.
#[derive(Clone, Default)]
pub struct Browser {
    pub state: State,
    /// The storage that this tab shares with the others.
    pub lasting: Rc<MemoryStorage>,
    /// How many of the changes to that storage this tab has heard of.
    heard: usize,
    pub own_storage: MemoryStorage,
    saved: MemoryVisits,
    folder: &'static str,
    entries: Vec<VisitId>,
    at: usize,
}

impl Browser {
    pub fn at(fragment: &str) -> Self {
        Self::with(Rc::default(), "/", fragment)
    }

    pub fn with(lasting: Rc<MemoryStorage>, folder: &'static str, fragment: &str) -> Self {
        let mut tab = Self { lasting, folder, ..Self::default() };
        tab.start(Navigation::Follow(fragment.into()));
        tab.entries.push(tab.state.session.visit());
        tab.store();
        tab
    }

    /// Opens another tab of the same site, and waits until its page has loaded.
    pub fn new_tab(&self, fragment: &str) -> Self {
        let mut tab = Self::with(self.lasting.clone(), self.folder, fragment);
        tab.wait();
        tab
    }

    /// Copies the tab and all its storage, so that what is done in the copy has no effect on this one.
    pub fn copy(&self) -> Self {
        Self { lasting: Rc::new(MemoryStorage::clone(&self.lasting)), ..self.clone() }
    }

    fn with_adapter(&mut self, work: impl FnOnce(&StorageAdapter, &mut State)) {
        let places = Places { lasting: &*self.lasting, tab: &self.own_storage, folder: self.folder, now: now() as f64 };
        work(&StorageAdapter { places, visits: &self.saved }, &mut self.state);
    }

    fn start(&mut self, arrival: Navigation) {
        self.with_adapter(|adapter, state| *state = adapter.start(arrival, all_downloads(), now(), now()));
        self.heard = self.lasting.changes.borrow().len();
    }

    pub fn apply(&mut self, action: impl Into<Action>) {
        self.state.apply(action);
        self.store();
    }

    /// Applies an action, and waits for the worker.
    pub fn does(&mut self, action: impl Into<Action>) {
        self.apply(action);
        self.wait();
    }

    /// Lets the worker answer all that the page asks of it.
    pub fn wait(&mut self) {
        if self.state.jobs.awaited.is_some() {
            self.apply(finished(&self.state, &[]));
        }
        // The search is slow, and nothing waits for it.
        while let Some(request) =
            open_request(&self.state, "").filter(|request| !matches!(request, Request::Search { .. }))
        {
            let reply = ask(&mut Server::default(), &request, &[]);
            self.apply(JobAction::Answered(request.into(), reply.map(Box::new)));
        }
        if self.state.document().is_some() {
            draw_in_worker(&mut self.state);
        }
        self.store();
    }

    /// Hears of each change that has been made to the shared storage.
    pub fn catch_up(&mut self) {
        let news = self.lasting.changes.borrow()[self.heard..].to_vec();
        self.heard += news.len();
        for name in news {
            self.with_adapter(|adapter, state| adapter.read_store(Some(&name), state));
        }
        self.wait();
    }

    pub fn open_file(&mut self, file: &[u8]) {
        open_file(&mut self.state, file);
        self.store();
    }

    /// Opens several files at once, each given by its name and its text.
    pub fn open_files(&mut self, files: &[(&str, &str)]) {
        let described = files.iter().map(|(name, text)| FileInfo { name: name.to_string(), size: text.len() });
        self.apply(Job::OpenFile(self.state.session.read_options(), described.collect()));
        let texts: String = files.iter().map(|(_, text)| *text).collect();
        self.apply(finished(&self.state, texts.as_bytes()));
    }

    /// Gives all that must come back of the entry that is open.
    pub fn work(&self) -> SavedWork {
        match self.state.document().zip(self.state.session.shared_scene()) {
            Some((document, scene)) => SavedWork::of(link::write(&scene), document),
            None => SavedWork::of_link("#/".into()),
        }
    }

    /// Goes Back for -1, and Forward for 1. Gives what the entry had when it was left, if there is such an entry.
    pub fn go(&mut self, by: isize) -> Option<SavedWork> {
        self.at = self.at.checked_add_signed(by).filter(|at| *at < self.entries.len())?;
        let saved = self.saved.get(self.entries[self.at]);
        self.apply(self.arrival());
        saved
    }

    pub fn reload(&mut self) {
        self.start(self.arrival());
        self.store();
    }

    /// Reloads the tab, with this JSON as the work of its entry.
    pub fn reload_with(&mut self, json: &str) {
        self.saved.json.borrow_mut().insert(self.entries[self.at], json.into());
        self.reload();
    }

    fn arrival(&self) -> Navigation {
        let visit = self.entries[self.at];
        Navigation::Return(visit, Rc::new(self.saved.get(visit).unwrap()))
    }

    /// Carries out the state's effects, and writes the history as `ui::address` does.
    pub fn store(&mut self) {
        self.with_adapter(|adapter, state| adapter.carry_out(state));
        let visit = self.state.session.visit();
        if self.entries[self.at] != visit {
            self.at += 1;
            self.entries.truncate(self.at);
            self.entries.push(visit);
        }
        self.saved.replace(visit, &self.work());
        if let Some(document) = self.state.document().filter(|document| document.id.is_a_lab()) {
            self.saved.latest_in_lab.insert(document.id.lab, visit);
        }
    }
}
