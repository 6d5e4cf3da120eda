//! Keeps the browser's history and the state in step, both ways. An entry's address has its scene's link, and its
//! `history.state` has the number under which the rest of its work is kept.

use super::browser;
use super::browser::LONGEST_ADDRESS;
use super::sender::{Sender, take_newest_state};
use super::storage::{self, BrowserVisits};
use crate::page::action::{DisplayAction, Navigation};
use crate::page::downloads::Downloads;
use crate::page::effects::SavedVisits;
use crate::page::session::{SavedWork, VisitId};
use crate::page::state::State;
use faultline_scene::Scene;
use faultline_scene::link;
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::{document, history, window};
use std::cell::RefCell;
use std::rc::Rc;
use web_sys::History;
use yew::prelude::*;

/// Browsers limit how often history may be written; Safari throws past 100 writes in 30 seconds.
const PAUSE_MS: u32 = 320;
/// With more values than this, writing a link would keep the user from leaving the page, and no storage would hold it.
const HEAVIEST_KEPT: usize = 1_000_000;

struct AddressWriter {
    /// The state that the history does not show yet.
    waiting: Option<Rc<State>>,
    pause: Option<Timeout>,
    /// The visit that the browser's present entry stands for. An entry that a link has just made has none yet.
    entry: Option<VisitId>,
    /// The address as it was last written or followed.
    known: String,
    /// The scene that was written last and its link, both at step 0.
    written: Option<(Scene, String)>,
    sender: Sender,
}

type SharedWriter = Rc<RefCell<AddressWriter>>;

#[derive(Clone, Copy, PartialEq)]
enum Occasion {
    /// Enough time has passed since the history was last written.
    Pause,
    /// The browser is at another entry already, so this one's address can no longer be written.
    EntryLeft,
    /// The page is being closed or reloaded, so there is no time to wait for the worker.
    PageLeft,
}

pub fn first_state(downloads: Downloads) -> State {
    storage::first_state(downloads, arrival())
}

fn visit_of_entry() -> Option<VisitId> {
    history().state().ok()?.as_f64().map(|visit| visit as VisitId)
}

/// Tells how the page has come to the browser's present entry.
fn arrival() -> Navigation {
    let Some(visit) = visit_of_entry() else { return Navigation::Follow(browser::fragment()) };
    let saved = BrowserVisits.get(visit).unwrap_or_else(|| SavedWork::of_link(browser::fragment()));
    Navigation::Return(visit, Rc::new(saved))
}

impl AddressWriter {
    /// A state that belongs to another entry of the history is written before this one takes its place.
    fn wait_with(&mut self, state: Rc<State>, occasion: Occasion) {
        if self.waiting.as_ref().is_some_and(|waiting| waiting.session.visit() != state.session.visit()) {
            self.flush(occasion);
        }
        self.waiting = Some(state);
    }

    fn flush(&mut self, occasion: Occasion) {
        let Some(state) = self.waiting.take() else { return };
        let visit = state.session.visit();
        // If the address has been changed from outside, that change is about to be followed.
        let mut may_write =
            occasion != Occasion::EntryLeft && (self.entry, &self.known) == (visit_of_entry(), &browser::fragment());
        let mut address = None;
        if let Some((document, scene)) = state.document().zip(state.session.shared_scene()) {
            let bare = format!("#/{}", scene.lab.id());
            match self.link_of(&scene, &state, occasion) {
                Some(link) => {
                    let fits = link.len() <= LONGEST_ADDRESS;
                    address = Some(if fits { link.clone() } else { bare });
                    let is_kept = storage::save_visit(visit, document.id, &SavedWork::of(link, document));
                    // A reload that has begun would come back to an entry without its number.
                    may_write &= !(is_kept && occasion == Occasion::PageLeft);
                    let is_at_risk = !is_kept && !fits;
                    if is_at_risk != state.display.is_too_large_to_keep && occasion == Occasion::Pause {
                        self.sender.send(DisplayAction::TooLargeToKeep(is_at_risk));
                    }
                }
                None => {
                    address = self.entry.filter(|entry| *entry != visit).map(|_| bare);
                    self.waiting = Some(state);
                }
            }
        }
        if may_write {
            self.write_entry(visit, address);
        }
    }

    /// Returns None while the worker has yet to write the link of a large scene.
    fn link_of(&mut self, scene: &Scene, state: &State, occasion: Occasion) -> Option<String> {
        let still = scene.rewound();
        if self.written.as_ref().is_none_or(|(written, _)| *written != still) {
            let at_once =
                || (occasion == Occasion::PageLeft && !still.outweighs(HEAVIEST_KEPT)).then(|| link::write(&still));
            let link = state.jobs.answers.link(&still).or_else(at_once)?;
            self.written = Some((still, link));
        }
        self.written.as_ref().map(|(_, link)| link::at_step(link, scene.step))
    }

    /// Adds an entry for this visit, or updates the present one. If no address is given, the entry keeps the one it has.
    fn write_entry(&mut self, visit: VisitId, address: Option<String>) {
        if self.entry != Some(visit) || address.as_ref().is_some_and(|address| *address != self.known) {
            let is_new = self.entry.is_some_and(|entry| entry != visit);
            let write = if is_new { History::push_state_with_url } else { History::replace_state_with_url };
            _ = write(&history(), &(visit as f64).into(), "", address.as_deref());
            self.entry = visit_of_entry();
            self.known = browser::fragment();
        }
    }
}

fn write_and_pause(shared: &SharedWriter) {
    let mut writer = shared.borrow_mut();
    // The address holds still during Play. A reload still keeps the step.
    let is_due = writer.waiting.as_ref().is_some_and(|state| !state.player.is_playing);
    if is_due {
        writer.flush(Occasion::Pause);
    }
    let shared = shared.clone();
    writer.pause = is_due.then(|| Timeout::new(PAUSE_MS, move || write_and_pause(&shared)));
}

/// Tells the state that the browser has gone to another entry of its history.
fn follow_the_browser(shared: &SharedWriter) {
    let mut writer = shared.borrow_mut();
    writer.flush(Occasion::EntryLeft);
    writer.waiting = None;
    writer.entry = visit_of_entry();
    writer.known = browser::fragment();
    let sender = writer.sender.clone();
    drop(writer);
    sender.send(arrival());
}

fn listen(shared: &SharedWriter) -> [EventListener; 4] {
    let on = |kind: &'static str, handle: fn(&SharedWriter, &Event)| {
        let shared = shared.clone();
        EventListener::new(&window(), kind, move |event| handle(&shared, event))
    };
    let leave = |shared: &SharedWriter, _: &Event| {
        let mut writer = shared.borrow_mut();
        if let Some(state) = take_newest_state().filter(|state| !state.jobs.is_reading_link()) {
            writer.wait_with(state, Occasion::PageLeft);
        }
        writer.flush(Occasion::PageLeft);
    };
    [
        on("beforeunload", leave),
        on("pagehide", leave),
        on("click", |shared, event| {
            if browser::closest(event, "a[href]").is_some() {
                shared.borrow_mut().flush(Occasion::Pause);
            }
        }),
        // Unlike `hashchange`, this also comes between two entries that have the same address.
        on("popstate", |shared, _| follow_the_browser(shared)),
    ]
}

#[hook]
pub fn use_address(state: &Rc<State>, sender: &Sender) {
    let shared: SharedWriter = use_mut_ref(|| AddressWriter {
        waiting: None,
        pause: None,
        entry: visit_of_entry(),
        known: browser::fragment(),
        written: None,
        sender: sender.clone(),
    });
    let listening = shared.clone();
    use_effect_with((), move |()| {
        let listeners = listen(&listening);
        // A link may have been followed after the first state was made, and before anything listened.
        if listening.borrow().known != browser::fragment() {
            follow_the_browser(&listening);
        }
        move || drop(listeners)
    });

    // On a busy page an effect runs later than the drawing, and the title would belong to another lab.
    let title = state.scene().map_or("Faultline".into(), |scene| format!("{} · Faultline", scene.about().title));
    document().set_title(&title);

    let state = state.clone();
    use_effect(move || {
        let state = take_newest_state().unwrap_or(state);
        if state.jobs.is_reading_link() {
            return;
        }
        let mut writer = shared.borrow_mut();
        let visit = state.session.visit();
        let is_large = state.scene().is_some_and(Scene::is_large);
        writer.wait_with(state, Occasion::Pause);
        if is_large {
            // A long address takes the browser a while, so it waits until the user pauses.
            let shared = shared.clone();
            writer.pause = Some(Timeout::new(PAUSE_MS, move || write_and_pause(&shared)));
        }
        // Back should leave a new example at once, so that is not kept waiting.
        let is_due = writer.pause.is_none() || writer.entry != Some(visit);
        drop(writer);
        if is_due {
            write_and_pause(&shared);
        }
    });
}
