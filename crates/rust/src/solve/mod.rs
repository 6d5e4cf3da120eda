//! Solves a function's constraints. Most lifetimes belong to temporaries, and are folded away first.

use super::constraints::Constraints;
use super::limits::Budget;
use super::liveness::Liveness;
use super::lower::graph::Point;
use super::lower::walk::Walk;
use crate::constraint_graph::{Graph, LeastSolution, Link, MOST_CELLS, PointPairs};
use faultline_base::{Error, Result};
use std::collections::HashMap;

/// Some of the lifetimes, each with its place in `kept` as its number. They have the same solution as before.
pub struct Folded {
    pub kept: Vec<usize>,
    pub number: HashMap<usize, u32>,
    /// Each with the point of the statement that asks for it, in the order of those points.
    pub links: Vec<(Link, Point)>,
    /// For each: its live points, and those of the folded lifetimes that it outlives.
    pub own_points: Vec<Vec<Point>>,
}

pub fn fold(constraints: &Constraints, live: &Liveness, kept: Vec<usize>, budget: &Budget) -> Folded {
    let number: HashMap<usize, u32> = kept.iter().copied().zip(0..).collect();
    let (mut links, mut own_points, mut walk) = (Vec::new(), Vec::new(), Walk::new(constraints.outgoing.len(), budget));
    for (into, &start) in (0..).zip(&kept) {
        let (mut points, mut outlived) = (Vec::new(), Vec::new());
        walk.start([start]);
        while let Some(region) = walk.take().filter(|&region| budget.spend(live.points[region].len())) {
            points.extend(&live.points[region]);
            for constraint in &constraints.outgoing[region] {
                match number.get(&constraint.shorter) {
                    Some(&from) if from != into => outlived.push((from, constraint.point)),
                    _ => walk.add([constraint.shorter]),
                }
            }
        }
        outlived.sort_unstable();
        outlived.dedup_by_key(|(from, _)| *from);
        links.extend(outlived.into_iter().map(|(from, point)| (Link { into, from }, point)));
        own_points.push(points);
    }
    links.sort_by_key(|(_, point)| *point);
    Folded { kept, number, links, own_points }
}

/// The least lifetimes with which every constraint holds.
pub struct Solution {
    /// For each lifetime that was wanted, its number in `points`.
    number: Vec<u32>,
    points: LeastSolution,
    /// The number of points in the function. Past them, each universal lifetime has a point in the caller.
    size: usize,
}

impl Solution {
    /// `wanted` starts with the universal lifetimes, and has all that will be asked about.
    pub fn new(
        constraints: &Constraints,
        live: &Liveness,
        wanted: Vec<usize>,
        size: usize,
        budget: &Budget,
    ) -> Result<Self> {
        let (regions, points) = (wanted.len(), size + constraints.universals);
        if regions as u64 * points as u64 > MOST_CELLS
            || !budget.spend(constraints.universals * (size + constraints.universals))
        {
            return Err(Error::too_large("a function has too many lifetimes to check here; split it, or open a dump"));
        }
        let Folded { number, links, own_points, .. } = fold(constraints, live, wanted, budget);
        let demands = (0..)
            .zip(own_points)
            .flat_map(|(region, points)| points.into_iter().map(move |point| (region, point as u32)));
        let universal = (0..constraints.universals as u32)
            .flat_map(|region| (0..size as u32).chain([size as u32 + region]).map(move |point| (region, point)));
        let (demands, universal) = (PointPairs::new(demands.collect()), PointPairs(universal.collect()));
        let links: Vec<Link> = links.into_iter().map(|(link, _)| link).collect();
        let points = LeastSolution::of(&Graph {
            regions,
            points,
            edges: links.len(),
            links,
            demands,
            universal,
            forbidden: PointPairs::default(),
        });
        let number = (0..constraints.outgoing.len()).map(|region| number.get(&region).copied().unwrap_or(0)).collect();
        Ok(Self { number, points, size })
    }

    pub fn contains(&self, region: usize, point: Point) -> bool {
        self.points.holds(self.number[region], point as u32)
    }

    /// The point, past the function's end, at which a universal lifetime ends.
    pub fn end_of(&self, universal: usize) -> Point {
        self.size + universal
    }

    pub fn outlives(&self, region: usize, universal: usize) -> bool {
        self.contains(region, self.end_of(universal))
    }
}
