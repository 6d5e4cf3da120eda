//! The solver without names or JSON in the way, so that `benches/` can time it against another on equal terms.

use super::algorithm::least_solution;
use super::conditions::CODE_TEMPLATE;
use super::input::{Input, Strategy};
use super::instance::Instance;
use super::run::Run;
use faultline_base::Result;
use faultline_core::run::Keep;
use faultline_core::run::RunOptions;

pub struct Constraints {
    input: Input,
    instance: Instance,
}

impl Constraints {
    pub fn new(input: Input) -> Result<Self> {
        Ok(Self { instance: Instance::new(input.clone())?, input })
    }

    /// From a region into another.
    pub fn flows(&self) -> Vec<(u32, u32)> {
        self.instance.graph.links.iter().map(|link| (link.from, link.into)).collect()
    }

    pub fn seeds(&self) -> Vec<(u32, u32)> {
        self.instance.graph.seeds().collect()
    }

    /// Solves, and gives a way to list each region and point that is held.
    pub fn solve(&self) -> Result<impl Fn() -> Vec<(u32, u32)>> {
        let (points, ended) = least_solution(&self.instance.graph);
        ended?;
        let regions = 0..self.instance.graph.regions as u32;
        Ok(move || regions.clone().flat_map(|region| points.of(region).map(move |point| (region, point))).collect())
    }

    /// Records the whole trace, and gives its length.
    pub fn trace(&self) -> Result<usize> {
        let run = Run::new(
            Instance::new(self.input.clone())?,
            Strategy::Passes,
            RunOptions::new(CODE_TEMPLATE.correct(), Keep::EveryStep),
        );
        Ok(run.steps.outline.last + 1)
    }
}
