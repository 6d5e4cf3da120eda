//! Checks a lecturer's question, and makes of each of its scenes the one that students start from.

use super::sheet::{Question, Sheet, Version};
use super::{by_hand, kept_lines, limits};
use crate::classroom::exercise::quizzes;
use crate::formats::python_source;
use faultline_base::RealFigures;
use faultline_base::limits::at_most;
use faultline_base::number::parse_number;
use faultline_base::words::clipped;
use faultline_base::{Draft, Error, Result};
use faultline_core::code::Code;
use faultline_core::draft::editing::merge_groups;
use faultline_core::host::Runner;
use faultline_core::lab::questions::{Compiled, is_within};
use faultline_core::python::Starter;
use faultline_scene::link;
use faultline_scene::stage::Outcome;
use faultline_scene::{LAST_STEP, Scene, Task};
use std::cell::OnceCell;

const MOST_POINTS: f64 = 1_000.0;
const MOST_DECISIONS: usize = 60;
/// Varying an input runs it many times, for each student.
const HEAVIEST_VARIED: usize = 2_000;

/// A question that is known to be valid.
pub struct SetQuestion {
    pub question: Question,
    pub points: f64,
    pub versions: Vec<SetVersion>,
}

pub struct SetVersion {
    pub start: Scene,
    /// For “tune it”, one for each kind of cost.
    pub limits: Vec<u64>,
    tuned: OnceCell<Option<Draft>>,
}

impl SetVersion {
    /// For “tune it”: the input with settings that keep within the limits, if any were found.
    pub fn tuned(&self) -> Option<&Draft> {
        let search = || limits::costs_of(self.start.lab).ok()?.settings_within(&self.start.input, &self.limits);
        self.tuned.get_or_init(search).as_ref()
    }
}

pub async fn set_all(sheet: &Sheet, runner: &Runner) -> Result<Vec<SetQuestion>> {
    if sheet.questions.is_empty() {
        return Err(Error::invalid("the sheet has no question: each begins with a heading such as “## The first one”"));
    }
    let mut questions = Vec::new();
    for (number, question) in (1..).zip(&sheet.questions) {
        let place = format!("question {number} (“{}”)", clipped(&question.title, 40));
        questions.push(SetQuestion::new(question, runner).await.map_err(|error| error.within(&place))?);
    }
    Ok(questions)
}

impl SetQuestion {
    pub async fn new(question: &Question, runner: &Runner) -> Result<Self> {
        let points = parse_number(&question.points.trim().replace(',', "."))
            .filter(|points| (0.0..=MOST_POINTS).contains(points));
        let points = points.ok_or_else(|| Error::invalid("its points must be a number from 0 to 1,000"))?;
        let mut versions = Vec::new();
        for (number, version) in (1..).zip(&question.versions) {
            match set_version(question, version, runner).await {
                Ok(version) => versions.push(version),
                Err(error) if question.versions.len() > 1 => return Err(error.within(&format!("version {number}"))),
                Err(error) => return Err(error),
            }
        }
        Ok(Self { question: question.tidied(), points, versions })
    }
}

async fn set_version(question: &Question, version: &Version, runner: &Runner) -> Result<SetVersion> {
    let (task, linked) = (question.task, link::read(&version.link)?.standalone());
    let mut start =
        Scene { input: merge_groups(linked.about().inputs.fields, &linked.input), step: 0, compare: None, ..linked };
    start.validate(runner).await?;
    let (source, code_template) =
        (start.about().inputs.source_in(&start.input).map(String::from), start.code_template());
    let is_python = start.code.python().is_some();
    // As the student's own rules, so that no preset's name gives the fault away.
    let wrong = code_template.customised(
        &if is_python || start.compiled_code()?.is_correct() { code_template.bug() } else { start.code.clone() },
        None,
    );
    match task {
        Task::Write if source.is_some() => {
            return Err(Error::invalid("Python works on a constraint graph, and not on a program"));
        }
        Task::Write if !is_python => start = python_source::starting_scene(&start, Starter::Blank)?,
        Task::Write | Task::Break if is_python => {}
        Task::Break | Task::Repair => start.code = wrong,
        Task::Predict if !is_python => {}
        _ => start.code = Code::correct(),
    }
    if let (Task::Compile, Some((source, editor))) = (task, source.as_ref().zip(start.about().inputs.source)) {
        start.input = editor.with_text(&start.input, &kept_lines::marked(source, &version.keep)?);
    }
    if question.varies && source.is_some() {
        return Err(Error::invalid("a program has no values to vary; add other programs as versions of the question"));
    } else if question.varies && start.input.outweighs(HEAVIEST_VARIED) {
        return Err(Error::too_large("an input of more than 2,000 values cannot be varied"));
    }
    if task == Task::Tune {
        // The limits are on the costs of these very objects, so the picture has to show those, and no log's ranges.
        start.recorded = RealFigures::default();
    }
    start.step = if task.is_in_parts() { 0 } else { LAST_STEP };
    let limits =
        if task == Task::Tune { limits::read(&question.limits, limits::costs_of(start.lab)?)? } else { Vec::new() };
    parts(task, &start, &limits, runner).await?;
    Ok(SetVersion { start, limits, tuned: OnceCell::new() })
}

pub async fn compiled(scene: &Scene, runner: &Runner) -> Result<Compiled> {
    if scene.about().inputs.source_in(&scene.input).is_none() {
        return Err(Error::invalid("this needs a program"));
    }
    scene.lab.whole().teaching.compile(&scene.input, runner).await
}

/// In how many parts a task is answered. Fails if the scene gives nothing to do.
pub async fn parts(task: Task, start: &Scene, limits: &[u64], runner: &Runner) -> Result<usize> {
    let fails = async || start.run(&start.code, runner).await.map(|run| Outcome::of(&*run).fails());
    let problem = match task {
        Task::Do => return Ok(by_hand::rounds(start, runner).await?.len()),
        Task::Predict => match quizzes(&*start.run(&start.code, runner).await?).len() {
            0 => "this run makes no decision to predict",
            decisions => return at_most(decisions, MOST_DECISIONS, "decisions to predict").map(|()| decisions),
        },
        Task::Break if start.code.python().is_none() && fails().await? => {
            "this input breaks the wrong code already; choose one on which it still works"
        }
        Task::Repair if !fails().await? => "the wrong code works on this input; choose one that shows its fault",
        Task::Tune if is_within(&limits::costs_of(start.lab)?.of(&start.input)?, limits) => {
            "the scene’s own settings keep within these limits already; lower a limit"
        }
        Task::Compile if compiled(start, runner).await?.errors.is_empty() => "this program has no error to mend",
        Task::Write
            if python_source::functions_for(start.lab, start.code.python().map_or("", |code| code)).is_empty() =>
        {
            "its Python defines no function that the lab calls"
        }
        _ => return Ok(1),
    };
    Err(Error::invalid(problem))
}
