//! A tab's history and storage, as `ui` keeps them.

use super::storage::Memory;
use super::support::{ask, draw_in_worker, finished, fresh_session, open_file};
use crate::page::action::{Action, JobAction, Navigation, StoreAction};
use crate::page::requests::open_request;
use crate::page::state::State;
use crate::page::workspace::{KeptWork, Session, VisitId};
use crate::store::{Places, Store};
use faultline_base::value::to_json;
use faultline_core::draft::typed::from_value;
use faultline_core::text::json;
use faultline_scene::LabId;
use faultline_scene::link;
use faultline_service::worker::Request;
use faultline_service::worker::server::Server;
use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;

thread_local! {
    /// It moves on at every use, so it also gives each page numbers of its own.
    static CLOCK: Cell<u64> = const { Cell::new(0) };
}

fn now() -> u64 {
    CLOCK.set(CLOCK.get() + 1_000_000);
    CLOCK.get()
}

/// One tab.
pub struct Browser {
    pub state: State,
    /// The storage that it shares with other tabs.
    pub lasting: Rc<Memory>,
    /// How many of the changes to that storage this tab has heard of.
    heard: usize,
    own_storage: Memory,
    folder: &'static str,
    /// Each entry's visit, and what is stored for it as JSON.
    entries: Vec<(VisitId, String)>,
    at: usize,
    labs: HashMap<LabId, Rc<KeptWork>>,
}

impl Browser {
    pub fn at(fragment: &str) -> Self {
        Self::with(Rc::default(), "/", fragment)
    }

    pub fn with(lasting: Rc<Memory>, folder: &'static str, fragment: &str) -> Self {
        let (state, own_storage, entries, labs) = Default::default();
        let mut tab = Self { state, lasting, heard: 0, own_storage, folder, entries, at: 0, labs };
        tab.start(Navigation::Follow(fragment.into()));
        tab.entries.push((tab.state.workspace.visit(), String::new()));
        tab.store();
        tab
    }

    /// Another tab of the same site, once its page has loaded.
    pub fn new_tab(&self, fragment: &str) -> Self {
        let mut tab = Self::with(self.lasting.clone(), self.folder, fragment);
        tab.wait();
        tab
    }

    fn with_places<T>(&mut self, work: impl FnOnce(&mut State, &Places) -> T) -> T {
        let places = Places { lasting: &*self.lasting, tab: &self.own_storage, folder: self.folder, now: now() as f64 };
        work(&mut self.state, &places)
    }

    fn start(&mut self, arrival: Navigation) {
        let store = self.with_places(|_, places| Store::open(places, now()));
        let session = Session { unused_visit: now(), labs: self.labs.clone(), store, ..fresh_session() };
        self.state = State::new(session, arrival);
        self.heard = self.lasting.changes.borrow().len();
    }

    pub fn apply(&mut self, action: impl Into<Action>) {
        self.with_places(|state, places| state.apply_and_store(action.into(), places));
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
            self.with_places(|state, places| state.read_storage(Some(&name), places));
        }
        self.wait();
    }

    pub fn open_file(&mut self, file: &[u8]) {
        open_file(&mut self.state, file);
        self.apply(StoreAction::Changed);
    }

    /// All that must come back of the entry that is open.
    pub fn work(&self) -> KeptWork {
        let link = self.state.workspace.shared_scene().map_or("#/".into(), |scene| link::write(&scene));
        self.state.document().map_or(KeptWork::of_link(link.clone()), |document| KeptWork::new(link, &document.work))
    }

    /// Back for -1, and Forward for 1. Gives what the entry had when it was left, if there is one.
    pub fn go(&mut self, by: isize) -> Option<KeptWork> {
        self.at = self.at.checked_add_signed(by).filter(|at| *at < self.entries.len())?;
        let kept = self.kept();
        self.apply(Navigation::Return(self.entries[self.at].0, kept.clone()));
        Some(KeptWork::clone(&kept))
    }

    pub fn reload(&mut self) {
        self.start(Navigation::Return(self.entries[self.at].0, self.kept()));
        self.store();
    }

    fn kept(&self) -> Rc<KeptWork> {
        Rc::new(from_value(&json::parse(&self.entries[self.at].1).unwrap()).unwrap())
    }

    pub fn store(&mut self) {
        let visit = self.state.workspace.visit();
        if self.entries[self.at].0 != visit {
            self.at += 1;
        } else {
            self.entries[self.at].1 = to_json(&self.work());
        }
        if self.entries.get(self.at).is_none_or(|entry| entry.0 != visit) {
            self.entries.truncate(self.at);
            self.entries.push((visit, to_json(&self.work())));
        }
        if let Some(lab) = self.state.workspace.lab() {
            self.labs.insert(lab, self.kept());
        }
    }
}
