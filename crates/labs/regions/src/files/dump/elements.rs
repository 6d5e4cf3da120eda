//! What regions hold: the points of the MIR, then the end of each universal region, then placeholders.

use super::paths::without_folders;
use super::preamble::{Location, Preamble};
use crate::limits::MOST_CONSTRAINTS;
use faultline_base::name::Numbering;
use faultline_base::words::clipped;
use faultline_base::{Error, Name, Result, Value, limits};
use faultline_core::text::scan::Scan;
use std::collections::HashMap;
use std::ops::Range;

/// Leaves room in a name for the number that tells two placeholders apart.
const PLACEHOLDER_CHARS: usize = limits::NAME_CHARS - 20;

/// A set of elements, stored as ranges so that it is no larger than its printed form.
#[derive(Default)]
pub struct ElementSet(Vec<Range<u32>>);

impl ElementSet {
    pub fn iter(&self) -> impl Iterator<Item = u32> {
        self.0.iter().cloned().flatten()
    }

    /// Iterates over the elements from `first` on.
    pub fn from(&self, first: u32) -> impl Iterator<Item = u32> {
        self.0.iter().flat_map(move |run| run.start.max(first)..run.end)
    }

    pub fn contains(&self, element: u32) -> bool {
        self.0.iter().any(|run| run.contains(&element))
    }

    pub fn len(&self) -> usize {
        self.0.iter().fold(0, |sum, run| sum.saturating_add(run.len()))
    }
}

#[derive(Default)]
pub struct DumpElements<'a> {
    pub names: Vec<Value>,
    pub points: u32,
    pub first_placeholder: u32,
    blocks: HashMap<u32, Range<u32>>,
    others: HashMap<&'a str, u32>,
    placeholder_names: Numbering,
}

impl<'a> DumpElements<'a> {
    /// Numbers the points and the ends of the universal regions. `'static` is live everywhere, so its live set lists
    /// all points.
    pub fn new(preamble: &Preamble<'a>) -> Result<Self> {
        let mut elements = Self::default();
        for part in parts(preamble.regions[0].live) {
            let Some((block, 0, last)) = run(part) else { return Err(stray(part)) };
            let start = elements.names.len();
            limits::at_most(
                start.saturating_add(last as usize).saturating_add(1),
                MOST_CONSTRAINTS,
                "points in a dump",
            )?;
            elements.names.extend((0..=last).map(|index| Value::from(format!("bb{block}[{index}]"))));
            elements.blocks.insert(block, start as u32..elements.names.len() as u32);
        }
        elements.points = elements.names.len() as u32;
        for universal in &preamble.universals {
            elements.add(universal.name, universal.name.into());
        }
        elements.first_placeholder = elements.names.len() as u32;
        Ok(elements)
    }

    pub fn point(&self, (block, index): Location) -> Option<u32> {
        let points = self.blocks.get(&block)?;
        ((index as usize) < points.len()).then(|| points.start + index)
    }

    pub fn end_of(&self, universal: u32) -> u32 {
        self.points + universal
    }

    pub fn spell(&self, elements: impl Iterator<Item = u32>) -> Value {
        elements.map(|element| &self.names[element as usize]).collect()
    }

    pub fn read_set(&mut self, text: &'a str) -> Result<ElementSet> {
        let runs = parts(text).map(|part| match run(part) {
            Some((block, first, last)) => {
                let ends = self.point((block, first)).zip(self.point((block, last)));
                ends.map(|(first, last)| first..last + 1).ok_or_else(|| stray(part))
            }
            None => {
                let element = self.others.get(part).copied().unwrap_or_else(|| self.add_placeholder(part));
                Ok(element..element + 1)
            }
        });
        runs.collect::<Result<_>>().map(ElementSet)
    }

    /// Prints a set that has been read again, with the names that the scene gives to its placeholders.
    pub fn reprint(&self, text: &str) -> String {
        let name = |part| self.others.get(part).and_then(|&element| self.names[element as usize].text());
        format!("{{{}}}", parts(text).map(|part| name(part).unwrap_or(part)).collect::<Vec<_>>().join(", "))
    }

    fn add_placeholder(&mut self, printed: &'a str) -> u32 {
        let mut name = clipped(&without_folders(printed), PLACEHOLDER_CHARS);
        if !self.placeholder_names.add(Name::Text(name.as_str().into())).1 {
            name += &format!(" #{}", self.names.len());
        }
        self.add(printed, name)
    }

    fn add(&mut self, printed: &'a str, name: String) -> u32 {
        let element = self.names.len() as u32;
        self.others.insert(printed, element);
        self.names.push(name.into());
        element
    }
}

fn stray(part: &str) -> Error {
    Error::unreadable(format!("the rustc dump is damaged: “{}” is not among the body’s points", clipped(part, 40)))
}

/// Splits a printed set at its commas, except for those within the brackets of a placeholder.
fn parts(set: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0_usize;
    let separates = move |c| {
        match c {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        c == ',' && depth == 0
    };
    set.split(separates).map(str::trim).filter(|part| !part.is_empty())
}

/// Reads `bb0[6..=12]` or `bb0[6]`, and returns the block, the first statement and the last.
fn run(part: &str) -> Option<(u32, u32, u32)> {
    let mut scan = Scan(part);
    let block = scan.skip("bb")?.number()?;
    let first = scan.skip("[")?.number()?;
    let last = scan.skip("..=").map_or(Some(first), Scan::number)?;
    (scan.0 == "]").then_some((block, first, last))
}
