//! The messages between the page and its worker. They are never stored, so they may change freely.

use crate::api::files::ExportKind;
use crate::classroom::handout::HandoutOptions;
use crate::classroom::lesson::Lesson;
use crate::classroom::marking::Batch;
use crate::classroom::marking::files::{Collected, FileInfo};
use crate::classroom::marking::marks::Marks;
use crate::classroom::marking::roster::{FilledRoster, RosterChoices};
use crate::classroom::qr::QrPath;
use crate::classroom::setting::posing::PosedSheet;
use crate::classroom::sheet::Question;
use crate::classroom::sheet::vetting::Vetting;
use crate::classroom::tasks::grade::Grade;
use crate::formats::options::ReadOptions;
use crate::formats::reading::Reading;
use faultline_base::fix::Fix;
use faultline_base::{Draft, Error, Result};
use faultline_core::code::Code;
use faultline_core::host::Unit;
use faultline_core::python::Starter;
use faultline_core::search::Counterexample;
use faultline_scene::LabId;
use faultline_scene::SceneUpdate;
use faultline_scene::link::Inspected;
use faultline_scene::stage::{Frame, FrameOptions};
use faultline_scene::{LessonSource, Scene, SheetSource};
use faultline_unpack::exact::ExactText;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// Asks for a step of a scene. The worker keeps the runs, so that the next step is quick.
    Frame(SceneUpdate, FrameOptions),
    Search {
        lab: LabId,
        convention: Draft,
        code: Code,
        baseline: Code,
    },
    Shrink(Scene),
    /// Asks for edits after which the scene's program compiles.
    Fixes(Scene),
    /// Asks for the scene with one of our own Python programs as its code.
    Python(Scene, Starter),
    /// Asks for the input that does what the driver of the scene's Python does.
    OwnExample(Scene),
    WriteLink(Scene),
    ReadLink(Arc<str>),
    /// Reads the text, or the files, that are sent along.
    Open(ReadOptions, Vec<FileInfo>),
    /// Reads the lab's sample log.
    OpenSample(LabId),
    Export(Scene, ExportKind),
    Handout(Scene, HandoutOptions),
    Lesson(LessonSource),
    /// Makes a question for a sheet from this scene.
    Draft(Scene),
    /// Looks for what is wrong with each of these questions.
    Vet(Vec<Question>),
    /// Asks for a sheet as the student with this name gets it.
    Pose(SheetSource, Option<String>),
    /// Grades the answer to one question, which is counted from 1.
    Check {
        sheet: SheetSource,
        student: Option<String>,
        question: usize,
        work: Scene,
    },
    /// Finds the hand-ins, a sheet and a roster in the files that are sent along.
    Collect(Vec<FileInfo>),
    /// The lecturer's sheet is used only if one of the hand-ins is for a written sheet.
    Mark(Batch),
    Roster(Rc<ExactText>, Rc<Marks>, RosterChoices),
    QrCode(String),
}

impl Request {
    /// The site's build reads the built-in lessons ahead of time. For one of those, this gives the file that holds it.
    pub fn prepared_file(&self) -> Option<String> {
        let Self::Lesson(LessonSource::BuiltIn(name)) = self else { return None };
        let mut lessons = LabId::all().flat_map(|lab| lab.about().lesson_titles);
        lessons.any(|(known, _)| known == name).then(|| format!("lesson-{name}.bin"))
    }

    pub fn progress_unit(&self) -> Unit {
        match self {
            Self::Search { .. } | Self::Shrink(_) | Self::Check { .. } => Unit::TriedInput,
            Self::Mark(..) => Unit::MarkedHandIn,
            _ => Unit::Step,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    Frame(Rc<Frame>),
    Counterexample(Counterexample),
    /// There is no smaller input if the given one does not go wrong.
    Shrunk(Option<Draft>),
    OwnExample(Draft),
    Fixes(Vec<Fix>),
    Python(Scene),
    Link(String),
    Inspected(Inspected),
    Opened(Opened),
    /// The text of a file to save.
    File(String),
    Lesson(Lesson),
    Question(Question),
    /// There is an item for each question.
    Vetted(Vec<Vetting>),
    Posed(PosedSheet),
    Grade(Grade),
    Collected(Collected),
    Marks(Rc<Marks>),
    /// The roster, and the same as a file in its own encoding.
    Roster((FilledRoster, Rc<[u8]>)),
    QrCode(QrPath),
}

impl Reply {
    pub fn into_frame(self) -> Result<Rc<Frame>> {
        if let Self::Frame(frame) = self { Ok(frame) } else { Err(mismatch()) }
    }
}

/// A file as the page opens it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Opened {
    /// A scene that waits for the lesson or the sheet in the file.
    Awaiting(Box<Scene>),
    Scenes(Reading),
    /// Columns without a header that fit another lab than the open one. They may well be meant for the open one.
    ForAnotherLab(Reading),
}

pub fn to_bytes(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("postcard holds every message")
}

pub fn from_bytes<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    postcard::from_bytes(bytes).map_err(|_| mismatch())
}

fn mismatch() -> Error {
    Error::unreadable("the page and its worker do not match; reload the page")
}
