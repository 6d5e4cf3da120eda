//! The page's state, the actions that change it, and the reducer.

mod action;
mod classroom;
mod opening;
mod questions;
mod viewing;

pub use action::{Action, Dialog, Move, Notice};
pub use viewing::ZOOMS;

use super::document::{Change, Document, Editor};
use super::import::{Import, ImportAction};
use super::stage::{Frame, Outlook};
use crate::engine::drawing::Viewport;
use crate::engine::edit::{Button, Edit};
use crate::engine::{Error, Scene, Value};
use crate::labs::LABS;
use std::rc::Rc;

/// Steps a second.
pub const SPEEDS: [f64; 5] = [0.4, 0.8, 1.6, 3.2, 16.0];

#[derive(Clone)]
pub struct State {
    /// None on the home page.
    pub lab: Option<usize>,
    documents: Vec<Option<Rc<Document>>>,
    pub outlook: Outlook,
    pub is_playing: bool,
    pub is_presenting: bool,
    pub hides_result: bool,
    /// The picture's panel, as it was measured.
    room: Viewport,
    pub zoom: f64,
    pub speed: usize,
    pub dialog: Option<Dialog>,
    pub notice: Option<Notice>,
    /// Counts the changes that Back should undo: another example, an opened file, a lesson's stop.
    pub visit: u32,
    pub busy: Option<&'static str>,
    /// The link that the worker is unpacking.
    long_link: Option<Rc<str>>,
    /// The typed text that belongs to that link.
    unrestored: Option<(Editor, Option<String>)>,
    /// Whether the latest link is an address of the page's own, which opens even if its scene is not valid.
    is_returning: bool,
    pub import: Option<Rc<Import>>,
    /// The lab that Undo returns to, while an opened file is the latest change.
    opened_from: Option<usize>,
    undone: Option<opening::Undone>,
    /// The text of the lesson that was last being written.
    pub lesson_draft: Option<Value>,
    /// The stops of lessons as the reader left them.
    left_stops: Vec<Scene>,
    answers: Vec<(Value, Value)>,
}

impl State {
    pub fn new(fragment: &str) -> Self {
        let outlook = Outlook::of(Viewport::sized(700.0, 480.0));
        let documents = vec![None; LABS.len()];
        let mut state = Self {
            lab: None,
            documents,
            outlook,
            is_playing: false,
            is_presenting: false,
            hides_result: false,
            room: outlook.viewport,
            zoom: 1.0,
            long_link: None,
            unrestored: None,
            speed: 1,
            dialog: None,
            notice: None,
            visit: 0,
            busy: None,
            import: None,
            opened_from: None,
            undone: None,
            is_returning: false,
            lesson_draft: None,
            left_stops: Vec::new(),
            answers: Vec::new(),
        };
        state.apply(Action::Navigate(fragment.into()));
        state
    }

    pub fn document(&self) -> Option<&Document> {
        self.documents[self.lab?].as_deref()
    }

    pub fn frame(&self) -> Option<&Rc<Frame>> {
        self.document()?.frame.as_ref()
    }

    fn with_document(&mut self, change: impl FnOnce(&mut Document)) {
        if let Some(document) = self.lab.and_then(|lab| self.documents[lab].as_mut()) {
            let document = Rc::make_mut(document);
            change(document);
            document.refresh(self.outlook);
        }
    }

    pub fn apply(&mut self, action: Action) {
        self.interrupt(&action);
        self.act(action);
        self.begin_activity();
        self.keep_lesson_draft();
        if let Some((import, document)) =
            self.import.as_mut().zip(self.lab.and_then(|lab| self.documents[lab].as_deref()))
        {
            Import::follow(import, document.scene(), self.outlook.viewport);
        }
    }

    /// Ends whatever the action takes the place of.
    fn interrupt(&mut self, action: &Action) {
        match action {
            // A newer edit also wins over a file or a link that is still being read.
            Action::Navigate(_) | Action::Return(_) | Action::Open(_) | Action::Change(_) => {
                (self.is_playing, self.outlook.picked, self.busy) = (false, 0, None);
                (self.opened_from, self.undone, self.long_link) = (None, None, None);
            }
            Action::Undo | Action::Redo => {
                (self.is_playing, self.outlook.picked, self.busy, self.long_link) = (false, 0, None, None)
            }
            Action::Busy(_) => self.long_link = None,
            Action::Move(_) => (self.is_playing, self.outlook.picked) = (false, 0),
            Action::Dialog(Some(_)) => self.is_playing = false,
            _ => {}
        }
        if matches!(action, Action::Navigate(_) | Action::Return(_) | Action::Open(_) | Action::Dialog(Some(_))) {
            self.forget_failures();
        }
        // These act on a log's open collection, so that is what has to be seen.
        let leaves_chart = matches!(action, Action::Move(_) | Action::TogglePlay | Action::Change(Change::Compare(_)));
        if leaves_chart && self.shown_import().is_some_and(|log| log.shows_chart) {
            self.use_import(ImportAction::ToggleChart);
        }
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Navigate(fragment) => self.navigate(&fragment, false),
            Action::Return(fragment) => self.navigate(&fragment, true),
            Action::Open(scene) => self.visit_scene(scene),
            Action::Change(change) => {
                self.dialog.take_if(|_| matches!(change, Change::Activity(..)));
                if matches!(change, Change::Example(_) | Change::Input(_)) {
                    (self.visit, self.dialog, self.notice, self.import) = (self.visit + 1, None, None, None);
                    self.set_room(self.room, 1.0);
                }
                self.with_document(|document| document.change(change));
            }
            Action::Editor(editor) => self.with_document(|document| document.switch_editor(editor)),
            Action::Undo => self.undo(),
            Action::Redo => self.redo(),
            Action::Framed(asked, outlook, frame) => {
                self.with_document(|document| document.receive(asked, outlook, frame))
            }
            Action::CancelRun => {
                let again = Button::new("Run it again", Edit::All(Vec::new()));
                let (outlook, cause) = (self.outlook, Error::invalid("the run was cancelled").with_remedy(again));
                self.with_document(|document| document.receive(document.scene().clone(), outlook, Err(cause)));
            }
            Action::Busy(busy) => self.busy = busy,
            Action::Imported(reading) => {
                if self.busy.take().is_some() {
                    self.take_in(&reading);
                }
            }
            Action::Unpacked(answer) => self.follow_unpacked(&answer),
            Action::Import(action) => self.use_import(action),
            Action::Choose(index) if self.shown_import().is_some_and(|log| log.shows_chart) => {
                self.use_import(ImportAction::Open(index))
            }
            Action::Choose(index) => {
                self.look(|outlook| outlook.picked ^= 1 << index);
                if self.frame().and_then(|frame| frame.quiz.as_ref()).is_some_and(|quiz| !quiz.is_multiple) {
                    self.answer_quiz();
                }
            }
            Action::Answer => self.answer_quiz(),
            Action::Present(is_on) => self.is_presenting = is_on && self.lab.is_some(),
            Action::Zoom(zoom) => self.fit(self.room, zoom),
            Action::ToggleHidingResult => self.hides_result ^= true,
            Action::Seed(seed) => self.with_document(|document| document.seed = seed),
            Action::Move(to @ (Move::Next | Move::Previous)) if self.is_presenting => self.click_through(to),
            Action::Move(to) => self.go(to),
            Action::Tick => {
                self.go(Move::Next);
                self.is_playing &= !self.is_at_end() && self.frame().is_some_and(|frame| frame.quiz.is_none());
            }
            Action::TogglePlay => {
                self.is_playing = !self.is_playing && self.frame().is_some();
                if self.is_playing && self.is_at_end() {
                    self.go(Move::To(0));
                }
            }
            Action::Speed(speed) => self.speed = speed.min(SPEEDS.len() - 1),
            Action::ToggleSkipping => self.look(|outlook| outlook.skips_idle ^= true),
            Action::ToggleEditing => self.look(|outlook| outlook.viewport.editing ^= true),
            Action::Resize(room) => self.fit(room, self.zoom),
            Action::Dialog(dialog) => self.dialog = dialog,
            Action::Notice(None) => self.notice = None,
            Action::Notice(notice) => (self.notice, self.busy, self.dialog) = (notice, None, None),
            Action::Found(question, answer) => self.remember(question, answer),
        }
    }
}
