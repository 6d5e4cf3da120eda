//! The solver without names or JSON in the way, so that `benches/` can time it against another on equal terms.

use super::algorithm::least_solution;
use super::conditions::CODE_TEMPLATE;
use super::input::Input;
use super::instance::Instance;
use super::run::RegionsRecording;
use super::strategy::Strategy;
use faultline_base::Result;
use faultline_core::run::{Keep, RunOptions};

pub struct TimedGraph {
    input: Input,
    instance: Instance,
}

impl TimedGraph {
    pub fn new(input: Input) -> Result<Self> {
        Ok(Self { instance: Instance::new(input.clone())?, input })
    }

    /// Returns each constraint as the lifetime that points flow from, and the one that they flow into.
    pub fn flows(&self) -> Vec<(u32, u32)> {
        self.instance.graph.constraints.iter().map(|constraint| (constraint.from, constraint.into)).collect()
    }

    pub fn seeds(&self) -> Vec<(u32, u32)> {
        self.instance.graph.seeds().collect()
    }

    /// Solves the constraints, and returns a function that lists each pair of a lifetime and one of its points.
    pub fn solve(&self) -> Result<impl Fn() -> Vec<(u32, u32)>> {
        let (points, ended) = least_solution(&self.instance.graph);
        ended?;
        let lifetimes = 0..self.instance.graph.lifetimes as u32;
        Ok(move || {
            lifetimes.clone().flat_map(|lifetime| points.of(lifetime).map(move |point| (lifetime, point))).collect()
        })
    }

    /// Records every step of a run, and returns their number.
    pub fn trace(&self) -> Result<usize> {
        let run = RegionsRecording::new(
            Instance::new(self.input.clone())?,
            Strategy::Passes,
            RunOptions::new(CODE_TEMPLATE.correct(), Keep::EveryStep),
        );
        Ok(run.steps.outline.last + 1)
    }
}
