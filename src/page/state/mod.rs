//! The page's state, the actions that change it, and the reducer.

mod classroom;
mod opening;

use super::document::{Change, Document, Editor};
use super::import::{Import, ImportAction};
use super::stage::{Frame, Outlook};
use crate::engine::drawing::Viewport;
use crate::engine::{Error, Result, Scene, Value, list};
use crate::formats::link;
use crate::labs::LABS;
use std::rc::Rc;

/// Steps a second.
pub const SPEEDS: [f64; 5] = [0.4, 0.8, 1.6, 3.2, 16.0];
const ANSWERS_KEPT: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialog {
    Share,
    Help,
    Cases,
    Lessons,
    Practice,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    Previous,
    Next,
    PreviousPhase,
    NextPhase,
    To(usize),
}

/// A message about something other than the input in the editor.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub text: String,
    /// A scene that was not opened because it is invalid, but can be.
    pub offer: Option<Scene>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// The address was changed from outside: by a link, by Back, or by hand.
    Navigate(String),
    Open(Scene),
    Change(Change),
    Editor(Editor),
    Undo,
    Redo,
    Seed(u64),
    Move(Move),
    /// Play's next step.
    Tick,
    TogglePlay,
    Speed(usize),
    ToggleSkipping,
    ToggleEditing,
    /// The room for the picture. Its `editing` is not taken.
    Resize(Viewport),
    Dialog(Option<Dialog>),
    Notice(Option<Notice>),
    /// The worker has begun a job that the user is waiting for, or has given it up.
    Busy(Option<&'static str>),
    /// The worker's frame for a heavy scene.
    Framed(Scene, Outlook, Result<Rc<Frame>>),
    CancelRun,
    /// The worker's reading of a file.
    Imported(Value),
    Import(ImportAction),
    /// A choice in the picture.
    Choose(usize),
    /// Gives the options that are picked as the answer.
    Answer,
    Present(bool),
    ToggleHidingResult,
    /// Magnifies the picture one notch more, or goes back to none.
    Zoom,
    /// The worker's answer to a call, which is given as a list of its name and its arguments.
    Found(Value, Value),
}

#[derive(Clone)]
pub struct State {
    /// None on the home page.
    pub lab: Option<usize>,
    documents: Vec<Option<Rc<Document>>>,
    pub outlook: Outlook,
    pub is_playing: bool,
    pub is_presenting: bool,
    pub hides_result: bool,
    pub zoom: f64,
    pub speed: usize,
    pub dialog: Option<Dialog>,
    pub notice: Option<Notice>,
    /// Counts the changes that Back should undo: another example, or an opened file.
    pub visit: u32,
    pub busy: Option<&'static str>,
    pub import: Option<Rc<Import>>,
    /// The lab that Undo returns to, while an opened file is the latest change.
    opened_from: Option<usize>,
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
            zoom: 1.0,
            speed: 1,
            dialog: None,
            notice: None,
            visit: 0,
            busy: None,
            import: None,
            opened_from: None,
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

    pub fn answer(&self, question: &Value) -> Option<&Value> {
        self.answers.iter().find(|(asked, _)| asked == question).map(|(_, answer)| answer)
    }

    /// The worker's call for the link of a heavy scene.
    pub fn link_question(scene: &Scene) -> Option<Value> {
        scene.is_heavy().then(|| list!["address", Scene { step: 0, ..scene.clone() }.to_value()])
    }

    /// None while the worker is still writing it.
    pub fn link(&self, scene: &Scene) -> Option<String> {
        match Self::link_question(scene) {
            Some(question) => Some(link::at_step(self.answer(&question)?.text()?, scene.step)),
            None => Some(link::write(scene)),
        }
    }

    fn with_document(&mut self, change: impl FnOnce(&mut Document)) {
        if let Some(document) = self.lab.and_then(|lab| self.documents[lab].as_mut()) {
            let document = Rc::make_mut(document);
            change(document);
            document.refresh(self.outlook);
        }
    }

    pub fn apply(&mut self, action: Action) {
        if matches!(
            action,
            Action::Navigate(_) | Action::Open(_) | Action::Change(_) | Action::Move(_) | Action::Dialog(Some(_))
        ) {
            self.is_playing = false;
        }
        if matches!(action, Action::Navigate(_) | Action::Open(_) | Action::Change(_) | Action::Redo) {
            // A newer edit wins over a file that is still being read.
            (self.busy, self.opened_from) = (None, None);
        }
        if matches!(action, Action::Navigate(_) | Action::Open(_) | Action::Change(_) | Action::Move(_) | Action::Undo)
        {
            self.outlook.picked = 0;
        }
        if matches!(action, Action::Move(_) | Action::TogglePlay | Action::Change(Change::Compare(_)))
            && self.shown_import().is_some_and(|log| log.shows_chart)
        {
            // These act on the open collection, so that is what has to be seen.
            self.use_import(ImportAction::ToggleChart);
        }
        self.act(action);
        self.begin_activity();
        if let Some((import, document)) =
            self.import.as_mut().zip(self.lab.and_then(|lab| self.documents[lab].as_deref()))
        {
            Import::follow(import, document.scene(), self.outlook.viewport);
        }
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Navigate(fragment) => self.navigate(&fragment),
            Action::Open(scene) => {
                self.visit += 1;
                let scene = self.revisit(scene);
                self.open(scene);
            }
            Action::Change(change) => {
                self.dialog.take_if(|_| matches!(change, Change::Activity(..)));
                if matches!(change, Change::Example(_) | Change::Input(_)) {
                    (self.visit, self.dialog, self.notice, self.import) = (self.visit + 1, None, None, None);
                }
                self.with_document(|document| document.change(change));
            }
            Action::Editor(editor) => self.with_document(|document| document.switch_editor(editor)),
            Action::Undo => {
                self.with_document(|document| document.undo(false));
                if let Some(lab) = self.opened_from.take() {
                    self.import = None;
                    self.enter(lab);
                }
            }
            Action::Redo => self.with_document(|document| document.undo(true)),
            Action::Framed(asked, outlook, frame) => {
                self.with_document(|document| document.receive(asked, outlook, frame))
            }
            Action::CancelRun => {
                let (outlook, cause) =
                    (self.outlook, Error::invalid("the run was cancelled; any change starts it again"));
                self.with_document(|document| document.receive(document.scene().clone(), outlook, Err(cause)));
            }
            Action::Busy(busy) => self.busy = busy,
            Action::Imported(reading) => {
                if self.busy.take().is_some() {
                    self.take_in(&reading);
                }
            }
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
            Action::Zoom => self.zoom = if self.zoom < 2.0 { self.zoom + 0.5 } else { 1.0 },
            Action::ToggleHidingResult => self.hides_result ^= true,
            Action::Seed(seed) => self.with_document(|document| document.seed = seed),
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
            Action::Resize(room) => {
                self.look(|outlook| outlook.viewport = Viewport { editing: outlook.viewport.editing, ..room })
            }
            Action::Dialog(dialog) => self.dialog = dialog,
            Action::Notice(notice) => (self.notice, self.busy, self.dialog) = (notice, None, None),
            Action::Found(question, answer) => {
                // A heavy scene's link is large, and is of no use once the scene has changed.
                let is_link = |question: &Value| question.at(0).text() == Some("address");
                self.answers.retain(|(asked, _)| !(is_link(asked) && is_link(&question)));
                self.answers.truncate(ANSWERS_KEPT);
                self.answers.insert(0, (question, answer));
            }
        }
    }

    fn look(&mut self, change: impl FnOnce(&mut Outlook)) {
        change(&mut self.outlook);
        self.with_document(|_| {});
    }

    fn is_at_end(&self) -> bool {
        self.frame().is_none_or(|frame| frame.step == frame.last)
    }

    fn go(&mut self, to: Move) {
        let Some(Frame { timeline, last, .. }) = self.frame().map(|frame| &**frame) else { return };
        // While a frame is on its way, the one on screen is behind, and quick presses would be lost.
        let ahead = self
            .document()
            .filter(|document| document.is_waiting && !self.outlook.skips_idle)
            .map(|document| document.scene().step.min(*last));
        let step = match to {
            Move::Previous => ahead.map_or(timeline.previous, |step| step.saturating_sub(1)),
            Move::Next => ahead.map_or(timeline.next, |step| (step + 1).min(*last)),
            Move::PreviousPhase => timeline.previous_phase,
            Move::NextPhase => timeline.next_phase,
            Move::To(step) => step.min(*last),
        };
        self.with_document(|document| document.seek(step));
    }
}
