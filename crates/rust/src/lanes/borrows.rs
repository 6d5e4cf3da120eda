//! The lanes of borrows. A borrow has one if something keeps it past its statement, or if it causes an error.

use super::extent::{lines_of, stretches};
use super::ties::Tie;
use super::{FunctionLanes, LaneEvent, LaneKind, NoteTopic};
use crate::analysis::Analysis;
use crate::errors::naming;
use crate::graph_search::GraphSearch;
use crate::ids::{LifetimeId, LoanId, LocalId, PointId};
use crate::loans::SolvedLifetimes;
use crate::lower::graph::{CfgStatement, LocalOrigin};
use crate::types::ty::TyHead;
use crate::value_flow::Destination;
use faultline_base::sorting::sorted_by;
use std::collections::HashMap;

#[derive(Clone, Copy)]
pub struct ShownBorrow {
    pub loan: LoanId,
    /// The first variable that the reference reaches.
    pub holder: Option<LocalId>,
    /// Whether the reference reaches the caller.
    pub escapes: bool,
    /// The index of the first tie that the reference is passed to.
    pub tie: Option<usize>,
    is_in_an_error: bool,
}

/// Chooses the borrows that get a lane, in the order of the text.
pub fn choose(function: &FunctionLanes, ties: &[Tie]) -> Vec<ShownBorrow> {
    let Analysis { body, constraints, live, loans, .. } = function.analysis;
    let mut search = GraphSearch::new(constraints.outgoing.len(), function.budget);
    let mut shown = Vec::new();
    for (id, loan) in loans.iter_enumerated() {
        let root = &body.locals[loan.place.local];
        let is_in_an_error = function.errors.iter().any(|error| error.loan() == Some(id));
        // A reborrow through a variable only prolongs the borrow that the variable holds, so it is folded into that.
        let is_a_reborrow = matches!(root.ty.head, TyHead::Reference(_)) && !body.is_parameter(loan.place.local);
        let is_folded = is_a_reborrow
            || root.written_name().is_none()
            || matches!(root.origin, LocalOrigin::Captured { .. } | LocalOrigin::GuardView);
        if is_folded && !is_in_an_error {
            continue;
        }
        let mut borrow = ShownBorrow { loan: id, holder: None, escapes: false, tie: None, is_in_an_error };
        search.start([loan.lifetime]);
        while let Some(lifetime) = search.take() {
            if constraints.is_universal(lifetime) {
                borrow.escapes = true;
                continue;
            }
            let holds_it =
                |&local: &LocalId| local != loan.place.local && naming::variable(function.analysis, local).is_some();
            borrow.holder = borrow.holder.or_else(|| live.owners[lifetime].filter(holds_it));
            function.budget.spend(ties.len());
            borrow.tie = borrow.tie.or_else(|| ties.iter().position(|tie| tie.passed.contains(&lifetime)));
            search.add(constraints.outgoing[lifetime].iter().map(|constraint| constraint.shorter));
        }
        if borrow.holder.is_some() || borrow.escapes || is_in_an_error {
            shown.push(borrow);
        }
    }
    sorted_by(&shown, |borrow| function.analysis.span(loans[borrow.loan].point).start)
}

/// Adds a lane for each borrow. Borrows of one owner that one variable holds in turn share a lane.
pub fn add(function: &mut FunctionLanes, shown: &[ShownBorrow], numbers: &HashMap<LifetimeId, u32>) {
    let analysis = function.analysis;
    let key = |borrow: &ShownBorrow| {
        let loan = &analysis.loans[borrow.loan];
        (loan.place.local, loan.kind.is_mutable(), borrow.holder, borrow.holder.is_none().then_some(borrow.loan))
    };
    let mut search = GraphSearch::new(analysis.body.nodes.len(), function.budget);
    for first in shown {
        if function.of_loan[first.loan].is_some() || !function.budget.spend(shown.len()) {
            continue;
        }
        // Two borrows that are in conflict have to be seen side by side.
        let may_share =
            |other: &&ShownBorrow| other.loan == first.loan || !(other.is_in_an_error && first.is_in_an_error);
        let group: Vec<ShownBorrow> = shown
            .iter()
            .filter(|other| key(other) == key(first) && function.of_loan[other.loan].is_none())
            .filter(may_share)
            .copied()
            .collect();
        let loan = &analysis.loans[first.loan];
        let kind = if loan.kind.is_mutable() { LaneKind::Mutable } else { LaneKind::Shared };
        let lane = function.add_lane(holder_name(function, first), kind);
        function.lane(lane).owner = function.of_local[loan.place.local];
        let mut points = Vec::new();
        for borrow in &group {
            function.of_loan[borrow.loan] = Some(lane);
            function.lane(lane).lifetimes.extend(numbers.get(&analysis.loans[borrow.loan].lifetime));
            add_start(function, lane, borrow);
            points.extend(points_in_force(analysis, borrow, &mut search));
            // An error may lie where only a panic leads, and the lane has to reach it all the same.
            let errors = function.errors.iter().filter(|error| error.loan() == Some(borrow.loan));
            points.extend(errors.filter_map(|error| error.cause(analysis)).map(|(_, point)| point));
        }
        if let Some(holder) = first.holder {
            function.of_local[holder].get_or_insert(lane);
        }
        add_extent(function, lane, &group, &points);
    }
}

fn holder_name(function: &FunctionLanes, borrow: &ShownBorrow) -> String {
    let analysis = function.analysis;
    let variable = borrow.holder.and_then(|holder| naming::variable(analysis, holder));
    variable.unwrap_or_else(|| match function.flow.destination(analysis.loans[borrow.loan].point) {
        Destination::Closure => "the closure".into(),
        _ if borrow.escapes => "the caller".into(),
        Destination::Call(call) => format!("{}()", call.function.name),
        _ => "a temporary".into(),
    })
}

fn add_start(function: &mut FunctionLanes, lane: u32, borrow: &ShownBorrow) {
    let loan = &function.analysis.loans[borrow.loan];
    let line = function.analysis.line(loan.point);
    let place = naming::place(function.analysis, &loan.place, loan.point).into_plain();
    let mutably = if loan.kind.is_mutable() { " mutably" } else { "" };
    let text = match borrow.holder {
        Some(_) => format!("{} borrows {place}{mutably}", function.lane(lane).name),
        None => format!("{place} is borrowed{mutably}"),
    };
    function.lane(lane).events.push((line, LaneEvent::Borrowed));
    function.note(lane, line, NoteTopic::Borrow, text);
}

/// Returns the points at which a borrow is in force. One that is in an error goes on past the access that ends its loan,
/// up to the use that makes it an error.
fn points_in_force(analysis: &Analysis, borrow: &ShownBorrow, search: &mut GraphSearch<PointId>) -> Vec<PointId> {
    let (loan, nodes) = (&analysis.loans[borrow.loan], &analysis.body.nodes);
    let mut points = Vec::new();
    search.start([loan.point]);
    while let Some(point) = search.take() {
        points.push(point);
        let is_killed = matches!(&nodes[point].statement, CfgStatement::Assign(target, _) if loan.is_killed_by(target));
        if !is_killed || borrow.is_in_an_error {
            let is_in_force =
                |&next: &PointId| !nodes[next].is_cleanup && analysis.solution.contains(loan.lifetime, next);
            search.add(nodes[point].successors().filter(is_in_force));
        }
    }
    points
}

fn add_extent(function: &mut FunctionLanes, lane: u32, group: &[ShownBorrow], points: &[PointId]) {
    let (analysis, body) = (function.analysis, &function.analysis.body);
    let made_at = analysis.loans[group[0].loan].point;
    let made_on = analysis.line(made_at);
    // A borrow that comes round a loop is in force above the line that makes it.
    let is_above = |point: &&PointId| body.nodes[**point].span.end.line < made_on;
    let start = points.iter().filter(is_above).map(|&point| analysis.line(point)).min().unwrap_or(made_on);
    let lines = lines_of(body, points, start);
    let last = lines[lines.len() - 1];
    function.lane(lane).stretches = stretches(&lines, &|before, after| function.code.has_any_between(before, after));
    let (event, text) = if group.iter().any(|borrow| borrow.escapes) {
        (LaneEvent::Escapes, "the borrow goes on in the caller")
    } else if last == made_on {
        return;
    } else if points.iter().any(|&point| body.nodes[point].starts_a_round && body.nodes[point].span.end.line == last) {
        (LaneEvent::LastUse, "the borrow ends with the loop")
    } else if analysis.lines[last as usize - 1].trim_start().starts_with(['}', ')', ']']) {
        (LaneEvent::LastUse, "the borrow ends here")
    } else {
        (LaneEvent::LastUse, "the borrow is last used here")
    };
    function.lane(lane).events.push((last, event));
    function.note(lane, last, NoteTopic::EndOfBorrow, text.into());
}
