//! Solves a dump's constraints with the lab's correct code.

use super::elements::DumpElements;
use crate::algorithm::least_solution;
use crate::instance::Instance;
use crate::points::Points;
use crate::schema::FIELDS;
use faultline_base::{Draft, Name, Result};
use faultline_core::draft::check::read_input;
use faultline_rust::mir::{LifetimeId, PointId, SolvedLifetimes};

/// The lab's own solution of a dump's constraints, by the dump's numbers for regions and elements.
pub struct DumpSolution {
    points: Points,
    /// The lab's number for each element, or None if the input never mentions the element.
    point_of_element: Vec<Option<u32>>,
}

impl DumpSolution {
    pub fn new(draft: &Draft, elements: &DumpElements) -> Result<Self> {
        let instance = Instance::new(read_input(&FIELDS, draft)?)?;
        let (points, ended) = least_solution(&instance.graph);
        ended?;
        let point = |element| instance.point_named(&Name::read(element).ok()?);
        Ok(Self { points, point_of_element: elements.names.iter().map(point).collect() })
    }

    pub fn holds(&self, region: u32, element: u32) -> bool {
        self.point_of_element[element as usize].is_some_and(|point| self.points.holds(region, point))
    }

    pub fn count(&self, region: u32) -> usize {
        self.points.count(region)
    }
}

impl SolvedLifetimes for DumpSolution {
    fn contains(&self, lifetime: LifetimeId, point: PointId) -> bool {
        self.holds(lifetime.raw(), point.raw())
    }
}
