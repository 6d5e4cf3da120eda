//! A whole dump, and the lab's input that is made from it.

use super::body::DumpBody;
use super::by_region::ElementsByRegion;
use super::elements::{DumpElements, ElementSet};
use super::preamble::Preamble;
use faultline_base::{Result, Value, list, map};

/// Everything that a dump says.
pub struct Dump<'a> {
    pub preamble: Preamble<'a>,
    pub body: DumpBody<'a>,
    pub elements: DumpElements<'a>,
    /// Each region's name.
    pub names: Vec<Value>,
    /// The value that rustc inferred for each region.
    pub values: Vec<ElementSet>,
}

impl<'a> Dump<'a> {
    pub fn read(text: &'a str) -> Result<Self> {
        let preamble = Preamble::read(text)?;
        let mut elements = DumpElements::new(&preamble)?;
        let values = preamble.regions.iter().map(|region| elements.read_set(region.value)).collect::<Result<_>>()?;
        let names = preamble.regions.iter().map(|region| region.name.into()).collect();
        Ok(Self { preamble, body: DumpBody::read(text), elements, names, values })
    }

    pub fn name(&self, region: u32) -> &Value {
        &self.names[region as usize]
    }

    /// Returns the lab's input without the forbidden points, which depend on the solution.
    pub fn input(&mut self, placeholders: &[(u32, u32)]) -> Result<Value> {
        let mut demands = ElementsByRegion::default();
        let mut universal = ElementsByRegion::default();
        for (number, region) in (0..).zip(&self.preamble.regions) {
            demands.add(number, self.elements.read_set(region.live)?.iter())?;
        }
        for region in 0..self.preamble.universals.len() as u32 {
            universal.add(region, (0..self.elements.points).chain([self.elements.end_of(region)]))?;
        }
        for &(region, placeholder) in placeholders.iter() {
            universal.add(region, std::iter::once(placeholder))?;
        }
        Ok(map! {
            "regions": self.names.clone(),
            "edges": self.preamble.all_constraints().map(|(left, right)| list![self.name(left), self.name(right)]).collect::<Value>(),
            "equalities": list![],
            "demands": demands.into_value(&self.preamble, &self.elements),
            "universal": universal.into_value(&self.preamble, &self.elements),
        })
    }

    pub fn live_points(&mut self) -> Result<Vec<ElementSet>> {
        self.preamble.regions.iter().map(|region| self.elements.read_set(region.live)).collect()
    }

    pub fn recorded(&self) -> Value {
        let rows = (self.preamble.regions.iter().zip(&self.values))
            .map(|(region, value)| list![region.name, self.elements.reprint(region.value), value.len()]);
        map! { "values": rows.collect::<Value>() }
    }
}
