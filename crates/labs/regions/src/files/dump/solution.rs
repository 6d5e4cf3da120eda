use super::elements::Elements;
use crate::algorithm::least_solution;
use crate::form::FIELDS;
use crate::instance::Instance;
use crate::points::Points;
use faultline_base::{Draft, Name, Result};
use faultline_core::draft::check::read_input;

/// The lab's own solution of a dump's constraints, by the dump's numbers for regions and elements.
pub struct Solution {
    points: Points,
    /// The lab's number for each element, unless the input never mentions it.
    point_of_element: Vec<Option<u32>>,
}

impl Solution {
    pub fn new(draft: &Draft, elements: &Elements) -> Result<Self> {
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
