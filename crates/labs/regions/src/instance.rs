//! A valid input in the form that the algorithm works on, with numbers in place of its lifetimes and points.

use super::input::{Input, PointSets};
use super::limits::{MOST_CELLS, MOST_CONSTRAINTS, MOST_LIFETIMES};
use super::schema::{EQUALITIES, FORBIDDEN, LIFETIMES, LIVE_AT, OUTLIVES, UNIVERSAL};
use faultline_base::name::Numbering;
use faultline_base::number::grouped;
use faultline_base::sorting::{indices_by, sorted_by};
use faultline_base::value::quoted;
use faultline_base::words::{listed, listed_of};
use faultline_base::{Button, Edit, Error, ErrorCode, Name, Result, limits};
use faultline_core::draft::Field;
use faultline_core::text::members::member;
use faultline_rust::constraint_graph::{Graph, Outlives, PointPairs};

pub struct Instance {
    pub graph: Graph,
    pub lifetimes: Numbering,
    /// The name of each point, in sorted order.
    pub points: Vec<Name>,
    pub warnings: Vec<String>,
}

impl Instance {
    pub fn new(input: Input) -> Result<Self> {
        let mut warnings = Vec::new();
        let lifetimes = number_lifetimes(input.regions, &mut warnings)?;
        let constraints = number_constraints(&input.edges, &input.equalities, &lifetimes)?;
        let mut points = Numbering::default();
        let sets = [(&LIVE_AT, input.demands), (&UNIVERSAL, input.universal), (&FORBIDDEN, input.forbidden)];
        let pairs = sets.map(|(field, sets)| number_pairs(field, sets, &lifetimes, &mut points, &mut warnings));
        warnings.extend(number_as_text(&points));
        let (rows, columns) = (lifetimes.names.len() as u64, points.names.len() as u64);
        if rows * columns > MOST_CELLS {
            let (rows, columns) = (grouped(rows), grouped(columns));
            return Err(Error::too_large(format!(
                "{rows} lifetimes times {columns} points are past the limit of 2^30"
            )));
        }

        // So far the points are numbered in the order in which they were met.
        let order = indices_by(points.names.len(), |point| &points.names[point]);
        let mut rank = vec![0; order.len()];
        for (position, &point) in order.iter().enumerate() {
            rank[point as usize] = position as u32;
        }
        let [live_at, universal, forbidden] = pairs.map(|pairs| {
            PointPairs::new(pairs.into_iter().map(|(lifetime, point)| (lifetime, rank[point as usize])).collect())
        });
        let outlives_count = input.edges.len();
        let graph = Graph {
            lifetimes: lifetimes.names.len(),
            points: order.len(),
            constraints,
            outlives_count,
            live_at,
            universal,
            forbidden,
        };
        let points = order.iter().map(|&point| points.names[point as usize].clone()).collect();
        Ok(Self { graph, lifetimes, points, warnings })
    }

    pub fn lifetime(&self, lifetime: u32) -> &Name {
        &self.lifetimes.names[lifetime as usize]
    }

    pub fn point(&self, point: u32) -> &Name {
        &self.points[point as usize]
    }

    /// Writes a constraint as the input has it. Both halves of an equality give that equality.
    pub fn spell(&self, index: usize) -> String {
        let Graph { constraints, outlives_count, .. } = &self.graph;
        let (constraint, sign) = if index < *outlives_count {
            (constraints[index], ":")
        } else {
            (constraints[index - (index - outlives_count) % 2], " =")
        };
        format!("{}{sign} {}", self.lifetime(constraint.into), self.lifetime(constraint.from))
    }

    pub fn point_named(&self, name: &Name) -> Option<u32> {
        self.points.binary_search(name).ok().map(|point| point as u32)
    }

    /// Lists the first `most` of `total` points, as in "1, 2 and 5 more".
    pub fn list_points(&self, points: impl Iterator<Item = u32>, total: usize, most: usize) -> String {
        listed_of(points.take(most).map(|point| self.point(point).to_string()).collect(), total)
    }

    pub fn sorted_lifetimes(&self, lifetimes: &[u32]) -> Vec<Name> {
        sorted_by(lifetimes, |&lifetime| self.lifetime(lifetime))
            .into_iter()
            .map(|lifetime| self.lifetime(lifetime).clone())
            .collect()
    }
}

fn number_lifetimes(names: Vec<Name>, warnings: &mut Vec<String>) -> Result<Numbering> {
    let mut lifetimes = Numbering::default();
    let mut repeated = Numbering::default();
    for name in names {
        if !lifetimes.add(name.clone()).1 {
            repeated.add(name);
        }
    }
    limits::at_most(lifetimes.names.len(), MOST_LIFETIMES, "lifetimes")?;
    if !repeated.names.is_empty() {
        let names = listed(repeated.names.iter().map(Name::to_string), 5);
        warnings.push(format!("a lifetime that is declared twice counts once ({names})"));
    }
    Ok(lifetimes)
}

fn number_constraints(
    outlives: &[(Name, Name)],
    equalities: &[(Name, Name)],
    lifetimes: &Numbering,
) -> Result<Vec<Outlives>> {
    limits::at_most(outlives.len() + 2 * equalities.len(), MOST_CONSTRAINTS, "constraints")?;
    let mut constraints = Vec::new();
    for (field, pairs, both_ways) in [(&OUTLIVES, outlives, false), (&EQUALITIES, equalities, true)] {
        for (row, (left, right)) in pairs.iter().enumerate() {
            let declared =
                |column, name| lifetimes.find(name).ok_or_else(|| field.blame_cell(row, column, undeclared(name)));
            let (into, from) = (declared(0, left)?, declared(1, right)?);
            constraints.push(Outlives { into, from });
            if both_ways {
                constraints.push(Outlives { into: from, from: into });
            }
        }
    }
    Ok(constraints)
}

fn undeclared(name: &Name) -> Error {
    let remedy = Button::new(format!("Declare {name}"), Edit::Append(LIFETIMES.key.into(), name.into()));
    Error::new(ErrorCode::Unknown, format!("the lifetime {name} is not declared")).with_remedy(remedy)
}

fn number_pairs(
    field: &Field,
    sets: PointSets,
    lifetimes: &Numbering,
    points: &mut Numbering,
    warnings: &mut Vec<String>,
) -> Vec<(u32, u32)> {
    let mut pairs = Vec::new();
    let mut ignored = Vec::new();
    for (name, set) in sets.0 {
        match lifetimes.find(&name) {
            Some(lifetime) => pairs.extend(set.into_iter().map(|point| (lifetime, points.add(point).0))),
            None => ignored.push(name),
        }
    }
    if !ignored.is_empty() {
        let names = listed(ignored.iter().map(Name::to_string), 5);
        warnings.push(format!("the “{}” points of an undeclared lifetime are ignored ({names})", field.label));
    }
    pairs
}

/// Warns if both `"3"` and `3` are points. They are two different ones, which is seldom meant.
fn number_as_text(points: &Numbering) -> Option<String> {
    points.names.iter().find_map(|point| {
        let Name::Text(text) = point else { return None };
        let number =
            Name::read(&member(text)).ok().filter(|number| number != point && points.find(number).is_some())?;
        Some(format!("the point {} is text, and so is not the point {number}", quoted(text)))
    })
}
