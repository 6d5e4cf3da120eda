//! `Stage`, which makes the frame of any step from a scene’s runs.

use super::feedback::{feedback_at, offer_options};
use super::frame::{Frame, FrameOptions, Side, Summary};
use super::outcome::Outcome;
use super::test_table::run_tests;
use super::timeline::Timeline;
use crate::{Embed, Perspective, Scene, Task};
use faultline_base::{Result, sentence};
use faultline_core::code::Code;
use faultline_core::host::Runner;
use faultline_core::lab::About;
use faultline_core::picture::{HAND, Parts, Viewport};
use faultline_core::run::Run;
use faultline_core::run::{Check, Narration, Quiz};
use std::ops::Range;
use std::rc::Rc;

/// The gap between two pictures that stand side by side.
const GUTTER: f64 = 12.0;
/// The height of the name above each of two pictures.
const SIDE_NAME: f64 = 34.0;
/// In a narrower space, compared pictures take turns.
const SIDE_BY_SIDE_FROM: f64 = 620.0;
const SIDE_BY_SIDE_IN_A_MARGIN_FROM: f64 = 400.0;

const NO_FUNCTION: &str = "Your code has no function for this input, so only the built-in code runs.";

/// The recorded runs of a scene. They serve for every step and view of it.
pub struct Stage {
    scene: Scene,
    run: Box<dyn Run>,
    /// The run of the compared code. Without any, this is the run of the correct code, unless that is the scene's own.
    other: Option<Box<dyn Run>>,
    summary: Rc<Summary>,
    /// Whether the runs were allowed to run a program in order to explain its errors.
    explains_by_running: bool,
}

impl Stage {
    /// Runs a scene. The test results of a `previous` stage are kept if only the input has changed, and not its
    /// convention.
    pub async fn new(scene: &Scene, previous: Option<&Stage>, runner: &Runner) -> Result<Self> {
        // Of a program's views, only that of its check has steps that other code would take differently.
        let is_comparable = scene.perspective().is_none_or(|view| view == Perspective::Solving);
        let compare = scene.compare.clone().filter(|_| is_comparable);
        let run = scene.run(&scene.code, runner).await?;
        let lacks_a_function = run.outline().skips_the_users_code.then(|| NO_FUNCTION.into());
        let other_code = compare.clone().or_else(|| (!run.code().is_correct() && is_comparable).then(Code::correct));
        let other = match other_code {
            Some(code) => Some(scene.run(&code, runner).await?),
            None => None,
        };
        let same_tests = previous.filter(|old| {
            (old.scene.lab, &old.scene.code, &old.scene.tests) == (scene.lab, &scene.code, &scene.tests)
                && old.scene.convention() == scene.convention()
        });
        let tests = match same_tests {
            Some(old) => old.summary.tests.clone(),
            None => run_tests(scene, runner).await?,
        };
        let compared_last = other.as_ref().filter(|_| compare.is_some()).unwrap_or(&run).outline().last;
        let summary = Summary {
            last: run.outline().last.max(compared_last),
            first_end: run.outline().last.min(compared_last),
            first_difference: other.as_ref().and_then(|other| run.first_difference(&**other)),
            listing: run.listing().iter().map(|&line| line.into()).collect(),
            warnings: run.warnings().iter().cloned().chain(lacks_a_function).collect(),
            outcome: Outcome::of(&*run),
            other_outcome: other.as_deref().map(Outcome::of),
            tests,
            source: run.source_notes(),
            code_reading: run.code_reading(),
        };
        Ok(Self {
            scene: scene.clone(),
            run,
            other,
            summary: Rc::new(summary),
            explains_by_running: runner.explains_by_running,
        })
    }

    pub fn last(&self) -> usize {
        self.summary.last
    }

    /// Tells whether this stage holds the runs of that scene.
    pub fn serves(&self, scene: &Scene, runner: &Runner) -> bool {
        self.explains_by_running == runner.explains_by_running
            && self.scene.runs_like(scene)
            && self.scene.tests == scene.tests
            && self.scene.recorded == scene.recorded
    }

    /// Makes the frame of a step. The step, the view and the activity are taken from `scene`.
    pub async fn frame(&self, scene: &Scene, options: FrameOptions, runner: &Runner) -> Frame {
        let frame = self.frame_without_feedback(scene, options);
        Frame { feedback: feedback_at(frame.step, &scene.predictions, &self.scene, &*self.run, runner).await, ..frame }
    }

    /// Leaves out the verdict on a prediction, for which other code has to be run. This never waits.
    pub fn frame_without_feedback(&self, scene: &Scene, options: FrameOptions) -> Frame {
        // An exercise is marked on all its questions, so a range must not hide some of them.
        let has_a_form = scene.open_task().is_some_and(Task::has_a_form);
        let range = match scene.homework() {
            // Any other step might show the answer.
            Some(_) if has_a_form => Embed { is_on: false, from: Some(scene.step), to: Some(scene.step) },
            Some(_) => Embed::default(),
            None => scene.embed,
        };
        let last = range.to.map_or(self.last(), |to| to.min(self.last()));
        let first = range.from.unwrap_or(0).min(last);
        let wanted = scene.step.clamp(first, last);
        let (step, quiz) = self.open_question(scene, first..last.min(wanted + 1)).unzip();
        let step = step.unwrap_or(wanted);

        let conceals = has_a_form || (scene.is_predicting() && step < last);
        let runs = self.shown_runs(conceals);
        let (viewport, fits_one_side) = viewport_of_a_side(options.viewport, runs.len() > 1, conceals);
        let viewport = Viewport {
            hidden: Parts::hidden_in(&scene.view),
            is_by_hand: scene.view.has(HAND.key),
            has_final_totals: scene.open_task() == Some(Task::Tune),
            ..viewport
        };
        let side = |&(code, run): &(&Code, &dyn Run)| {
            let step = step.min(run.outline().last);
            let mut drawing = run.draw(step, &scene.view, viewport);
            if conceals {
                drawing.conceal();
            }
            if let Some(quiz) = &quiz {
                offer_options(&quiz.options, &mut drawing, options.picked);
            }
            let narration = run.narrate(step);
            let values = narration.values(run.code());
            let Narration { line, mut sentence, .. } = narration;
            if let Some(remark) = run.remark(step, &scene.view) {
                sentence = sentence!("{sentence} {remark}");
            }
            Side {
                label: self.scene.code_template().label(code).into(),
                is_broken: viewport.is_compared && is_broken_at(run, step),
                sentence,
                line,
                code: run.filled_line(line).trim().into(),
                values,
                drawing: Rc::new(drawing),
            }
        };
        let longest = runs.iter().map(|(_, run)| run.outline()).max_by_key(|outline| outline.last);
        let is_skipped =
            |step| options.skips_idle && runs.iter().all(|(_, run)| step > run.outline().last || run.is_idle(step));

        let own_step = step.min(self.run.outline().last);
        let mut side_tables = self.run.side_tables(own_step, &scene.view);
        // Any table but the source code would give answers away.
        side_tables.retain(|table| table.is_source || !(conceals || scene.open_task().is_some()));
        Frame {
            step,
            first,
            last,
            conceals,
            has_questions_left: scene.open_task().is_some() && self.open_question(scene, first..last).is_some(),
            feedback: None,
            summary: self.summary.clone(),
            timeline: Timeline::new(
                longest.unwrap_or(self.run.outline()),
                scene.about(),
                step,
                first..=last,
                &is_skipped,
            ),
            sides: runs.iter().map(side).collect(),
            fits_one_side,
            row: self.run.narrate(own_step).row,
            checks: if conceals { Vec::new() } else { shown_checks(self.run.checks(own_step), scene.about()) },
            side_tables,
            debugger: self.run.debugger(own_step),
            round: None,
            quiz,
        }
    }

    /// While the user is predicting, this finds the first of these steps whose question has no answer yet.
    fn open_question(&self, scene: &Scene, steps: Range<usize>) -> Option<(usize, Quiz)> {
        let mut unanswered = steps.filter(|&step| scene.predictions.answer_at(step).is_none());
        scene.is_predicting().then(|| unanswered.find_map(|step| Some((step, self.run.quiz(step)?))))?
    }

    /// Lists the runs that are shown, in the order of [`Frame::sides`].
    fn shown_runs(&self, conceals: bool) -> Vec<(&Code, &dyn Run)> {
        let compared = self.scene.compare.as_ref().zip(self.other.as_deref()).filter(|_| !conceals);
        compared.into_iter().chain([(&self.scene.code, &*self.run)]).collect()
    }
}

/// Gives the room for one side's picture, and tells whether two sides have to take turns.
fn viewport_of_a_side(whole: Viewport, is_compared: bool, conceals: bool) -> (Viewport, bool) {
    let least = if whole.is_beside_the_program { SIDE_BY_SIDE_IN_A_MARGIN_FROM } else { SIDE_BY_SIDE_FROM };
    let fits_one_side = is_compared && whole.width < least;
    let width = if is_compared && !fits_one_side { (whole.width - GUTTER) / 2.0 } else { whole.width };
    let height = if is_compared { whole.height - SIDE_NAME } else { whole.height };
    (Viewport { width, height, conceals, is_compared, editing: whole.editing && !conceals, ..whole }, fits_one_side)
}

fn shown_checks(checks: Vec<Check>, about: &About) -> Vec<Check> {
    let is_shown = |check: &Check| check.is_broken() || !about.wording.unfailing_checks.contains(&&*check.name);
    let reword = |mut check: Check| {
        check.name = about.shown_name(&check.name).to_string().into();
        check
    };
    checks.into_iter().filter(is_shown).map(reword).collect()
}

fn is_broken_at(run: &dyn Run, step: usize) -> bool {
    let has_halted = run.outline().halt.is_some() && step == run.outline().last;
    has_halted || run.checks(step).iter().any(Check::is_broken)
}
