//! The reducer of stepping, playing and answering.

use super::action::{Action, ActivityChange, DialogAction, Editing, Move, PlayerAction};
use super::session::Document;
use faultline_scene::stage::Frame;

/// The speeds of playing, in steps a second.
pub const SPEEDS: [f64; 5] = [0.4, 0.8, 1.6, 3.2, 16.0];

/// The state of the player's buttons. The step itself belongs to the scene.
#[derive(Clone, PartialEq)]
pub struct Player {
    pub is_playing: bool,
    /// An index into [`SPEEDS`].
    pub speed: usize,
    pub skips_idle: bool,
    /// A bit for each option of the quiz that is picked so far.
    pub picked: u32,
    /// The answers on a lesson's page that have been opened.
    pub opened: Vec<usize>,
}

impl Default for Player {
    fn default() -> Self {
        Self { is_playing: false, speed: 1, skips_idle: false, picked: 0, opened: Vec::new() }
    }
}

impl Player {
    pub fn react_to(&mut self, action: &Action) {
        if action.replaces_work() || matches!(action, Action::Player(PlayerAction::Move(_))) {
            self.is_playing = false;
            self.picked = 0;
        }
        if action.is_visit() {
            self.opened.clear();
        }
        self.is_playing &= !matches!(action, Action::Dialog(DialogAction::Open(_)));
    }

    pub fn reduce(&mut self, action: PlayerAction, document: &Document) -> Vec<Action> {
        let frame = document.runs.frame.as_deref();
        let is_at_end = frame.is_none_or(Frame::is_at_end);
        let quiz = frame.and_then(|frame| frame.quiz.as_ref());
        match action {
            PlayerAction::Move(to) => return self.go(to, document),
            PlayerAction::Tick => {
                return [self.go(Move::Next, document), vec![PlayerAction::PauseIfDue.into()]].concat();
            }
            PlayerAction::PauseIfDue => {
                self.is_playing &= !is_at_end && quiz.is_none() && frame.is_some_and(|frame| frame.round.is_none())
            }
            PlayerAction::Play => self.is_playing = true,
            PlayerAction::TogglePlay => {
                self.is_playing = !self.is_playing && frame.is_some();
                if self.is_playing && is_at_end {
                    return self.go(Move::To(0), document);
                }
            }
            PlayerAction::Speed(speed) => self.speed = speed.min(SPEEDS.len() - 1),
            PlayerAction::ToggleSkipping => self.skips_idle ^= true,
            PlayerAction::Choose(pick) if frame.is_some_and(|frame| frame.round.is_some()) => {
                let round = frame.map_or(0, |frame| frame.step);
                return vec![ActivityChange::Pick(round, pick as u32).into()];
            }
            PlayerAction::Choose(option) => {
                self.picked ^= 1_u32.checked_shl(option as u32).unwrap_or(0);
                if quiz.is_some_and(|quiz| !quiz.is_multiple) {
                    return vec![PlayerAction::Answer.into()];
                }
            }
            PlayerAction::OpenAnswer(answer) => self.opened.push(answer),
            PlayerAction::Answer => return frame.map(|frame| answer(frame, self.picked)).unwrap_or_default(),
        }
        Vec::new()
    }

    fn go(&self, to: Move, document: &Document) -> Vec<Action> {
        // Until the run is made its length is not known, so the step is kept as it was asked for.
        if let (Move::To(step), true) = (&to, document.runs.is_running(document.scene())) {
            return vec![Editing::Seek(*step).into()];
        }
        let Some(Frame { timeline, last, .. }) = document.runs.frame.as_deref() else { return Vec::new() };
        // While a frame is on its way, the one on screen is behind, and quick presses would be lost.
        let ahead = (document.runs.is_waiting && !self.skips_idle).then(|| document.scene().step.min(*last));
        let step = match to {
            Move::Previous => ahead.map_or(timeline.previous, |step| step.saturating_sub(1)),
            Move::Next => ahead.map_or(timeline.next, |step| (step + 1).min(*last)),
            Move::PreviousPhase => timeline.previous_phase,
            Move::NextPhase => timeline.next_phase,
            Move::To(step) => step.min(*last),
        };
        vec![Editing::Seek(step).into()]
    }
}

/// Answers the frame's quiz, and goes on to the step that shows the right answer.
pub fn answer(frame: &Frame, options: u32) -> Vec<Action> {
    let Some(quiz) = &frame.quiz else { return Vec::new() };
    vec![ActivityChange::Answer { step: frame.step, options }.into(), Editing::Seek(quiz.reveal).into()]
}
