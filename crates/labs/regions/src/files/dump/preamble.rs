//! The lines above the MIR, each of which starts with `|`.

use super::paths::DumpSpan;
use crate::limits::{MOST_CONSTRAINTS, MOST_LIFETIMES};
use faultline_base::words::clipped;
use faultline_base::{Error, Result, limits};
use faultline_core::text::scan::Scan;
use std::collections::HashMap;

pub const FIRST_SECTION: &str = "Free Region Mapping";

/// A block and a statement within it: `bb2[7]` is statement 7 of block 2.
pub type Location = (u32, u32);

pub struct DumpRegion<'a> {
    pub name: &'a str,
    pub universe: u32,
    /// The value that rustc inferred, without its braces.
    pub value: &'a str,
    pub live: &'a str,
}

pub struct Universal<'a> {
    pub name: &'a str,
    pub is_local: bool,
    pub may_outlive: Vec<&'a str>,
}

pub struct Edge<'a> {
    pub left: u32,
    pub right: u32,
    pub reason: &'a str,
    /// The statement that causes the edge, or None for an edge that holds everywhere.
    pub location: Option<Location>,
    pub span: Option<DumpSpan<'a>>,
}

/// The tables above the MIR. The universal regions are the first of `regions`, and the very first is `'static`.
#[derive(Default)]
pub struct Preamble<'a> {
    pub universals: Vec<Universal<'a>>,
    pub regions: Vec<DumpRegion<'a>>,
    pub edges: Vec<Edge<'a>>,
    /// The region of each borrow. Compilers before 1.85 do not list them.
    pub loans: HashMap<Location, u32>,
    numbers: HashMap<&'a str, u32>,
}

impl<'a> Preamble<'a> {
    pub fn read(text: &'a str) -> Result<Self> {
        let mut preamble = Self::default();
        let mut section = "";
        // A last line without its end may be half a line.
        for (number, line) in (1..).zip(text.split_inclusive('\n').filter(|line| line.ends_with('\n'))) {
            let Some(line) = line.trim().strip_prefix('|').map(str::trim).filter(|line| !line.is_empty()) else {
                continue;
            };
            let fail = |cause: &str| Err(Error::unreadable(format!("rustc dump, line {number}: {cause}")));
            if line == FIRST_SECTION && !section.is_empty() {
                return fail("a second dump starts here; give one at a time");
            } else if line.chars().all(|c| c.is_ascii_alphabetic() || c == ' ') {
                section = line;
            } else if preamble.add(section, line).is_none() {
                let line = clipped(line, 60);
                return fail(&format!(
                    "“{line}” does not fit under {section}; the dump is damaged, or its format is new"
                ));
            }
        }
        limits::at_most(preamble.regions.len(), MOST_LIFETIMES, "lifetimes")?;
        limits::at_most(
            preamble.edges.len() + preamble.regions.len().saturating_sub(1),
            MOST_CONSTRAINTS,
            "constraints",
        )?;
        let are_first =
            preamble.universals.iter().zip(&preamble.regions).all(|(free, region)| free.name == region.name);
        if !are_first
            || !(1..=preamble.regions.len()).contains(&preamble.universals.len())
            || preamble.regions[0].live.is_empty()
        {
            return Err(Error::unreadable(
                "this rustc dump is cut off, or is not from -Zdump-mir=nll: it must hold the sections Free Region \
                 Mapping, Inferred Region Values and Inference Constraints",
            ));
        }
        Ok(preamble)
    }

    pub fn number(&self, region: &str) -> Option<u32> {
        self.numbers.get(region).copied()
    }

    /// Returns the printed edges, and then those by which `'static` outlives every other region, which rustc only
    /// assumes.
    pub fn all_constraints(&self) -> impl Iterator<Item = (u32, u32)> {
        let implied = (1..self.regions.len() as u32).map(|region| (0, region));
        self.edges.iter().map(|edge| (edge.left, edge.right)).chain(implied)
    }

    fn add(&mut self, section: &str, line: &'a str) -> Option<()> {
        let mut scan = Scan(line);
        match section {
            FIRST_SECTION => {
                let name = region(&mut scan)?;
                let (class, list) = scan.skip("|")?.0.split_once('|')?;
                let may_outlive = enclosed(list, '[', ']')?.split(',').map(str::trim).collect();
                self.universals.push(Universal { name, is_local: class.trim() == "Local", may_outlive });
            }
            "Inferred Region Values" => {
                let name = region(&mut scan)?;
                let universe = scan.skip("|")?.skip("U")?.number()?;
                let value = enclosed(scan.skip("|")?.0, '{', '}')?;
                if self.numbers.insert(name, self.regions.len() as u32).is_some() {
                    return None;
                }
                self.regions.push(DumpRegion { name, universe, value, live: "" });
            }
            "Inference Constraints" => {
                let left = self.number(region(&mut scan)?)?;
                if let Some(set) = scan.skip("live at") {
                    self.regions[left as usize].live = enclosed(set.0, '{', '}')?;
                    return Some(());
                }
                let right = self.number(region(scan.skip(":")?)?)?;
                let reason = scan.skip("due to ")?.0;
                let location = reason.rsplit_once(" at Single(").and_then(|(_, rest)| location(&mut Scan(rest)));
                self.edges.push(Edge { left, right, reason, location, span: DumpSpan::last_in(reason) });
            }
            "Borrows" => {
                scan.skip("bw")?.number::<u32>()?;
                let place = location(scan.skip(": issued at")?)?;
                self.loans.insert(place, self.number(region(scan.skip("in")?)?)?);
            }
            _ => {}
        }
        Some(())
    }
}

/// Reads the name of a region: `'?2`, or `'_#2r` from older compilers.
pub fn region<'a>(scan: &mut Scan<'a>) -> Option<&'a str> {
    let mut rest = *scan;
    if rest.skip("'?").is_some() {
        rest.number::<u32>()?;
    } else {
        rest.skip("'_#")?.number::<u32>()?;
        rest.skip("r")?;
    }
    Some(rest.since(std::mem::replace(scan, rest)).trim_start())
}

fn location(scan: &mut Scan) -> Option<Location> {
    let location = (scan.skip("bb")?.number()?, scan.skip("[")?.number()?);
    scan.skip("]").map(|_| location)
}

fn enclosed(text: &str, open: char, close: char) -> Option<&str> {
    text.trim().strip_prefix(open)?.strip_suffix(close)
}
