//! A browser's history and storage, as `ui::address` keeps them.

use super::support::{open_file, opened};
use crate::base::value::to_json;
use crate::draft::typed::from_value;
use crate::formats::link;
use crate::page::action::{Action, Navigation};
use crate::page::state::State;
use crate::page::workspace::{KeptWork, Session, VisitId};
use crate::text::json;
use std::rc::Rc;

pub struct Browser {
    pub state: State,
    /// Each entry's visit, and what is stored for it as JSON.
    entries: Vec<(VisitId, String)>,
    at: usize,
    session: Session,
}

impl Browser {
    pub fn at(fragment: &str) -> Self {
        let state = opened(fragment);
        let mut browser =
            Self { entries: vec![(state.workspace.visit(), String::new())], state, at: 0, session: Session::default() };
        browser.store();
        browser
    }

    pub fn apply(&mut self, action: impl Into<Action>) {
        self.state.apply(action);
        self.store();
    }

    pub fn open_file(&mut self, file: &[u8]) {
        open_file(&mut self.state, file);
        self.store();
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
        self.session.unused_visit += 1_000_000;
        self.state = State::new(self.session.clone(), Navigation::Return(self.entries[self.at].0, self.kept()));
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
        self.session.lesson = self.state.workspace.lesson.markdown.clone();
        if let Some(lab) = self.state.workspace.lab() {
            self.session.labs.insert(lab, self.kept());
        }
    }
}
