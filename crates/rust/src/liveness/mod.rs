//! Where each local may still be used. The lifetimes in its type must contain those points.

use super::constraints::Constraints;
use super::limits::Budget;
use super::lower::graph::{Body, Point, Statement};
use super::lower::walk::Walk;
use super::types::declarations::Declarations;
use super::types::properties::dropped_regions;

pub struct Liveness {
    /// For each lifetime, in no order. A universal one is live everywhere, and has none here.
    pub points: Vec<Vec<Point>>,
    /// For each lifetime, the local whose type has it.
    pub owners: Vec<Option<usize>>,
}

/// The points at which one local is named.
#[derive(Clone, Default)]
struct Mentions {
    uses: Vec<Point>,
    drops: Vec<Point>,
    assignments: Vec<Point>,
}

pub fn liveness(body: &Body, constraints: &Constraints, declarations: &Declarations, budget: &Budget) -> Liveness {
    let regions = constraints.outgoing.len();
    let mut live = Liveness { points: vec![Vec::new(); regions], owners: vec![None; regions] };
    constraints.made_at.iter().for_each(|&(region, point)| live.points[region].push(point));
    let [mut walk, mut filled] = [(); 2].map(|()| Walk::new(body.nodes.len(), budget));
    for (local, mentions) in mentions(body).into_iter().enumerate() {
        let mut own = constraints.regions_of(local);
        own.retain(|&region| region >= constraints.universals);
        if own.is_empty() {
            continue;
        }
        let used = live_points(body, local, &mentions.uses, &mut walk, &|_| true);
        for &region in &own {
            budget.spend(used.len());
            live.points[region].extend(&used);
            live.owners[region] = Some(local);
        }
        // A drop counts as a use only of the lifetimes that a destructor can reach, and only where there is a value.
        let dropped = dropped_regions(declarations, &constraints.local_types[local]);
        if !dropped.is_empty() {
            mark_filled(body, local, &mentions.assignments, &mut filled);
            let points = live_points(body, local, &mentions.drops, &mut walk, &|point| filled.has_met(point));
            dropped
                .into_iter()
                .filter_map(|region| constraints.index(region))
                .for_each(|region| live.points[region].extend(&points));
        }
    }
    live
}

fn mentions(body: &Body) -> Vec<Mentions> {
    let mut all = vec![Mentions::default(); body.locals.len()];
    for (point, node) in body.nodes.iter().enumerate() {
        node.used_locals().into_iter().for_each(|local| all[local].uses.push(point));
        match &node.statement {
            Statement::Drop(place, _) => all[place.local].drops.push(point),
            Statement::Assign(place, _) if place.steps.is_empty() => all[place.local].assignments.push(point),
            _ => {}
        }
    }
    all
}

/// Walks back from the uses to where the local gets its value.
fn live_points(
    body: &Body,
    local: usize,
    uses: &[Point],
    walk: &mut Walk,
    counts: &dyn Fn(Point) -> bool,
) -> Vec<Point> {
    let mut points = Vec::new();
    walk.start(uses.iter().copied().filter(|&point| counts(point)));
    while let Some(point) = walk.take() {
        points.push(point);
        walk.add(
            body.predecessors[point]
                .iter()
                .copied()
                .filter(|&before| !body.nodes[before].overwrites(local) && counts(before)),
        );
    }
    points
}

/// Marks the points at which the local may have a value.
fn mark_filled(body: &Body, local: usize, assignments: &[Point], filled: &mut Walk) {
    // A call that panics assigns nothing.
    filled.start(assignments.iter().filter_map(|&point| body.nodes[point].next[0]));
    while let Some(point) = filled.take() {
        let node = &body.nodes[point];
        let is_emptied = match &node.statement {
            Statement::Drop(place, _) => place.as_local() == Some(local),
            Statement::StorageDead(own) => *own == local,
            _ => node.moved_places().iter().any(|place| place.as_local() == Some(local)),
        };
        filled.add(node.successors().filter(|_| !is_emptied));
    }
}
