//! The runs of a scene, and all that is shown of them at one step.

use super::activity::{is_predicting, open_task};
use super::cases::{self, Case};
use super::timeline::Timeline;
use crate::engine::activity::{FROM, TO};
use crate::engine::check::{Check, Status};
use crate::engine::drawing::{Drawing, Viewport};
use crate::engine::lab::{Aside, ResultRow, Run};
use crate::engine::quiz::Quiz;
use crate::engine::rules::Rules;
use crate::engine::{Result, Scene};
use std::rc::Rc;

/// Between two pictures side by side.
const GUTTER: f64 = 12.0;
const SIDE_NAME: f64 = 28.0;
/// In a narrower space, compared pictures stand one above the other.
const SIDE_BY_SIDE_FROM: f64 = 620.0;

pub struct Stage {
    scene: Scene,
    run: Box<dyn Run>,
    /// The compared rules, or else the correct ones if these are not.
    other: Option<Box<dyn Run>>,
    summary: Rc<Summary>,
}

/// What does not change from step to step.
#[derive(Debug, PartialEq)]
pub struct Summary {
    pub last: usize,
    /// The first step at which the two runs part.
    pub parting: Option<usize>,
    pub code: Vec<&'static str>,
    pub warnings: Vec<String>,
    pub outcome: Outcome,
    pub other_outcome: Option<Outcome>,
    pub cases: Vec<Case>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// Empty if the run halts.
    pub rows: Vec<ResultRow>,
    /// How it halts, as the API says it.
    pub halt: Option<&'static str>,
    /// The first check that is broken at the end.
    pub broken: Option<&'static str>,
}

#[derive(Debug, PartialEq)]
pub struct Frame {
    pub step: usize,
    /// The steps that can be reached, which an embed may narrow.
    pub first: usize,
    pub last: usize,
    /// Whether what the run will do is hidden, because the user is predicting it.
    pub conceals: bool,
    pub quiz: Option<Quiz>,
    /// In an exercise: whether any step has a question without an answer.
    pub has_questions_left: bool,
    /// On the answer that this step reveals.
    pub feedback: Option<String>,
    pub summary: Rc<Summary>,
    /// The compared rules first, if there are any; the scene's own last.
    pub sides: Vec<Side>,
    pub line: usize,
    /// The current condition with its values.
    pub values: Option<String>,
    pub row: Option<(&'static str, usize)>,
    pub checks: Vec<Check>,
    pub asides: Vec<Aside>,
    pub timeline: Timeline,
    pub is_stacked: bool,
}

#[derive(Debug, PartialEq)]
pub struct Side {
    pub label: &'static str,
    pub is_broken: bool,
    pub sentence: String,
    pub drawing: Rc<Drawing>,
}

/// How the page wants its frames.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outlook {
    pub viewport: Viewport,
    pub skips_idle: bool,
    /// The options of a quiz that are picked so far.
    pub picked: u32,
}

impl Outlook {
    pub fn of(viewport: Viewport) -> Self {
        Self { viewport, skips_idle: false, picked: 0 }
    }
}

impl Outcome {
    pub fn of(run: &dyn Run) -> Self {
        let halt = run.outline().halt.as_ref().map(|halt| halt.code.as_str());
        let broken =
            run.checks(run.outline().last).iter().find(|check| check.status == Status::Broken).map(|check| check.name);
        Self { rows: if halt.is_none() { run.result() } else { Vec::new() }, halt, broken }
    }

    pub fn fails(&self) -> bool {
        self.halt.is_some() || self.broken.is_some()
    }

    pub fn agrees_with(&self, other: &Self) -> bool {
        (&self.rows, self.halt) == (&other.rows, other.halt)
    }
}

impl Stage {
    /// The cases table of a `previous` stage is kept if only the input has changed.
    pub fn new(scene: &Scene, previous: Option<&Stage>) -> Result<Self> {
        let run = scene.run(&scene.rules)?;
        let other_rules = scene.compare.clone().or_else(|| (!run.program().is_correct()).then(Rules::correct));
        let other = other_rules.map(|rules| scene.run(&rules)).transpose()?;
        let same_cases = previous.filter(|old| {
            old.scene.about().id == scene.about().id
                && (&old.scene.rules, &old.scene.cases) == (&scene.rules, &scene.cases)
        });
        let compared_last = other.as_ref().filter(|_| scene.compare.is_some()).map_or(0, |other| other.outline().last);
        let summary = Summary {
            last: run.outline().last.max(compared_last),
            parting: other.as_ref().and_then(|other| run.parts_from(&**other)),
            code: run.code().into(),
            warnings: run.warnings().into(),
            outcome: Outcome::of(&*run),
            other_outcome: other.as_deref().map(Outcome::of),
            cases: same_cases.map_or_else(|| cases::judge(scene), |old| old.summary.cases.clone()),
        };
        Ok(Self { scene: scene.clone(), run, other, summary: Rc::new(summary) })
    }

    pub fn last(&self) -> usize {
        self.summary.last
    }

    /// Whether these are the runs of a scene.
    pub fn serves(&self, scene: &Scene) -> bool {
        self.scene.runs_like(scene) && self.scene.cases == scene.cases
    }

    /// The step to show, and the question that keeps the user from going further.
    fn reach(&self, scene: &Scene, first: usize, last: usize) -> (usize, Option<Quiz>) {
        let step = scene.step.clamp(first, last);
        let unanswered = (first..last.min(step + 1)).filter(|&step| scene.answer(step).is_none());
        let open = is_predicting(scene)
            .then(|| unanswered.into_iter().find_map(|step| Some((step, Some(self.run.quiz(step)?)))));
        open.flatten().unwrap_or((step, None))
    }

    fn feedback(&self, scene: &Scene, step: usize) -> Option<String> {
        let answered =
            scene.doing(&crate::engine::activity::ANSWERS).items().iter().filter_map(|row| row.at(0).number());
        let asked = answered.map(|asked| asked as usize).filter(|&asked| asked < step).max()?;
        let quiz = self.run.quiz(asked).filter(|quiz| quiz.reveal == step)?;
        Some(quiz.feedback(scene.answer(asked)?, asked, &self.scene, &*self.run))
    }

    /// Takes the step, the view and the activity from `scene`.
    pub fn frame(&self, scene: &Scene, Outlook { mut viewport, skips_idle, picked }: Outlook) -> Frame {
        let bound = |field| scene.doing(field).number().map(|step| (step as usize).min(self.summary.last));
        let last = bound(&TO).unwrap_or(self.summary.last);
        let first = bound(&FROM).unwrap_or(0).min(last);
        let (step, quiz) = self.reach(scene, first, last);
        viewport.conceals = is_predicting(scene) && step < last;
        viewport.editing &= !viewport.conceals;

        let compared = self.scene.compare.as_ref().zip(self.other.as_deref()).filter(|_| !viewport.conceals);
        let is_stacked = compared.is_some() && viewport.scrolls && viewport.width < SIDE_BY_SIDE_FROM;
        viewport.is_compared = compared.is_some();
        viewport.height -= compared.map_or(0.0, |_| SIDE_NAME);
        if compared.is_some() && !is_stacked {
            viewport.width = (viewport.width - GUTTER) / 2.0;
        }
        let runs = compared.into_iter().chain([(&self.scene.rules, &*self.run)]);
        let side = |(rules, run): (&Rules, &dyn Run)| {
            let step = step.min(run.outline().last);
            let has_halted = run.outline().halt.is_some() && step == run.outline().last;
            let is_broken = compared.is_some()
                && (has_halted || run.checks(step).iter().any(|check| check.status == Status::Broken));
            let mut drawing = run.draw(step, &scene.view, viewport);
            if viewport.conceals {
                drawing.conceal();
            }
            quiz.iter().for_each(|quiz| quiz.offer_in(&mut drawing, picked));
            let sentence =
                run.remark(step, &scene.view).iter().fold(run.tell(step).sentence, |told, more| told + " " + more);
            Side { label: rules.label(), is_broken, sentence, drawing: Rc::new(drawing) }
        };
        let longest = compared.map(|(_, other)| other).filter(|other| other.outline().last > self.run.outline().last);
        let is_idle = |step| skips_idle && runs.clone().all(|(_, run)| step > run.outline().last || run.is_idle(step));
        let own_step = step.min(self.run.outline().last);
        let told = self.run.tell(own_step);
        let mut asides = self.run.asides(own_step, scene);
        asides.retain(|aside| aside.is_source || !(viewport.conceals || open_task(scene).is_some()));
        Frame {
            step,
            first,
            last,
            conceals: viewport.conceals,
            has_questions_left: open_task(scene).is_some()
                && self.reach(&Scene { step: last, ..scene.clone() }, first, last).1.is_some(),
            feedback: self.feedback(scene, step),
            summary: self.summary.clone(),
            timeline: Timeline::new(longest.unwrap_or(&*self.run).outline(), step, first..=last, &is_idle),
            sides: runs.clone().map(side).collect(),
            line: told.line,
            values: told.question.and_then(|question| self.run.program().evaluation(question)),
            row: told.row,
            checks: if viewport.conceals { Vec::new() } else { self.run.checks(own_step) },
            asides,
            is_stacked,
            quiz,
        }
    }
}
