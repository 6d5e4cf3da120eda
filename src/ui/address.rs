//! Keeps the address bar and the scene in step, both ways.

use super::props::Page;
use super::{browser, scripts};
use crate::formats::link;
use crate::page::action::{EditorMode, Navigation, NavigationCause};
use crate::page::state::State;
use crate::scene::Scene;
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::JsValue;
use yew::prelude::*;

/// Browsers limit how often history may be written; Safari throws past 100 writes in 30 seconds.
const PAUSE_MS: u32 = 320;

/// Firefox refuses an address past 1 MiB. A scene with a longer link leaves only its lab in the address.
const LONGEST_ADDRESS: usize = 1_000_000;

#[derive(Default)]
struct Writer {
    /// The state that the address does not show yet.
    waiting: Option<Rc<State>>,
    pause: Option<Timeout>,
    visit: u32,
    /// The address as it was last written or followed.
    known: String,
    /// The scene that was written last and its link, both at step 0.
    written: Option<(Scene, String)>,
}

type Shared = Rc<RefCell<Writer>>;

/// The state that the address stands for or, after a reload, the work that was on screen.
pub fn first_state() -> State {
    let Ok(Some(kept)) = scripts::kept_work() else { return State::new(&browser::fragment(), NavigationCause::Link) };
    let editor = EditorMode::ALL.into_iter().find(|known| Some(known.label()) == kept.editor().as_deref());
    let cause = editor.map_or(NavigationCause::Link, |editor| NavigationCause::Reload(editor, kept.text()));
    State::new(&kept.link().unwrap_or_else(browser::fragment), cause)
}

impl Writer {
    /// A large scene's link comes from the worker, unless this is the last chance to write it.
    fn flush(&mut self, is_leaving: bool) {
        // If the address has been changed from outside, that change is about to be followed.
        let Some(state) = self.waiting.take().filter(|_| self.known == browser::fragment()) else { return };
        let Some((document, scene)) = state.document().zip(state.workspace.shared_scene()) else { return };
        let still = scene.rewound();
        if self.written.as_ref().is_none_or(|(written, _)| *written != still) {
            let Some(link) = state.jobs.answers.link(&still).or_else(|| is_leaving.then(|| link::write(&still))) else {
                self.waiting = Some(state);
                return;
            };
            self.written = Some((still, link));
        }
        let link = self.written.as_ref().map(|(_, link)| link::at_step(link, scene.step)).unwrap_or_default();
        let fragment = if link.len() <= LONGEST_ADDRESS { link.clone() } else { format!("#/{}", scene.about().id) };
        _ = scripts::keep_work(&self.known, &fragment, &link, document.work.editor.label(), document.work.typed_text());
        let is_new_visit = std::mem::replace(&mut self.visit, state.workspace.visit) != state.workspace.visit;
        if let Some(history) = gloo::utils::window().history().ok().filter(|_| fragment != self.known) {
            let write = if is_new_visit {
                web_sys::History::push_state_with_url
            } else {
                web_sys::History::replace_state_with_url
            };
            _ = write(&history, &JsValue::TRUE, "", Some(&fragment));
            self.known = browser::fragment();
        }
    }
}

fn write_and_pause(shared: &Shared) {
    let mut writer = shared.borrow_mut();
    let has_work = writer.waiting.is_some();
    writer.flush(false);
    let shared = shared.clone();
    writer.pause = has_work.then(|| Timeout::new(PAUSE_MS, move || write_and_pause(&shared)));
}

#[hook]
pub fn use_address(page: &Page) {
    let shared: Shared = use_mut_ref(|| Writer { known: browser::fragment(), ..Writer::default() });

    let (listening, sender) = (shared.clone(), page.sender.clone());
    use_effect_with((), move |()| {
        let window = gloo::utils::window();
        let flush_on = |kind: &'static str| {
            let leaving = listening.clone();
            EventListener::new(&window, kind, move |event| {
                // A click on a link leaves this entry too.
                if kind != "click" || browser::closest(event, "a[href]").is_some() {
                    leaving.borrow_mut().flush(true);
                }
            })
        };
        let listeners = [
            flush_on("beforeunload"),
            flush_on("pagehide"),
            flush_on("click"),
            EventListener::new(&window, "hashchange", move |_| {
                {
                    let mut writer = listening.borrow_mut();
                    (writer.waiting, writer.known) = (None, browser::fragment());
                }
                // Only the entries that were written here have a state.
                let is_own = gloo::utils::history().state().is_ok_and(|state| state.is_truthy());
                sender.send(Navigation::Follow(
                    browser::fragment(),
                    if is_own { NavigationCause::History } else { NavigationCause::Link },
                ));
            }),
        ];
        move || drop(listeners)
    });

    let state = page.state.clone();
    use_effect(move || {
        gloo::utils::document().set_title(
            &state.document().map_or("Faultline".into(), |open| format!("{} · Faultline", open.scene().about().title)),
        );
        let mut writer = shared.borrow_mut();
        if writer.waiting.as_ref().is_some_and(|waiting| waiting.workspace.visit != state.workspace.visit) {
            writer.flush(false);
        }
        if state.document().is_some_and(|document| document.scene().is_large()) {
            // A long address takes the browser a while, so it waits until the user pauses.
            let shared = shared.clone();
            writer.pause = Some(Timeout::new(PAUSE_MS, move || write_and_pause(&shared)));
        }
        if !state.player.is_playing && !state.jobs.is_reading_link() {
            writer.waiting = Some(state);
        }
        // Back should leave a new example at once, so that is not kept waiting.
        let is_paused =
            writer.pause.is_some() && writer.waiting.as_ref().is_none_or(|state| state.workspace.visit == writer.visit);
        drop(writer);
        if !is_paused {
            write_and_pause(&shared);
        }
    });
}
