//! All that can happen to the page.

use crate::engine::drawing::Viewport;
use crate::engine::{Result, Scene, Value};
use crate::page::document::{Change, Editor};
use crate::page::import::ImportAction;
use crate::page::stage::{Frame, Outlook};
use std::rc::Rc;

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
    /// The address was changed by a link, or by hand.
    Navigate(String),
    /// Back or Forward led to an address that the page wrote.
    Return(String),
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
    /// The worker's reading of a long link: its `scene`, its `problem`, or both.
    Unpacked(Value),
    /// A choice in the picture.
    Choose(usize),
    /// Gives the options that are picked as the answer.
    Answer,
    Present(bool),
    ToggleHidingResult,
    Zoom(f64),
    /// A question, and the worker's answer.
    Found(Value, Value),
}
