//! The question in which a student solves a constraint graph by hand, one lifetime at a time. A pick is a position
//! among the points that the lifetime lacks.

use crate::instance::Instance;
use crate::picture;
use crate::run::RegionsRecording;
use crate::schema::FIELDS;
use crate::strategy::Strategy;
use crate::view::View;
use faultline_base::sentence::strong;
use faultline_base::{Draft, Result, Sentence, limits, sentence};
use faultline_core::code::CompiledCode;
use faultline_core::draft::check::read_input;
use faultline_core::lab::questions::{Round, Rounds, switched_on};
use faultline_core::picture::{Drawing, Viewport};
use faultline_core::run::{Keep, RunOptions};
use std::rc::Rc;

const MOST_LIFETIMES: usize = 8;
const MOST_POINTS: usize = 12;
/// The step at which each lifetime has its own points, and no others.
const SEEDED: usize = 1;

struct PointsQuestion {
    run: Rc<RegionsRecording>,
    lifetime: u32,
}

pub fn rounds(draft: &Draft, code: CompiledCode) -> Result<Rounds> {
    let instance = Instance::new(read_input(&FIELDS, draft)?)?;
    limits::at_most(instance.graph.lifetimes, MOST_LIFETIMES, "lifetimes to solve by hand")?;
    limits::at_most(instance.points.len(), MOST_POINTS, "points to mark by hand")?;
    let run = Rc::new(RegionsRecording::new(instance, Strategy::Passes, RunOptions::new(code, Keep::EveryStep)));
    let all =
        (0..run.history.instance.graph.lifetimes as u32).map(|lifetime| PointsQuestion { run: run.clone(), lifetime });
    let may_grow =
        |one: &PointsQuestion| !run.history.incoming().of(one.lifetime).is_empty() && !one.lacking().is_empty();
    Ok(all.filter(may_grow).map(|one| Box::new(one) as _).collect())
}

impl PointsQuestion {
    fn instance(&self) -> &Instance {
        &self.run.history.instance
    }

    /// Returns the points that the lifetime does not start with.
    fn lacking(&self) -> Vec<u32> {
        (0..self.instance().points.len() as u32)
            .filter(|&point| !self.instance().graph.is_seed(self.lifetime, point))
            .collect()
    }
}

impl Round for PointsQuestion {
    fn situation(&self) -> Sentence {
        sentence!(
            "Which points does {} gain, once every constraint holds?",
            strong(self.instance().lifetime(self.lifetime))
        )
    }

    fn instruction(&self) -> &'static str {
        "Choose all of those points."
    }

    fn start(&self) -> Vec<u32> {
        vec![self.lifetime]
    }

    fn solution(&self) -> Vec<u32> {
        let is_gained = |(pick, point)| self.run.history.log.points.holds(self.lifetime, point).then_some(pick);
        (0..).zip(self.lacking()).filter_map(is_gained).collect()
    }

    fn outcome(&self, picks: &[u32]) -> Vec<u32> {
        switched_on(picks, 0..self.lacking().len() as u32)
    }

    fn options(&self) -> Vec<(String, String)> {
        let lifetime = self.instance().lifetime(self.lifetime).token();
        let points = self.lacking().into_iter().map(|point| self.instance().point(point));
        points.map(|point| (format!("Point {point}"), format!("{lifetime} p{}", point.token()))).collect()
    }

    fn correction(&self, picks: &[u32]) -> Sentence {
        let given = self.outcome(picks);
        let right = self.solution();
        let history = &self.run.history;
        let is_wrong = |(pick, point)| (given.contains(&pick) != right.contains(&pick)).then_some(point);
        let Some(point) = (0..).zip(self.lacking()).find_map(is_wrong) else { return Sentence::default() };
        let name = strong(self.instance().lifetime(self.lifetime));
        let shown = self.instance().point(point);
        let mut shorter = history
            .incoming()
            .of(self.lifetime)
            .iter()
            .map(|&constraint| self.instance().graph.constraints[constraint as usize].from);
        match shorter.find(|&other| other != self.lifetime && history.log.points.holds(other, point)) {
            Some(other) => {
                sentence!(
                    "{name} gains point {shown}, because it outlives {}, which ends up with that point.",
                    strong(self.instance().lifetime(other))
                )
            }
            None => {
                sentence!("{name} does not gain point {shown}, because no lifetime that it outlives has that point.")
            }
        }
    }

    fn draw(&self, _picks: &[u32], viewport: Viewport) -> Drawing {
        let mut drawing = picture::draw(&self.run.at(SEEDED), &View::default(), viewport);
        drawing.conceal();
        drawing
    }
}
