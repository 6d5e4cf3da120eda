//! The true solution as bits, for a reader that has to look at it: as a `Value` it can run to millions of names.

use super::ABOUT;
use super::algorithm::{Solver, Strategy};
use super::input::Input;
use super::points::Points;
use crate::engine::rules::Rules;
use crate::engine::trace::Recorder;
use crate::engine::{Name, Result, Value};

/// Regions are numbered as the input lists them.
pub struct Solution {
    names: Vec<Name>,
    points: Points,
}

impl Solution {
    pub fn of(input: &Value) -> Result<Self> {
        let (input, correct) = (Input::read(input)?, Rules::correct().compile(&ABOUT)?);
        let mut solver = Solver::new(&input.graph, &correct, Recorder::counting());
        solver.grow(Strategy::Components)?;
        Ok(Self { points: solver.points, names: input.points })
    }

    /// The number by which [`Self::holds`] knows a point.
    pub fn point(&self, name: &Value) -> Option<u32> {
        self.names.binary_search(&Name::read(name).ok()?).ok().map(|point| point as u32)
    }

    pub fn holds(&self, region: u32, point: u32) -> bool {
        self.points.holds(region, point)
    }

    pub fn count(&self, region: u32) -> usize {
        self.points.count(region)
    }
}
