//! `Scene` as the program works with it. `saved` has its form in files.

use super::activity::{Activity, Attempt, Embed, HandIn, Homework, LessonSource, Predictions};
use super::own_case::OwnCase;
use super::python;
use super::task::Task;
use crate::LabId;
use faultline_base::{Draft, Result, Value, map};
use faultline_core::draft::Form;
use faultline_core::engine::{About, AnyRun, RunOptions};
use faultline_core::rules::{CompiledRules, Rulebook, Rules};
use faultline_core::run::Keep;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The step of someone who is at the last one, wherever an edit moves it.
pub const LAST_STEP: usize = u32::MAX as usize;
/// With more values than this, even writing a scene's link could hold up the page.
const LARGE_FROM: usize = 10_000;

/// Everything on the page is derived from a scene. Its input and its conditions need not be valid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    pub lab: LabId,
    pub input: Draft,
    pub rules: Rules,
    /// One of the lab's strategies, or empty if it has none.
    pub strategy: String,
    pub step: usize,
    /// The rules that run beside `rules`.
    pub compare: Option<Rules>,
    /// Options of the picture, and annotations. Only the lab knows their type, which is its `View`.
    pub view: Value,
    pub cases: Vec<OwnCase>,
    /// What a real system did with this input: the lab's `Recorded`, or null.
    pub recorded: Value,
    pub activity: Activity,
    pub predictions: Predictions,
    pub embed: Embed,
}

impl Scene {
    pub fn new(lab: LabId, input: Draft) -> Self {
        Self {
            lab,
            input,
            rules: Rules::correct(),
            strategy: lab.about().default_strategy().into(),
            step: 0,
            compare: None,
            view: map! {},
            cases: Vec::new(),
            recorded: Value::Null,
            activity: Activity::Exploring,
            predictions: Predictions::default(),
            embed: Embed::default(),
        }
    }

    /// A lesson or an exercise that has yet to be given its input.
    pub fn awaiting(lab: LabId, activity: Activity) -> Self {
        Self { activity, ..Self::new(lab, map! {}) }
    }

    /// A lecturer's own lesson, as its readers get it.
    pub fn reading(lab: LabId, markdown: Arc<str>) -> Self {
        Self::awaiting(lab, Activity::Lesson { source: LessonSource::Markdown(markdown), stop: None })
    }

    pub fn about(&self) -> &'static About {
        self.lab.about()
    }

    pub fn form(&self) -> &'static Form {
        self.about().form(&self.input)
    }

    /// That of the input's convention.
    pub fn rulebook(&self) -> &'static Rulebook {
        self.about().rulebook_for(&self.input).unwrap_or(self.about().rulebook)
    }

    pub fn convention(&self) -> Draft {
        self.about().convention_of(&self.input)
    }

    pub fn compiled_rules(&self) -> Result<CompiledRules> {
        self.rulebook().compile(&self.rules)
    }

    /// Gives the input's warnings.
    pub fn validate(&self) -> Result<Vec<String>> {
        self.compiled_rules()?;
        if let Some(rules) = &self.compare {
            self.rulebook().compile(rules).map_err(|error| error.within("compare"))?;
        }
        for (index, case) in self.cases.iter().enumerate() {
            self.lab.check(&case.input()).map_err(|error| error.within(&format!("test {}", index + 1)))?;
        }
        if self.awaits_input() {
            self.about().rulebook_for(&self.input).map(|_| Vec::new())
        } else {
            self.lab.check(&self.input)
        }
    }

    pub fn run(&self, rules: &Rules) -> Result<Box<dyn AnyRun>> {
        self.run_keeping(rules, Keep::EveryStep)
    }

    pub fn run_keeping(&self, rules: &Rules, keep: Keep) -> Result<Box<dyn AnyRun>> {
        let rules = self.rulebook().compile(rules)?;
        let run = match rules.python {
            Some(_) => python::record(self.lab, &self.input, rules, keep),
            None => self.lab.record(&self.input, RunOptions { rules, strategy: &self.strategy, keep }),
        }?;
        if !self.recorded.is_null() {
            run.note_recorded(&self.recorded);
        }
        Ok(run)
    }

    /// Whether its input was estimated from a log, and so is only one of the possibilities.
    pub fn is_estimate(&self) -> bool {
        self.about().files.log.is_some_and(|log| (log.what_if.caveat)(&self.recorded).is_some())
    }

    pub fn has_python(&self) -> bool {
        self.compare.iter().chain([&self.rules]).any(|rules| rules.python().is_some())
    }

    /// Whether its input, or that of one of its tests, is source code.
    pub fn has_source(&self) -> bool {
        let is_source = |input: &Draft| self.about().editor.source_in(input).is_some();
        is_source(&self.input) || self.cases.iter().any(|case| is_source(&case.input()))
    }

    /// The lab's output, as JSON text of at most so many bytes.
    pub fn solve_to_json(&self, limit: usize) -> Result<String> {
        self.lab.services().solve_to_json(&self.input, self.compiled_rules()?, &self.strategy, limit)
    }

    /// The smallest input found that goes wrong as this one does. None if this one does not go wrong.
    pub fn shrunk_input(&self) -> Result<Option<Draft>> {
        self.lab.services().shrink(&self.input, &self.compiled_rules()?)
    }

    /// Whether the two have the same runs, whatever the step and the view.
    pub fn runs_like(&self, other: &Self) -> bool {
        (self.lab, &self.strategy, &self.rules, &self.compare)
            == (other.lab, &other.strategy, &other.rules, &other.compare)
            && self.input == other.input
    }

    /// Whether even writing its link could hold up the page.
    pub fn is_large(&self) -> bool {
        self.outweighs(LARGE_FROM)
    }

    /// As `Value::outweighs`, for all that it holds.
    pub fn outweighs(&self, limit: usize) -> bool {
        let room = self.cases.iter().try_fold(limit, |room, case| room.checked_sub(case.weight()));
        room.and_then(|room| self.recorded.weigh(self.view.weigh(self.input.weigh(room)?)?)).is_none()
    }

    /// A link to a lesson, an exercise or a sheet need not hold an input: the page asks its worker for one.
    pub fn awaits_input(&self) -> bool {
        !self.about().has_input(&self.input) && self.activity != Activity::Exploring
    }

    pub fn attempt(&self) -> Option<&Attempt> {
        if let Activity::Exercise(attempt) = &self.activity { Some(attempt) } else { None }
    }

    pub fn homework(&self) -> Option<&Homework> {
        if let Activity::Homework(homework) = &self.activity { Some(homework) } else { None }
    }

    /// The kind of exercise or question, until it is handed in.
    pub fn open_task(&self) -> Option<Task> {
        match &self.activity {
            Activity::Exercise(Attempt { task, hand_in: HandIn::NotYet, .. }) => Some(*task),
            Activity::Homework(Homework { task, is_handed_in: false, .. }) => *task,
            _ => None,
        }
    }

    /// The stop of the lesson that is being read, counted from 1.
    pub fn stop(&self) -> Option<usize> {
        if let Activity::Lesson { stop, .. } = self.activity { stop } else { None }
    }

    /// Whether the run stops before each decision.
    pub fn is_predicting(&self) -> bool {
        self.predictions.is_on || self.open_task() == Some(Task::Predict)
    }

    /// The same scene at step 0, which is how its link is compared and kept.
    pub fn rewound(&self) -> Self {
        Self { step: 0, ..self.clone() }
    }

    pub fn without_embed(&self) -> Self {
        Self { embed: Embed::default(), ..self.clone() }
    }

    /// The scene by itself: in no lesson, exercise or embed, and not being predicted.
    pub fn standalone(&self) -> Self {
        Self { activity: Activity::Exploring, predictions: Predictions::default(), ..self.without_embed() }
    }

    /// The scene, with a lesson open for writing.
    pub fn for_writing(&self, markdown: Arc<str>) -> Self {
        Self { activity: Activity::Writing { markdown }, ..self.standalone() }
    }

    /// Takes the input of another scene, with its annotations, and keeps all else.
    pub fn with_input_of(&self, other: &Self) -> Self {
        Self { input: other.input.clone(), view: other.view.clone(), recorded: other.recorded.clone(), ..self.clone() }
    }
}
