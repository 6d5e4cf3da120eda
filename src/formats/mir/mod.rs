//! rustc's region dumps (`-Zdump-mir=nll`) as a scene of the regions lab.

mod annotations;
mod body;
mod caveats;
mod elements;
mod forbidden;
mod header;
mod paths;
mod placeholders;

use super::reading::Reading;
use crate::engine::words::{clipped, count};
use crate::engine::{Error, Result, Scene, Value, limits, list, map};
use crate::labs::regions::{Regions, Solution};
use body::Body;
use elements::{Elements, Set};
use header::Header;
use std::collections::BTreeMap;

const COMMAND: &str = "RUSTC_BOOTSTRAP=1 rustc -Zdump-mir=nll main.rs";

pub fn recognises(text: &str) -> bool {
    const OPENINGS: [&str; 4] =
        ["// MIR for ", "| Free Region Mapping", "| Inferred Region Values", "| Inference Constraints"];
    let starts_a_line = |opening| text.lines().any(|line| line.trim_start().starts_with(opening));
    OPENINGS.into_iter().any(|opening| text.contains(opening) && starts_a_line(opening))
}

/// Whether some text is Rust source, and not a dump of it.
pub fn looks_like_rust(text: &str) -> bool {
    const QUALIFIERS: [&str; 7] = ["pub", "pub(crate)", "pub(super)", "async", "unsafe", "const", "extern"];
    let starts_a_function = |line: &str| {
        let mut words = line.split_whitespace().skip_while(|word| QUALIFIERS.contains(word));
        words.next() == Some("fn") && words.next().is_some_and(|name| name.contains(['(', '<']))
    };
    text.contains('{') && text.lines().any(starts_a_function) && !recognises(text)
}

pub fn refuse_source() -> Error {
    Error::unreadable(format!(
        "this is Rust source, and Faultline reads the compiler’s dump of it: run “{COMMAND}” (add --crate-type lib \
         if there is no main), and open a file that ends in .nll.0.mir from the folder mir_dump"
    ))
}

struct Dump<'a> {
    header: Header<'a>,
    body: Body<'a>,
    elements: Elements<'a>,
    /// Of each region: its name, and rustc's answer.
    names: Vec<Value>,
    values: Vec<Set>,
}

/// The model's answer, by the dump's numbers for elements.
struct Solved {
    solution: Solution,
    points: Vec<Option<u32>>,
}

impl Solved {
    fn holds(&self, region: u32, element: u32) -> bool {
        self.points[element as usize].is_some_and(|point| self.solution.holds(region, point))
    }
}

/// Elements by region. A short range in a dump can stand for very many, so they are counted as they come.
#[derive(Default)]
struct Groups {
    of_region: BTreeMap<u32, Vec<u32>>,
    total: usize,
}

impl Groups {
    fn add(&mut self, region: u32, elements: impl Iterator<Item = u32>) -> Result<()> {
        let group = self.of_region.entry(region).or_default();
        let before = group.len();
        group.extend(elements.take(limits::HELD_POINTS + 1 - self.total));
        self.total += group.len() - before;
        limits::at_most(self.total, limits::HELD_POINTS, "or more points given to regions")
    }

    fn into_value(self, dump: &Dump) -> Value {
        let groups = self.of_region.into_iter().filter(|(_, group)| !group.is_empty()).map(|(region, mut group)| {
            group.sort_unstable();
            group.dedup();
            (dump.header.regions[region as usize].name.into(), dump.elements.spell(group.into_iter()))
        });
        Value::map(groups.collect())
    }
}

impl<'a> Dump<'a> {
    fn read(text: &'a str) -> Result<Self> {
        let header = Header::read(text)?;
        let mut elements = Elements::new(&header)?;
        let values = header.regions.iter().map(|region| elements.read_set(region.value)).collect::<Result<_>>()?;
        let names = header.regions.iter().map(|region| region.name.into()).collect();
        Ok(Self { header, body: Body::read(text), elements, names, values })
    }

    fn name(&self, region: u32) -> &Value {
        &self.names[region as usize]
    }

    /// All but the forbidden points, which depend on the solution.
    fn input(&mut self, placeholders: &[(u32, u32)]) -> Result<Value> {
        let (mut demands, mut universal) = (Groups::default(), Groups::default());
        for (number, region) in (0..).zip(&self.header.regions) {
            demands.add(number, self.elements.read_set(region.live)?.iter())?;
        }
        for region in 0..self.header.universals.len() as u32 {
            universal.add(region, (0..self.elements.points).chain([self.elements.end_of(region)]))?;
        }
        placeholders
            .iter()
            .try_for_each(|&(region, placeholder)| universal.add(region, std::iter::once(placeholder)))?;
        Ok(map! {
            "regions": self.names.clone(),
            "edges": self.header.links().map(|(left, right)| list![self.name(left), self.name(right)]).collect::<Value>(),
            "equalities": list![],
            "demands": demands.into_value(self),
            "universal": universal.into_value(self),
        })
    }

    fn recorded(&self) -> Value {
        let rows = (self.header.regions.iter().zip(&self.values))
            .map(|(region, value)| list![region.name, self.elements.reprint(region.value), value.len()]);
        map! { "values": rows.collect::<Value>() }
    }
}

pub fn read(text: &str) -> Result<Reading> {
    let mut dump = Dump::read(text)?;
    let placeholders = placeholders::seeds(&dump);
    let mut input = dump.input(&placeholders)?;
    let solution = Solution::of(&input)?;
    let solved = Solved { points: dump.elements.names.iter().map(|name| solution.point(name)).collect(), solution };
    input.set("forbidden", forbidden::derive(&dump, &solved, &placeholders)?.into_value(&dump));

    let title = text.lines().find_map(|line| line.trim_start().strip_prefix("// MIR for `")?.split('`').next());
    let label = title.map_or_else(|| "a body".into(), |title| clipped(&paths::without_folders(title), 80));
    let (regions, edges) = (count(dump.names.len(), "region"), count(dump.header.edges.len(), "printed constraint"));
    Ok(Reading {
        summary: format!(
            "Read rustc’s dump of {label}: {regions}, {edges} and {}.",
            count(dump.elements.points, "point")
        ),
        labels: vec![label],
        warnings: caveats::warnings(&dump, &solved),
        scenes: vec![Scene {
            view: annotations::view(&dump),
            recorded: dump.recorded(),
            ..Scene::new(&Regions, input)
        }],
        ..Reading::default()
    })
}
