//! A valid input, with its regions and points numbered.

use super::form::{DEMANDS, EDGES, EQUALITIES, FORBIDDEN, REGIONS, UNIVERSAL};
use super::input::{Input, PointSets};
use super::limits::{MOST_CELLS, MOST_LINKS, MOST_REGIONS};
use faultline_base::name::Numbering;
use faultline_base::number::grouped;
use faultline_base::sorting::{indices_by, sorted_by};
use faultline_base::value::quoted;
use faultline_base::words::{listed, listed_of};
use faultline_base::{Button, Edit, Error, ErrorCode, Name, Result, limits};
use faultline_core::draft::Field;
use faultline_core::text::members::member;
use faultline_rust::constraint_graph::{Graph, Link, PointPairs};

pub struct Instance {
    pub graph: Graph,
    pub regions: Numbering,
    /// Sorted.
    pub points: Vec<Name>,
    pub warnings: Vec<String>,
}

impl Instance {
    pub fn new(input: Input) -> Result<Self> {
        let mut warnings = Vec::new();
        let regions = number_regions(input.regions, &mut warnings)?;
        let links = links(&input.edges, &input.equalities, &regions)?;
        let mut points = Numbering::default();
        let sets = [(&DEMANDS, input.demands), (&UNIVERSAL, input.universal), (&FORBIDDEN, input.forbidden)];
        let pairs = sets.map(|(field, sets)| number_pairs(field, sets, &regions, &mut points, &mut warnings));
        warnings.extend(number_as_text(&points));
        let (rows, columns) = (regions.names.len() as u64, points.names.len() as u64);
        if rows * columns > MOST_CELLS {
            let (rows, columns) = (grouped(rows), grouped(columns));
            return Err(Error::too_large(format!(
                "{rows} lifetimes times {columns} points are past the limit of 2^30"
            )));
        }

        // So far the points are numbered in the order in which they were met.
        let order = indices_by(points.names.len(), |point| &points.names[point]);
        let mut rank = vec![0; order.len()];
        (0..).zip(&order).for_each(|(position, &point)| rank[point as usize] = position);
        let [demands, universal, forbidden] = pairs.map(|pairs| {
            PointPairs::new(pairs.into_iter().map(|(region, point)| (region, rank[point as usize])).collect())
        });
        let edges = input.edges.len();
        let graph =
            Graph { regions: regions.names.len(), points: order.len(), links, edges, demands, universal, forbidden };
        let points = order.iter().map(|&point| points.names[point as usize].clone()).collect();
        Ok(Self { graph, regions, points, warnings })
    }

    pub fn region(&self, region: u32) -> &Name {
        &self.regions.names[region as usize]
    }

    pub fn point(&self, point: u32) -> &Name {
        &self.points[point as usize]
    }

    /// The constraint that a link comes from, as it is written.
    pub fn spell(&self, index: usize) -> String {
        let Graph { links, edges, .. } = &self.graph;
        let (link, sign) =
            if index < *edges { (links[index], ":") } else { (links[index - (index - edges) % 2], " =") };
        format!("{}{sign} {}", self.region(link.into), self.region(link.from))
    }

    pub fn point_named(&self, name: &Name) -> Option<u32> {
        self.points.binary_search(name).ok().map(|point| point as u32)
    }

    /// "1, 2 and 5 more", for the first few of `total` points.
    pub fn list_points(&self, points: impl Iterator<Item = u32>, total: usize, most: usize) -> String {
        listed_of(points.take(most).map(|point| self.point(point).to_string()).collect(), total)
    }

    pub fn sorted_regions(&self, regions: &[u32]) -> Vec<Name> {
        sorted_by(regions, |&region| self.region(region))
            .into_iter()
            .map(|region| self.region(region).clone())
            .collect()
    }
}

fn number_regions(names: Vec<Name>, warnings: &mut Vec<String>) -> Result<Numbering> {
    let (mut regions, mut repeated) = (Numbering::default(), Numbering::default());
    for name in names {
        if !regions.add(name.clone()).1 {
            repeated.add(name);
        }
    }
    limits::at_most(regions.names.len(), MOST_REGIONS, "lifetimes")?;
    if !repeated.names.is_empty() {
        let names = listed(repeated.names.iter().map(Name::to_string), 5);
        warnings.push(format!("a lifetime that is declared twice counts once ({names})"));
    }
    Ok(regions)
}

fn links(edges: &[(Name, Name)], equalities: &[(Name, Name)], regions: &Numbering) -> Result<Vec<Link>> {
    limits::at_most(edges.len() + 2 * equalities.len(), MOST_LINKS, "constraints")?;
    let mut links = Vec::new();
    for (field, pairs, both_ways) in [(&EDGES, edges, false), (&EQUALITIES, equalities, true)] {
        for (row, (left, right)) in pairs.iter().enumerate() {
            let declared =
                |column, name| regions.find(name).ok_or_else(|| field.blame_cell(row, column, undeclared(name)));
            let (into, from) = (declared(0, left)?, declared(1, right)?);
            links.push(Link { into, from });
            links.extend(both_ways.then_some(Link { into: from, from: into }));
        }
    }
    Ok(links)
}

fn undeclared(name: &Name) -> Error {
    let remedy = Button::new(format!("Declare {name}"), Edit::Append(REGIONS.key.into(), name.into()));
    Error::new(ErrorCode::Unknown, format!("the lifetime {name} is not declared")).with_remedy(remedy)
}

fn number_pairs(
    field: &Field,
    sets: PointSets,
    regions: &Numbering,
    points: &mut Numbering,
    warnings: &mut Vec<String>,
) -> Vec<(u32, u32)> {
    let (mut pairs, mut ignored) = (Vec::new(), Vec::new());
    for (name, set) in sets.0 {
        match regions.find(&name) {
            Some(region) => pairs.extend(set.into_iter().map(|point| (region, points.add(point).0))),
            None => ignored.push(name),
        }
    }
    if !ignored.is_empty() {
        let names = listed(ignored.iter().map(Name::to_string), 5);
        warnings.push(format!("the “{}” points of an undeclared lifetime are ignored ({names})", field.label));
    }
    pairs
}

/// `"3"` and `3` are two points, which is seldom meant.
fn number_as_text(points: &Numbering) -> Option<String> {
    points.names.iter().find_map(|point| {
        let Name::Text(text) = point else { return None };
        let number =
            Name::read(&member(text)).ok().filter(|number| number != point && points.find(number).is_some())?;
        Some(format!("the point {} is text, and so is not the point {number}", quoted(text)))
    })
}
