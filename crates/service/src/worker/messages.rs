//! The messages between the page and its worker. They are never stored, so they may change freely.

use crate::api::files::ExportKind;
use crate::classroom::exercise::Exercise;
use crate::classroom::grade::Grade;
use crate::classroom::handout::HandoutOptions;
use crate::classroom::homework::drafting::Flaw;
use crate::classroom::homework::marks::HomeworkMarks;
use crate::classroom::homework::posing::PosedSheet;
use crate::classroom::homework::sheet::Question;
use crate::classroom::lesson::Lesson;
use crate::classroom::marking::MarkSheet;
use crate::classroom::qr::QrPath;
use crate::formats::options::ReadOptions;
use crate::formats::reading::Reading;
use faultline_base::{Draft, Error, Result};
use faultline_core::code::Code;
use faultline_core::host::Unit;
use faultline_core::python::Starter;
use faultline_core::search::Counterexample;
use faultline_scene::LabId;
use faultline_scene::SceneUpdate;
use faultline_scene::link::Inspected;
use faultline_scene::stage::{Frame, FrameOptions};
use faultline_scene::{LessonSource, Scene};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// The worker keeps the runs, so that the next step is quick.
    Frame(SceneUpdate, FrameOptions),
    Search {
        lab: LabId,
        convention: Draft,
        code: Code,
        baseline: Code,
    },
    Shrink(Scene),
    /// The scene with one of our own Python programs as its code.
    Python(Scene, Starter),
    WriteLink(Scene),
    ReadLink(Arc<str>),
    /// Reads the text, or the files, that are sent along.
    Open(ReadOptions, Vec<FileInfo>),
    Export(Scene, ExportKind),
    Handout(Scene, HandoutOptions),
    Lesson(LessonSource),
    Exercise(Exercise),
    /// A question for a sheet, made from this scene.
    Draft(Scene),
    Vet(Vec<Question>),
    /// A sheet's Markdown, and the student's name.
    Pose(Arc<str>, Option<String>),
    Check {
        sheet: Arc<str>,
        student: Option<String>,
        question: usize,
        work: Scene,
    },
    /// Finds the links, and a sheet, in the files that are sent along.
    Collect(Vec<FileInfo>),
    /// A text with hand-ins, and the sheet that homework among them is marked against.
    Mark(Arc<str>, Option<Arc<str>>),
    QrCode(String),
}

impl Request {
    /// The site's build answers some requests ahead of time. For those, this gives the file that holds the reply.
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
    /// None if the input does not go wrong.
    Shrunk(Option<Draft>),
    Python(Scene),
    Link(String),
    Inspected(Inspected),
    Opened(Opened),
    /// The text of a file to save.
    File(String),
    Lesson(Lesson),
    /// The scene that an exercise starts from.
    Exercise(Scene),
    Question(Question),
    /// One for each question.
    Flaws(Vec<Option<Flaw>>),
    Posed(PosedSheet),
    Grade(Grade),
    Collected(Collected),
    MarkSheet(MarkSheet),
    HomeworkMarks(HomeworkMarks),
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
    Awaiting(Scene),
    Scenes(Reading),
    /// Columns without a header that fit another lab than the open one. They may well be meant for the open one.
    ForAnotherLab(Reading),
}

/// What the files that a lecturer wants marked hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Collected {
    pub hand_ins: String,
    /// The file's name and the link of each sheet that was among them. Any of these may be a student's copy.
    pub sheets: Vec<(String, String)>,
    /// A sentence for each file that gave nothing.
    pub unread: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileInfo {
    pub name: String,
    /// In bytes.
    pub size: usize,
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
