//! Collects the elements that belong to each region.

use super::elements::DumpElements;
use super::preamble::Preamble;
use crate::limits::MOST_HELD_POINTS;
use faultline_base::{Result, Value, limits};
use std::collections::BTreeMap;

/// The elements of each region. A short range in a dump can stand for very many, so they are counted as they are added.
#[derive(Default)]
pub struct ElementsByRegion {
    of_region: BTreeMap<u32, Vec<u32>>,
    total: usize,
}

impl ElementsByRegion {
    pub fn add(&mut self, region: u32, elements: impl Iterator<Item = u32>) -> Result<()> {
        let group = self.of_region.entry(region).or_default();
        let before = group.len();
        group.extend(elements.take(MOST_HELD_POINTS + 1 - self.total));
        self.total += group.len() - before;
        limits::at_most(self.total, MOST_HELD_POINTS, "or more points given to lifetimes")
    }

    pub fn into_value(self, preamble: &Preamble, elements: &DumpElements) -> Value {
        let groups = self.of_region.into_iter().filter(|(_, group)| !group.is_empty()).map(|(region, mut group)| {
            group.sort_unstable();
            group.dedup();
            (preamble.regions[region as usize].name.into(), elements.spell(group.into_iter()))
        });
        Value::map(groups.collect())
    }
}
