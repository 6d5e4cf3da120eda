//! `Scene` as the program works with it. `saved` has its form in files.

use super::activity::{Activity, Embed, LessonSource, Predictions};
use super::homework::{Homework, SheetSource};
use super::own_test::OwnTest;
use super::task::Task;
use crate::LabId;
use faultline_base::RealFigures;
use faultline_base::ViewOptions;
use faultline_base::{Draft, Result};
use faultline_core::code::{Code, CodeTemplate, CompiledCode};
use faultline_core::draft::Schema;
use faultline_core::lab::About;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A scene that has this step stays at the end of its run, however an edit changes the run's length.
pub const LAST_STEP: usize = u32::MAX as usize;
/// With more values than this, even writing a scene's link could hold up the page.
const LARGE_FROM: usize = 10_000;

/// Everything on the page is derived from a scene. Its input and its conditions need not be valid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    pub lab: LabId,
    pub input: Draft,
    pub code: Code,
    /// One of the lab's strategies, or empty if it has none.
    pub strategy: String,
    pub step: usize,
    /// The code that runs beside `code`, if the user is comparing.
    pub compare: Option<Code>,
    /// Options of the picture, and annotations. Only the lab knows their type, which is its `View`.
    pub view: ViewOptions,
    pub tests: Vec<OwnTest>,
    /// What a real system did with this input: the lab's `Recorded`, or null.
    pub recorded: RealFigures,
    pub activity: Activity,
    pub predictions: Predictions,
    pub embed: Embed,
}

impl Scene {
    pub fn new(lab: LabId, input: Draft) -> Self {
        Self {
            lab,
            input,
            code: Code::correct(),
            strategy: lab.about().default_strategy().into(),
            step: 0,
            compare: None,
            view: ViewOptions::empty(),
            tests: Vec::new(),
            recorded: RealFigures::default(),
            activity: Activity::Exploring,
            predictions: Predictions::default(),
            embed: Embed::default(),
        }
    }

    /// Makes the scene of a lesson or a sheet that has yet to be given its input. An exercise states its convention there.
    pub fn awaiting(lab: LabId, activity: Activity) -> Self {
        let input = match &activity {
            Activity::Homework(Homework { sheet: SheetSource::Exercise(exercise), .. }) => exercise.convention.clone(),
            _ => Draft::empty(),
        };
        Self { activity, ..Self::new(lab, input) }
    }

    /// Makes the scene in which readers get a lecturer's own lesson.
    pub fn reading(lab: LabId, markdown: Arc<str>) -> Self {
        Self::awaiting(lab, Activity::Lesson { source: LessonSource::Markdown(markdown), page: None })
    }

    pub fn about(&self) -> &'static About {
        self.lab.about()
    }

    pub fn schema(&self) -> &'static Schema {
        self.about().schema(&self.input)
    }

    /// Gives the conditions and presets of the input's convention.
    pub fn code_template(&self) -> &'static CodeTemplate {
        self.about().code_template_for(&self.input).unwrap_or(self.about().code_template)
    }

    pub fn convention(&self) -> Draft {
        self.about().convention_of(&self.input)
    }

    pub fn compiled_code(&self) -> Result<CompiledCode> {
        self.code_template().compile(&self.code)
    }

    pub fn has_python(&self) -> bool {
        self.compare.iter().chain([&self.code]).any(|code| code.python().is_some())
    }

    /// Tells whether the two scenes have the same runs, whatever their steps and views.
    pub fn runs_like(&self, other: &Self) -> bool {
        (self.lab, &self.strategy, &self.code, &self.compare)
            == (other.lab, &other.strategy, &other.code, &other.compare)
            && self.input == other.input
            && self.execution() == other.execution()
            && self.perspective() == other.perspective()
    }

    /// Tells whether even writing the scene's link could hold up the page.
    pub fn is_large(&self) -> bool {
        self.outweighs(LARGE_FROM)
    }

    /// Tells whether the scene's input, view, figures and tests together hold more than `limit` values.
    pub fn outweighs(&self, limit: usize) -> bool {
        let room = self.tests.iter().try_fold(limit, |room, test| room.checked_sub(test.weight()));
        room.and_then(|room| self.recorded.weigh(self.view.weigh(self.input.weigh(room)?)?)).is_none()
    }

    /// A link to a lesson, an exercise or a sheet need not hold an input: the page asks its worker for one.
    pub fn awaits_input(&self) -> bool {
        !self.about().has_input(&self.input) && self.activity != Activity::Exploring
    }

    pub fn homework(&self) -> Option<&Homework> {
        if let Activity::Homework(homework) = &self.activity { Some(homework) } else { None }
    }

    /// Gives the task of the open question, until the sheet is handed in.
    pub fn open_task(&self) -> Option<Task> {
        match &self.activity {
            Activity::Homework(Homework { task, is_handed_in: false, .. }) => *task,
            _ => None,
        }
    }

    /// Gives the page of the lesson that is being read, counted from 1.
    pub fn page(&self) -> Option<usize> {
        if let Activity::Lesson { page, .. } = self.activity { page } else { None }
    }

    /// Tells whether the run stops before each decision.
    pub fn is_predicting(&self) -> bool {
        self.predictions.is_on || self.open_task() == Some(Task::Predict)
    }

    /// Gives the same scene at step 0, which is how its link is compared and kept.
    pub fn rewound(&self) -> Self {
        Self { step: 0, ..self.clone() }
    }

    pub fn without_embed(&self) -> Self {
        Self { embed: Embed::default(), ..self.clone() }
    }

    /// Gives the scene by itself, so that it is in no lesson, exercise or embed, and is not being predicted.
    pub fn standalone(&self) -> Self {
        Self { activity: Activity::Exploring, predictions: Predictions::default(), ..self.without_embed() }
    }

    /// Gives the scene with a lesson open for writing.
    pub fn for_writing(&self, markdown: Arc<str>) -> Self {
        Self { activity: Activity::Writing { markdown }, ..self.standalone() }
    }

    /// Takes the input of another scene, with its annotations, and keeps all else.
    pub fn with_input_of(&self, other: &Self) -> Self {
        Self { input: other.input.clone(), view: other.view.clone(), recorded: other.recorded.clone(), ..self.clone() }
    }
}
