//! All that can happen to the page. Each kind of action has its own reducer.

use super::downloads::{Download, Fetched};
use super::workspace::visits::{KeptWork, VisitId};
use super::workspace::work::EditorMode;
use crate::store::{Conflict, Key, Student};
use faultline_base::{Draft, Edit, Place, Result};
use faultline_core::code::Code;
use faultline_core::picture::Vec2;
use faultline_core::python::Starter;
use faultline_scene::LabId;
use faultline_scene::link;
use faultline_scene::link::Inspected;
use faultline_scene::stage::{Frame, FrameOptions};
use faultline_scene::{Scene, Task};
use faultline_service::classroom::sheet::{Question, Sheet};
use faultline_service::formats::options::ReadOptions;
use faultline_service::formats::reading::Reading;
use faultline_service::worker::messages::{Collected, FileInfo};
use faultline_service::worker::{Opened, Reply, Request};
use std::rc::Rc;
use std::sync::Arc;

#[derive(Clone)]
pub enum Action {
    Navigation(Navigation),
    Editing(Editing),
    File(FileAction),
    Player(PlayerAction),
    Display(DisplayAction),
    Dialog(DialogAction),
    Job(JobAction),
    Homework(HomeworkAction),
    Sheet(SheetAction),
    Marking(MarkingAction),
    Store(StoreAction),
}

#[derive(Clone)]
pub enum Navigation {
    /// A link, or the user's hand, has led to this fragment in a new entry of the browser's history.
    Follow(String),
    /// Back, Forward or a reload has led to an entry that the page wrote.
    Return(VisitId, Rc<KeptWork>),
    /// A link has been read.
    Arrive(Box<Inspected>, NavigationCause),
    /// Opens a scene so that Back leaves it again.
    Visit(Box<Scene>),
    /// Opens a scene in the same entry of the browser's history.
    Open(Box<Scene>),
    /// Opens another page of the same homework, in the same entry. Undo does not lead back.
    Turn(Box<Scene>),
    /// Shows a lab as it was left.
    Enter(LabId),
}

/// How the page came to an address.
#[derive(Clone, Debug, PartialEq)]
pub enum NavigationCause {
    /// By a link, or by hand.
    Link,
    /// It is that of an entry that the page wrote, so it opens even if its scene is not valid.
    History(Rc<KeptWork>),
    /// The same, for a lab that is entered for the first time since a reload.
    Resume(Rc<KeptWork>),
}

#[derive(Clone)]
pub enum Editing {
    Change(Change),
    Undo,
    Redo,
    SwitchEditor(EditorMode),
    /// Puts back what was typed before a reload. Undo does not take it away again.
    Restore(Rc<KeptWork>),
    /// Sets the seed of the next random input.
    Seed(u64),
    Seek(usize),
}

/// Something that Undo takes back.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Cell(Place, String),
    /// Several cells, from this one on.
    Paste(Place, String),
    Text(String),
    Edit(Edit),
    /// An edit that makes a new input.
    Random(Edit),
    /// One of the many edits of the drag with this number. They are undone together.
    Drag(u32, Edit),
    /// A condition's name, and its new expression.
    Condition(&'static str, String),
    /// The user's Python, as it is typed.
    Python(String),
    /// The open scene with one of our own programs, and with an input that this can be run on.
    Starter(Box<Scene>),
    Code(Code),
    Compare(Option<Code>),
    Example(usize),
    /// One of the lab's conventions, by its place in the menu.
    Convention(usize),
    /// Another input, under the same rules.
    Input(Draft),
    Scene(Box<Scene>),
    AddTest,
    RemoveTest(usize),
    Activity(ActivityChange),
    /// The Markdown of the lesson that is being written.
    LessonText(String),
}

impl Change {
    /// Whether it puts in an input that has nothing to do with the one before.
    pub fn replaces_input(&self) -> bool {
        matches!(self, Self::Example(_) | Self::Input(_) | Self::Random(_))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum ActivityChange {
    Predict(bool),
    Answer {
        step: usize,
        options: u32,
    },
    /// In the round with this index: a pick, the last one taken back, and the end. They do nothing once it is finished.
    Pick(usize, u32),
    TakeBack(usize),
    Finish(usize),
}

/// A student's way through a sheet.
#[derive(Clone)]
pub enum HomeworkAction {
    Name(String),
    /// To a question, counted from 1, or to the front page.
    Turn(Option<usize>),
    Check,
    HandIn,
}

/// A lecturer's work on their own sheet. A number is the index of a question.
#[derive(Clone)]
pub enum SheetAction {
    Type(SheetField, String),
    Choose(usize, Task),
    ToggleVarying(usize),
    /// With a version's index, and a line of its program.
    ToggleKeeping(usize, usize, usize),
    /// As a question of its own, or as another version of this one.
    Add(Box<Question>, Option<usize>),
    MoveUp(usize),
    /// With a version's index. A question goes with its last version.
    Remove(usize, usize),
    /// Puts the lecturer's Python into the question's links, or takes it out of them.
    GivePython(usize, bool),
    /// Takes back the last removal.
    Restore,
    /// Goes on to a new sheet, or to one from a link or a file. The sheet that was open stays in the store.
    Open(Rc<Sheet>),
    /// Goes on to another of the stored sheets.
    Switch(Key),
    /// Removes the open sheet from the store.
    Delete,
}

/// What happens to the work in the store, other than an edit.
#[derive(Clone)]
pub enum StoreAction {
    /// The store has been read or written, so it may hold something new.
    Changed,
    /// Shows the next of the copies that differ, and keeps them all.
    ShowOther(Conflict),
    /// Keeps the copy that is shown, and gives up the others.
    Keep(Conflict),
    RemoveLesson(Key),
    RemoveWork(Student),
    /// A student has removed their work, in this tab or in another.
    WorkRemoved(Student),
}

#[derive(Clone, Copy)]
pub enum SheetField {
    Title,
    Intro,
    QuestionTitle(usize),
    Text(usize),
    Points(usize),
    /// With the index of the limit.
    Limit(usize, usize),
}

/// What a lecturer gives to be marked.
#[derive(Clone)]
pub enum MarkingAction {
    HandIns(String),
    /// The link of the sheet.
    Sheet(String),
    Collected(Collected),
    /// Whether the tab's storage had room for the hand-ins.
    Kept(bool),
}

#[derive(Clone)]
pub enum FileAction {
    Opened(Box<Opened>),
    /// Shows the scene with this index.
    ShowPart(usize),
    /// What is typed for the setting that a log does not state.
    LogSetting(String),
    ToggleChart,
    /// Opens the input that is estimated from the whole log.
    Estimate,
    Close,
}

#[derive(Clone)]
pub enum PlayerAction {
    Move(Move),
    Play,
    TogglePlay,
    /// Play's next step.
    Tick,
    /// Ends playing if the step on screen is the last, or asks a question.
    PauseIfDue,
    /// An index into `SPEEDS`.
    Speed(usize),
    ToggleSkipping,
    /// Picks an option of the quiz, or a part of a log's chart.
    Choose(usize),
    /// Gives the options that are picked as the answer.
    Answer,
    /// Shows whether an answer on a lesson's page is right. They are numbered through the page.
    OpenAnswer(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    Previous,
    Next,
    PreviousPhase,
    NextPhase,
    To(usize),
}

#[derive(Clone)]
pub enum DisplayAction {
    /// The room for the picture has been measured.
    Resize {
        room: Vec2,
        is_compact: bool,
    },
    Zoom(f64),
    ToggleEditing,
    Present(bool),
    ShowTab(Tab),
    ClosePanel,
    ShowCompared(bool),
    ShowResultEarly(bool),
    TooLargeToKeep(bool),
}

/// A tab of the side panel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tab {
    Input,
    Code,
    Tests,
}

impl Tab {
    pub const ALL: [Self; 3] = [Self::Input, Self::Code, Self::Tests];

    pub fn label(self) -> &'static str {
        ["Input", "Code", "Tests"][self as usize]
    }
}

#[derive(Clone)]
pub enum DialogAction {
    Open(Dialog),
    Close,
    Notify(Notice),
    Dismiss,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialog {
    Share,
    Help,
    Tests,
    Lessons,
    Exercise,
    Sheet,
    Marking,
}

/// A message about something other than the input in the editor.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub text: String,
    pub offer: Option<Offer>,
}

/// What was not opened, but can be.
#[derive(Clone, Debug, PartialEq)]
pub enum Offer {
    Scene(Box<Scene>),
    File(Box<Reading>),
}

impl From<Offer> for Action {
    fn from(offer: Offer) -> Self {
        match offer {
            Offer::Scene(scene) => Navigation::Visit(scene).into(),
            Offer::File(reading) => FileAction::Opened(Box::new(Opened::Scenes(*reading))).into(),
        }
    }
}

#[derive(Clone)]
pub enum JobAction {
    /// It takes the place of any job under way.
    Start(Rc<Job>),
    Finished(Rc<Job>, Result<Box<Reply>>),
    /// The reply to a request that the page made by itself.
    Answered(Box<Request>, Result<Box<Reply>>),
    /// The worker's frame for a scene that is too heavy for the page.
    Framed(Box<Scene>, FrameOptions, Result<Rc<Frame>>),
    /// A download has arrived, or could not be fetched.
    Fetched(Download, Option<Fetched>),
    /// Gives up the job that the user is waiting for, or else the run.
    Cancel,
    /// Gives up a request that the page made by itself.
    Stop(Box<Request>),
    /// Makes those that were given up, or failed, again.
    Retry,
}

/// Work that the user has asked of the worker, and is waiting for.
#[derive(Clone, Debug, PartialEq)]
pub enum Job {
    ReadLink(Arc<str>, NavigationCause),
    /// The file itself stays with the browser.
    OpenFile(ReadOptions, Vec<FileInfo>),
    /// The file's name, and the request that gives its text.
    Save(String, Request),
    Shrink(Scene),
    Python(Scene, Starter),
    /// Makes a question of the scene, or another version of the question with this index.
    Draft(Scene, Option<usize>),
    Collect(Vec<FileInfo>),
    /// The reply to each of these two is kept with the page's other answers.
    Check(Request),
    Mark(Request),
}

/// Lets a narrow kind of action stand wherever a wider one is asked for.
macro_rules! widen {
    ($($narrow:ty => $wide:ty: $wrap:expr;)*) => {
        $(impl From<$narrow> for $wide {
            fn from(action: $narrow) -> Self {
                $wrap(action.into())
            }
        })*
    };
}

widen! {
    Navigation => Action: Action::Navigation;
    Editing => Action: Action::Editing;
    FileAction => Action: Action::File;
    PlayerAction => Action: Action::Player;
    DisplayAction => Action: Action::Display;
    DialogAction => Action: Action::Dialog;
    JobAction => Action: Action::Job;
    HomeworkAction => Action: Action::Homework;
    SheetAction => Action: Action::Sheet;
    MarkingAction => Action: Action::Marking;
    StoreAction => Action: Action::Store;
    Change => Action: Action::Editing;
    Change => Editing: Editing::Change;
    Edit => Action: Action::Editing;
    Edit => Editing: Editing::Change;
    Edit => Change: Change::Edit;
    ActivityChange => Action: Action::Editing;
    ActivityChange => Editing: Editing::Change;
    ActivityChange => Change: Change::Activity;
    Move => Action: Action::Player;
    Move => PlayerAction: PlayerAction::Move;
    Job => Action: Action::Job;
    Job => JobAction: JobAction::Start;
}

impl Action {
    /// Whether it puts other work on screen, so that playing and waiting for the worker are over.
    pub fn replaces_work(&self) -> bool {
        self.is_visit() || matches!(self, Self::Editing(Editing::Change(_) | Editing::Undo | Editing::Redo))
    }

    /// Lists the labs whose documents this action may open. It has to wait until the page has fetched them.
    pub fn labs_needed(&self) -> Vec<LabId> {
        match self {
            Self::Navigation(Navigation::Follow(fragment)) => link::lab_of(fragment).into_iter().collect(),
            Self::Navigation(Navigation::Return(_, kept)) => link::lab_of(&kept.link).into_iter().collect(),
            Self::Navigation(Navigation::Arrive(link, _)) => link.scene.iter().map(|scene| scene.lab).collect(),
            Self::Navigation(Navigation::Visit(scene) | Navigation::Open(scene) | Navigation::Turn(scene)) => {
                vec![scene.lab]
            }
            Self::Navigation(Navigation::Enter(lab)) => vec![*lab],
            Self::File(FileAction::Opened(opened)) => match &**opened {
                Opened::Awaiting(scene) => vec![scene.lab],
                Opened::Scenes(reading) => reading.scenes.iter().map(|scene| scene.lab).collect(),
                Opened::ForAnotherLab(_) => Vec::new(),
            },
            _ => Vec::new(),
        }
    }

    /// Whether the user has gone somewhere else.
    pub fn is_visit(&self) -> bool {
        matches!(
            self,
            Self::Navigation(
                Navigation::Follow(_) | Navigation::Return(..) | Navigation::Visit(_) | Navigation::Turn(_)
            )
        )
    }

    pub fn replaces_input(&self) -> bool {
        matches!(self, Self::Editing(Editing::Change(change)) if change.replaces_input())
    }
}
