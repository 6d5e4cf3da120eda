//! The runs of a scene, and all that is shown of them at one step.

use super::cases::{self, Case};
use super::timeline::Timeline;
use crate::engine::check::{Check, Status};
use crate::engine::drawing::{Drawing, Viewport};
use crate::engine::lab::{Aside, ResultRow, Run};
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

    /// Whether these are the runs of a scene.
    pub fn serves(&self, scene: &Scene) -> bool {
        self.scene.runs_like(scene) && self.scene.cases == scene.cases
    }

    /// Takes the step and the view from `scene`.
    pub fn frame(&self, scene: &Scene, Outlook { mut viewport, skips_idle }: Outlook) -> Frame {
        let step = scene.step.min(self.summary.last);
        let compared = self.scene.compare.as_ref().zip(self.other.as_deref());
        let is_stacked = compared.is_some() && viewport.scrolls && viewport.width < SIDE_BY_SIDE_FROM;
        viewport.height -= compared.map_or(0.0, |_| SIDE_NAME);
        if compared.is_some() && !is_stacked {
            viewport.width = (viewport.width - GUTTER) / 2.0;
        }
        let (own_step, runs) =
            (step.min(self.run.outline().last), compared.into_iter().chain([(&self.scene.rules, &*self.run)]));
        let side = |(rules, run): (&Rules, &dyn Run)| {
            let step = step.min(run.outline().last);
            let has_halted = run.outline().halt.is_some() && step == run.outline().last;
            Side {
                label: rules.label(),
                is_broken: compared.is_some()
                    && (has_halted || run.checks(step).iter().any(|check| check.status == Status::Broken)),
                sentence: run.tell(step).sentence,
                drawing: Rc::new(run.draw(step, &scene.view, viewport)),
            }
        };
        let longest = compared.map(|(_, other)| other).filter(|other| other.outline().last > self.run.outline().last);
        let is_idle = |step| skips_idle && runs.clone().all(|(_, run)| step > run.outline().last || run.is_idle(step));
        let told = self.run.tell(own_step);
        Frame {
            step,
            summary: self.summary.clone(),
            timeline: Timeline::new(longest.unwrap_or(&*self.run).outline(), step, &is_idle),
            sides: runs.clone().map(side).collect(),
            line: told.line,
            values: told.question.and_then(|question| self.run.program().evaluation(question)),
            row: told.row,
            checks: self.run.checks(own_step),
            asides: self.run.asides(own_step, scene),
            is_stacked,
        }
    }
}
