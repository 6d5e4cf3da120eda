//! Checks a question, and turns each of its scenes into the one that students start from.

use super::exercise;
use crate::classroom::sheet::{Question, Sheet, Version, sheet_file};
use crate::classroom::tasks::{self, tune};
use faultline_base::number::parse_number;
use faultline_base::words::clipped;
use faultline_base::{Draft, Error, Result};
use faultline_core::draft::editing::merge_groups;
use faultline_core::host::Runner;
use faultline_scene::examples::first_example;
use faultline_scene::{LAST_STEP, LabId, Scene, SheetSource, Task, link};
use std::cell::OnceCell;

const MOST_POINTS: f64 = 1_000.0;
/// The most values that an input may have if it varies. Varying runs it many times for each student.
const MOST_VARIED_VALUES: usize = 2_000;

/// A question that is known to be valid.
pub struct SetQuestion {
    pub question: Question,
    pub points: f64,
    pub versions: Vec<SetVersion>,
}

pub struct SetVersion {
    pub start: Scene,
    pub terms: Terms,
    /// Whether the scene was generated for an exercise, and not chosen by a lecturer.
    pub is_generated: bool,
    tuned: OnceCell<Option<Draft>>,
}

/// What a question asks for, beside its task and its scene.
#[derive(Default)]
pub struct Terms {
    /// For “Tune it”, this has the limit of each kind of cost.
    pub limits: Vec<u64>,
    /// The question's Markdown, which has the options of multiple choice.
    pub text: String,
    pub ask: String,
    pub forbids_clone: bool,
    pub is_logarithmic: bool,
    /// The lecturer's own settings for this scene.
    pub version: Version,
}

impl SetVersion {
    pub(super) fn generated(start: Scene) -> Self {
        Self { start, terms: Terms::default(), is_generated: true, tuned: OnceCell::new() }
    }

    /// For “Tune it”, this gives the input with settings that keep within the limits, if the search finds any.
    pub fn tuned(&self) -> Option<&Draft> {
        let search = || tune::costs_of(self.start.lab).ok()?.settings_within(&self.start.input, &self.terms.limits);
        self.tuned.get_or_init(search).as_ref()
    }
}

pub async fn set_all(sheet: &Sheet, runner: &Runner) -> Result<Vec<SetQuestion>> {
    if sheet.questions.is_empty() {
        return Err(Error::invalid("the sheet has no question: each begins with a heading such as “## The first one”"));
    }
    let mut questions = Vec::new();
    for number in 1..=sheet.questions.len() {
        questions.push(set_numbered(sheet, number, runner).await?);
    }
    Ok(questions)
}

/// Sets only the question with this number, counted from 1.
pub async fn set_one(
    sheet: &SheetSource,
    number: usize,
    student: Option<&str>,
    runner: &Runner,
) -> Result<SetQuestion> {
    match sheet {
        SheetSource::Markdown(markdown) => set_numbered(&sheet_file::read(markdown)?, number, runner).await,
        SheetSource::Exercise(exercise) if number == 1 => exercise::set(exercise, student, runner).await,
        SheetSource::Exercise(_) => Err(no_question(number)),
    }
}

async fn set_numbered(sheet: &Sheet, number: usize, runner: &Runner) -> Result<SetQuestion> {
    let question = sheet.questions.get(number.wrapping_sub(1)).ok_or_else(|| no_question(number))?;
    let place = format!("question {number} (“{}”)", clipped(&question.title, 40));
    SetQuestion::new(question, runner).await.map_err(|error| error.within(&place))
}

fn no_question(number: usize) -> Error {
    Error::invalid(format!("there is no question {number}"))
}

impl SetQuestion {
    pub async fn new(question: &Question, runner: &Runner) -> Result<Self> {
        let points = parse_number(&question.points.trim().replace(',', "."));
        let Some(points) = points.filter(|points| (0.0..=MOST_POINTS).contains(points)) else {
            return Err(Error::invalid("its points must be a number from 0 to 1,000"));
        };
        let mut versions = Vec::new();
        for (index, version) in question.versions.iter().enumerate() {
            match set_version(question, version, runner).await {
                Ok(version) => versions.push(version),
                Err(error) if question.versions.len() == 1 => return Err(error),
                Err(error) => return Err(error.within(&format!("version {}", index + 1))),
            }
        }
        Ok(Self { question: question.tidied(), points, versions })
    }
}

async fn set_version(question: &Question, version: &Version, runner: &Runner) -> Result<SetVersion> {
    let mut scene = match question.task {
        // A question has to stand in some lab, even if it shows nothing of it.
        Task::Choice if version.link.is_empty() => first_example(LabId::FIRST),
        _ if version.link.is_empty() => return Err(Error::invalid("only multiple choice can do without a scene")),
        _ => link::read(&version.link)?.standalone(),
    };
    scene.input = merge_groups(scene.about().inputs.fields, &scene.input);
    scene.compare = None;
    scene.validate(runner).await?;

    let task = tasks::definition(question.task);
    let mut start = task.start(scene, version)?;
    start.step = match question.task {
        Task::Choice => start.step,
        task if task.can_be_checked() => LAST_STEP,
        _ => 0,
    };
    if question.varies && question.task != Task::Choice {
        check_that_it_can_vary(&start)?;
    }
    let Question { text, ask, forbids_clone, is_logarithmic, .. } = question.tidied();
    let limits = task.limits(question, &start)?;
    let terms = Terms { limits, text, ask, forbids_clone, is_logarithmic, version: version.clone() };
    task.parts(&start, &terms, runner).await?;
    Ok(SetVersion { start, terms, is_generated: false, tuned: OnceCell::new() })
}

fn check_that_it_can_vary(scene: &Scene) -> Result<()> {
    if tasks::program_in(scene).is_some() {
        return Err(Error::invalid("a program has no values to vary; add other programs as versions of the question"));
    }
    if scene.input.outweighs(MOST_VARIED_VALUES) {
        return Err(Error::too_large("an input of more than 2,000 values cannot be varied"));
    }
    Ok(())
}
