//! Finds the points at which each local may still be used. The lifetimes in its type must contain those points.

use super::constraints::ConstraintSet;
use super::graph_search::GraphSearch;
use super::ids::{LifetimeId, LocalId, PointId};
use super::limits::Budget;
use super::lower::graph::{Body, CfgStatement};
use super::types::declarations::DeclarationTable;
use super::types::outlives::used_lifetimes;
use super::types::properties::dropped_lifetimes;
use index_vec::{IndexVec, index_vec};

pub struct Liveness {
    /// The points at which each lifetime is live, in no order. A universal lifetime is live everywhere, and has none
    /// here.
    pub points: IndexVec<LifetimeId, Vec<PointId>>,
    /// For each lifetime, the local in whose type it is.
    pub owners: IndexVec<LifetimeId, Option<LocalId>>,
}

/// The points at which one local is named.
#[derive(Clone, Default)]
struct Mentions {
    uses: Vec<PointId>,
    drops: Vec<PointId>,
    assignments: Vec<PointId>,
}

pub fn liveness(
    body: &Body,
    constraints: &ConstraintSet,
    declarations: &DeclarationTable,
    budget: &Budget,
) -> Liveness {
    let count = constraints.outgoing.len();
    let mut live = Liveness { points: index_vec![Vec::new(); count], owners: index_vec![None; count] };
    for &(lifetime, point) in &constraints.made_at {
        live.points[lifetime].push(point);
    }
    let mut search = GraphSearch::new(body.nodes.len(), budget);
    let mut initialised = GraphSearch::new(body.nodes.len(), budget);
    for (local, mentions) in mentions(body).into_iter_enumerated() {
        let mut own = Vec::new();
        used_lifetimes(declarations, &constraints.local_types[local], &mut |lifetime| {
            own.extend(constraints.id_of(lifetime))
        });
        own.retain(|&lifetime| !constraints.is_universal(lifetime));
        if own.is_empty() {
            continue;
        }
        let used = live_points(body, local, &mentions.uses, &mut search, &|_| true);
        for &lifetime in &own {
            budget.spend(used.len());
            live.points[lifetime].extend(&used);
            live.owners[lifetime] = Some(local);
        }
        // A drop counts as a use only of the lifetimes that a destructor can reach, and only where there is a value.
        let dropped = dropped_lifetimes(declarations, &body.environment.as_dropped(&constraints.local_types[local]));
        if !dropped.is_empty() {
            mark_initialised(body, local, &mentions.assignments, &mut initialised);
            let points =
                live_points(body, local, &mentions.drops, &mut search, &|point| initialised.has_reached(point));
            for lifetime in dropped.into_iter().filter_map(|lifetime| constraints.id_of(lifetime)) {
                live.points[lifetime].extend(&points);
            }
        }
    }
    live
}

fn mentions(body: &Body) -> IndexVec<LocalId, Mentions> {
    let mut all = index_vec![Mentions::default(); body.locals.len()];
    for (point, node) in body.nodes.iter_enumerated() {
        for local in node.used_locals() {
            all[local].uses.push(point);
        }
        match &node.statement {
            CfgStatement::Drop(place, _) => all[place.local].drops.push(point),
            CfgStatement::Assign(place, _) if place.projections.is_empty() => all[place.local].assignments.push(point),
            _ => {}
        }
    }
    all
}

/// Searches backwards from the uses to where the local gets its value, through the points for which `counts` holds.
fn live_points(
    body: &Body,
    local: LocalId,
    uses: &[PointId],
    search: &mut GraphSearch<PointId>,
    counts: &dyn Fn(PointId) -> bool,
) -> Vec<PointId> {
    let mut points = Vec::new();
    search.start(uses.iter().copied().filter(|&point| counts(point)));
    while let Some(point) = search.take() {
        points.push(point);
        search.add(
            body.predecessors[point]
                .iter()
                .copied()
                .filter(|&before| !body.nodes[before].overwrites(local) && counts(before)),
        );
    }
    points
}

/// Marks the points at which the local may have a value.
fn mark_initialised(body: &Body, local: LocalId, assignments: &[PointId], initialised: &mut GraphSearch<PointId>) {
    // A call that panics assigns nothing.
    initialised.start(assignments.iter().filter_map(|&point| body.nodes[point].next));
    while let Some(point) = initialised.take() {
        let node = &body.nodes[point];
        let is_emptied = match &node.statement {
            CfgStatement::Drop(place, _) => place.as_local() == Some(local),
            CfgStatement::StorageDead(own) => *own == local,
            _ => node.moved_places().iter().any(|place| place.as_local() == Some(local)),
        };
        if !is_emptied {
            initialised.add(node.successors());
        }
    }
}
