//! All that can happen to the page. Each kind of action has its own reducer.

use super::downloads::{Download, Fetched};
use super::session::{DocumentId, EditorMode, SavedWork, UndoOrRedo, VisitId};
use crate::store::{Conflict, Key, Student};
use faultline_base::{Draft, Edit, Place, Result, ViewOptions};
use faultline_core::code::Code;
use faultline_core::picture::Vec2;
use faultline_core::python::Starter;
use faultline_scene::LabId;
use faultline_scene::link;
use faultline_scene::link::Inspected;
use faultline_scene::stage::{Frame, FrameOptions};
use faultline_scene::{Scene, Task};
use faultline_service::classroom::marking::files::{Collected, FileInfo};
use faultline_service::classroom::sheet::{Question, Sheet};
use faultline_service::formats::options::ReadOptions;
use faultline_service::formats::reading::Reading;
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
    Lesson(LessonAction),
    Sheet(SheetAction),
    Marking(MarkingAction),
    Store(StoreAction),
}

#[derive(Clone)]
pub enum Navigation {
    /// A link, or the user's hand, has led to this fragment in a new entry of the browser's history.
    Follow(String),
    /// Back, Forward or a reload has led to an entry that the page wrote.
    Return(VisitId, Rc<SavedWork>),
    /// A link has been read.
    Arrive(Box<Inspected>, NavigationCause),
    /// Opens a scene, or turns to a page, in a new entry of the browser's history.
    Visit(Box<Scene>),
    /// Puts a scene into its document, in the same entry of the browser's history.
    Open(Box<Scene>),
    /// Opens the scene of an entry from before a reload, with all that was typed there.
    Restore(Box<Scene>, Rc<SavedWork>),
    /// Turns to a page of a lesson or of homework, in the same entry, and shows it as it was left.
    Turn(Box<Scene>),
    /// Shows a lab as it was left.
    Enter(LabId),
    /// Shows a document that has been open before, as it was left.
    Show(DocumentId),
}

/// How the page came to an address.
#[derive(Clone, Debug, PartialEq)]
pub enum NavigationCause {
    /// The user followed a link, or typed the address.
    Link,
    /// The page itself wrote the address for this work, so it opens even if its scene is not valid.
    History(Rc<SavedWork>),
}

/// What the user does to the open document.
#[derive(Clone)]
pub enum Editing {
    Change(Change),
    Undo,
    Redo,
    /// A drag has begun or ended, so the next change is not undone together with the last.
    EndUndoStep,
    SwitchEditor(EditorMode),
    /// Gives the name and the new text of a field that is no part of the scene, such as “Key to insert”.
    Field(String, String),
    /// Sets the seed of the next random input.
    Seed(u64),
    Seek(usize),
}

/// Something that Undo takes back.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Cell(Place, String),
    /// Fills several cells of the table, from this one on.
    Paste(Place, String),
    /// Gives the new text of the text box, or of the program.
    Text(String),
    Edit(Edit),
    /// An edit that makes a new input.
    Random(Edit),
    /// One of the many edits of a drag in the picture. They are undone together.
    Drag(Edit),
    /// Gives a condition's name, and its new expression.
    Condition(&'static str, String),
    /// Gives the user's Python, as it is typed.
    Python(String),
    /// Takes the code of this scene, which is one of our Python programs, and an input that it can be run on.
    Starter(Box<Scene>),
    Code(Code),
    Compare(Option<Code>),
    Example(usize),
    /// Chooses one of the lab's conventions, by its place in the menu.
    Convention(usize),
    /// Tries another input under the same code.
    Input(Draft),
    /// Opens an input that suits the user's Python, at its first step.
    FittingInput(Draft),
    /// Gives a job to another function of the user's Python, as in `extract=poll`, and perhaps opens an input too.
    Choice(String, Option<Draft>),
    /// Switches from the lab's plain form of input to a program.
    ToProgram,
    /// Switches from a program to the plain input that was worked out from it.
    PlainForm(Draft, ViewOptions),
    /// Goes back to the input with this index in the document's earlier work.
    EarlierInput(usize),
    /// Goes back to the code with this index in the document's earlier work.
    EarlierCode(usize),
    AddTest,
    RemoveTest(usize),
    Activity(ActivityChange),
}

impl Change {
    /// Tells whether this puts in an input that is not an edit of the one before.
    pub fn replaces_input(&self) -> bool {
        matches!(
            self,
            Self::Example(_)
                | Self::Input(_)
                | Self::FittingInput(_)
                | Self::Random(_)
                | Self::ToProgram
                | Self::PlainForm(..)
                | Self::EarlierInput(_)
        )
    }

    /// Tells whether this gives an answer, which Undo must not take back.
    pub fn is_final(&self) -> bool {
        matches!(self, Self::Activity(ActivityChange::Answer { .. } | ActivityChange::Finish(_)))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum ActivityChange {
    Predict(bool),
    Answer {
        step: usize,
        options: u32,
    },
    /// These three make a pick in the round with this index, take its last pick back, and finish the round. They do
    /// nothing to a round that is finished.
    Pick(usize, u32),
    TakeBack(usize),
    Finish(usize),
    /// Gives the new text of the field with this index in a question's form.
    Type(usize, String),
}

/// A student's way through a sheet.
#[derive(Clone)]
pub enum HomeworkAction {
    Name(String),
    /// Turns to a question, counted from 1, or to the front page.
    Turn(Option<usize>),
    Check,
    HandIn,
}

/// A lecturer's work on the lesson that is being written.
#[derive(Clone)]
pub enum LessonAction {
    /// Replaces the lesson's Markdown.
    Type(String),
    Travel(UndoOrRedo),
}

/// A lecturer's work on their own sheet. A number is the index of a question.
#[derive(Clone)]
pub enum SheetAction {
    Type(SheetField, String),
    Choose(usize, Task),
    ToggleVarying(usize),
    ToggleForbiddingClone(usize),
    ToggleLogarithmic(usize),
    /// Lists what an answer to a version may print. The second number is the version's index.
    Outputs(usize, usize, Vec<String>),
    /// Says whether a line of a program has to stay. The further numbers are the version's index and the line.
    ToggleKeeping(usize, usize, usize),
    /// Adds a question or, if an index is given, adds it as another version of the question there.
    Add(Box<Question>, Option<usize>),
    MoveUp(usize),
    /// Removes the version with the second index. Removing the last version removes the question.
    Remove(usize, usize),
    /// Puts the lecturer's Python into the question's links, or takes it out of them.
    GivePython(usize, bool),
    Travel(UndoOrRedo),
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

#[derive(Clone, Copy, PartialEq)]
pub enum SheetField {
    Title,
    Intro,
    QuestionTitle(usize),
    Text(usize),
    Points(usize),
    /// The second number is the index of the limit.
    Limit(usize, usize),
    Ask(usize),
    /// The second number is the index of the version.
    Callers(usize, usize),
}

/// What a lecturer gives to be marked.
#[derive(Clone)]
pub enum MarkingAction {
    HandIns(String),
    /// The link of the sheet.
    Sheet(String),
    Collected(Collected),
    RemoveFiles,
    /// Chooses the one question to mark, by its number, or all of them.
    Question(Option<usize>),
    RemoveRoster,
    /// Chooses the roster's column for the marks, by its title. An empty title stands for a new column.
    Column(String),
    /// Says which student of the roster the row with this index belongs to, or takes that back.
    Match(usize, Option<String>),
    /// These two say whether the tab's storage had room for the pasted text, and for the files.
    KeptText(bool),
    KeptFiles(bool),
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
    /// Takes the next step while playing.
    Tick,
    /// Ends playing if the step on screen is the last, or asks a question.
    PauseIfDue,
    /// Chooses the speed with this index in `SPEEDS`.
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
    /// The room beside a program's lines has been measured, in the units of a drawing.
    ResizeMargin {
        width: f64,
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
        match self {
            Self::Input => "Input",
            Self::Code => "Code",
            Self::Tests => "Tests",
        }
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
    OwnLessons,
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

/// Something that the page did not open, and offers to open anyway.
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
    /// Starts a job, in place of any that is under way.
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
    /// Repeats the requests that were given up, or that failed.
    Retry,
}

/// Work that the user has asked of the worker, and is waiting for.
#[derive(Clone, Debug, PartialEq)]
pub enum Job {
    ReadLink(Arc<str>, NavigationCause),
    /// Reads the files that `ui::worker` is holding, which these describe.
    OpenFile(ReadOptions, Vec<FileInfo>),
    /// Opens the lab's sample of a real tool's log.
    OpenSample(LabId),
    /// Saves a file with this name. The request gives its text.
    Save(String, Request),
    Shrink(Scene),
    Python(Scene, Starter),
    /// Opens the input that does what the driver of the scene's Python does.
    OwnExample(Scene),
    /// Switches from the scene's program to its plain form. If the program has none, the change is made instead.
    PlainForm(Scene, Change),
    /// Makes a question of the scene, or another version of the question with this index.
    Draft(Scene, Option<usize>),
    Collect(Vec<FileInfo>),
    /// The replies to `Check` and to `Mark` are kept in `Answers`.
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
    LessonAction => Action: Action::Lesson;
    SheetAction => Action: Action::Sheet;
    MarkingAction => Action: Action::Marking;
    StoreAction => Action: Action::Store;
    Change => Action: Action::Editing;
    Change => Editing: Editing::Change;
    Edit => Action: Action::Editing;
    Edit => Editing: Editing::Change;
    ActivityChange => Action: Action::Editing;
    ActivityChange => Editing: Editing::Change;
    ActivityChange => Change: Change::Activity;
    Move => Action: Action::Player;
    Move => PlayerAction: PlayerAction::Move;
    Job => Action: Action::Job;
    Job => JobAction: JobAction::Start;
}

impl From<Edit> for Change {
    /// Opening another input is no edit of the present one, which has to be kept.
    fn from(edit: Edit) -> Self {
        match edit {
            Edit::Open(input) => Self::PlainForm(input, ViewOptions::empty()),
            edit => Self::Edit(edit),
        }
    }
}

impl Action {
    /// Tells whether the action puts other work on screen, which ends playing and any waiting for the worker.
    pub fn replaces_work(&self) -> bool {
        self.is_visit() || matches!(self, Self::Editing(Editing::Change(_) | Editing::Undo | Editing::Redo))
    }

    /// Lists the labs whose documents this action may open. It has to wait until the page has fetched them.
    pub fn labs_needed(&self) -> Vec<LabId> {
        match self {
            Self::Navigation(Navigation::Follow(fragment)) => link::lab_of(fragment).into_iter().collect(),
            Self::Navigation(Navigation::Return(_, saved)) => link::lab_of(&saved.link).into_iter().collect(),
            Self::Navigation(Navigation::Arrive(link, _)) => link.scene.iter().map(|scene| scene.lab).collect(),
            Self::Navigation(
                Navigation::Visit(scene)
                | Navigation::Open(scene)
                | Navigation::Restore(scene, _)
                | Navigation::Turn(scene),
            ) => vec![scene.lab],
            Self::Navigation(Navigation::Enter(lab)) => vec![*lab],
            Self::File(FileAction::Opened(opened)) => match &**opened {
                Opened::Awaiting(scene) => vec![scene.lab],
                Opened::Scenes(reading) => reading.scenes.iter().map(|scene| scene.lab).collect(),
                Opened::ForAnotherLab(_) => Vec::new(),
            },
            _ => Vec::new(),
        }
    }

    /// Tells whether the action takes the user somewhere else.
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
