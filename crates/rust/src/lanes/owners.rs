//! The lanes of variables: of those that own a value, and of the parameters that borrow one from the caller.

use super::borrows::ShownBorrow;
use super::extent::{lines_of, stretches};
use super::{FunctionLanes, LaneEvent, LaneKind, NoteTopic, ties};
use crate::errors::naming;
use crate::graph_search::GraphSearch;
use crate::ids::{LocalId, PointId};
use crate::lower::graph::{CfgStatement, ENTRY, LocalOrigin, MemoryPlace};
use crate::moves::immovable;
use crate::types::solver::TraitSolver;
use crate::types::ty::{Ty, TyHead};
use crate::value_flow::Destination;
use faultline_base::words::series;
use index_vec::{IndexVec, index_vec};

/// The library's types that have a plain word for their values.
const NOUNS: [(&str, &str); 7] = [
    ("Vec", "the vector"),
    ("String", "the string"),
    ("Box", "the box"),
    ("HashMap", "the map"),
    ("BTreeMap", "the map"),
    ("HashSet", "the set"),
    ("VecDeque", "the queue"),
];

pub struct ShownVariable {
    local: LocalId,
    lane: u32,
    is_copy: bool,
}

/// Adds an empty lane for each variable that is worth one. A value that is `Copy` is not, unless it is borrowed for
/// longer than a statement or is in an error. A variable that holds a borrow has the lane of that borrow.
pub fn choose(function: &mut FunctionLanes, borrows: &[ShownBorrow]) -> Vec<ShownVariable> {
    let (analysis, body) = (function.analysis, &function.analysis.body);
    let mut is_needed: IndexVec<LocalId, bool> = index_vec![false; body.locals.len()];
    let mut is_a_holder = is_needed.clone();
    for borrow in borrows {
        is_needed[analysis.loans[borrow.loan].place.local] = true;
        borrow.holder.into_iter().for_each(|holder| is_a_holder[holder] = true);
    }
    for local in function.errors.iter().filter_map(|error| error.subject(analysis)) {
        is_needed[local] |= body.locals[local].written_name().is_some();
    }
    let mut solver = TraitSolver::new(body.environment);
    let mut shown = Vec::new();
    for (local, declared) in body.locals.iter_enumerated() {
        let name = declared.written_name().and_then(|_| naming::variable(analysis, local));
        let is_hidden =
            name.is_none() || matches!(declared.origin, LocalOrigin::Captured { .. } | LocalOrigin::GuardView);
        if is_hidden && !is_needed[local] {
            continue;
        }
        // A closure's short-lived parameters would only be clutter.
        let is_passed = body.is_parameter(local);
        let is_brief = body.owner.closure.is_some() && is_passed;
        let is_copy = solver.is_copy(&declared.ty);
        let (kind, is_shown) = match declared.ty.head {
            TyHead::Reference(is_mutable) => (
                if is_mutable { LaneKind::Mutable } else { LaneKind::Shared },
                (is_passed && !is_brief) || (is_needed[local] && !is_a_holder[local]),
            ),
            _ => (LaneKind::Owner, is_needed[local] || !(is_copy || is_brief || is_a_holder[local])),
        };
        if is_shown {
            let lane = function.add_lane(name.unwrap_or_else(|| "a temporary".into()), kind);
            function.of_local[local] = Some(lane);
            shown.push(ShownVariable { local, lane, is_copy });
        }
    }
    shown
}

/// Fills in each variable's lane, by following its value from each assignment until it is moved or dropped.
pub fn follow(function: &mut FunctionLanes, shown: &[ShownVariable]) {
    let (analysis, body) = (function.analysis, &function.analysis.body);
    let mut starts: IndexVec<LocalId, Vec<PointId>> = index_vec![Vec::new(); body.locals.len()];
    body.parameter_locals().for_each(|local| starts[local].push(ENTRY));
    for (point, node) in body.nodes.iter_enumerated().filter(|(_, node)| !node.is_cleanup) {
        if let CfgStatement::Assign(target, _) = &node.statement {
            target.as_local().into_iter().for_each(|local| starts[local].push(point));
        }
    }
    let mut search = GraphSearch::new(body.nodes.len(), function.budget);
    for variable @ &ShownVariable { local, lane, .. } in shown {
        let declared = &body.locals[local];
        let assigned_on = starts[local].iter().map(|&point| analysis.line(point)).min();
        let start = assigned_on.filter(|_| declared.origin == LocalOrigin::Late).unwrap_or(declared.span.line());
        let mut points = Vec::new();
        search.start(starts[local].iter().copied());
        while let Some(point) = search.take() {
            points.push(point);
            if keeps_its_value(function, variable, point) {
                search.add(body.nodes[point].successors().filter(|&next| !body.nodes[next].is_cleanup));
            }
        }
        let own = &function.all.lanes[lane as usize];
        let is_a_gap = |before, after| {
            function.code.has_any_between(before, after) && own.events.iter().any(|(line, _)| *line == before)
        };
        let found = stretches(&lines_of(body, &points, start), &is_a_gap);
        let tie = ties::of_parameter(function, local);
        let own = function.lane(lane);
        (own.stretches, own.tie) = (found, tie);
        if assigned_on.is_some() {
            let text = creation_in_words(function, variable);
            function.note(lane, start, NoteTopic::Creation, text);
        }
    }
}

/// Records what the statement at this point does to the variable's value, and returns whether that is still there.
fn keeps_its_value(function: &mut FunctionLanes, variable: &ShownVariable, point: PointId) -> bool {
    let &ShownVariable { local, lane, is_copy } = variable;
    let (analysis, body) = (function.analysis, &function.analysis.body);
    let (node, line) = (&body.nodes[point], analysis.line(point));
    let is_allowed =
        |place: &&MemoryPlace| place.local == local && immovable(body, place, analysis.declarations).is_none();
    if let Some(place) = node.moved_places().into_iter().find(is_allowed) {
        add_move(function, lane, point, place);
        return !place.projections.is_empty();
    }
    let ends = match &node.statement {
        CfgStatement::Drop(place, false) => place.as_local() == Some(local),
        CfgStatement::StorageDead(own) => *own == local,
        CfgStatement::Return => body.is_parameter(local),
        _ => false,
    };
    let own = function.lane(lane);
    if ends && own.kind == LaneKind::Owner && !own.events.contains(&(line, LaneEvent::Dropped)) {
        own.events.push((line, LaneEvent::Dropped));
        let text = format!("{} {}", own.name, if is_copy { "goes out of scope" } else { "is dropped" });
        function.note(lane, line, NoteTopic::Drop, text);
    }
    !ends
}

fn add_move(function: &mut FunctionLanes, lane: u32, point: PointId, place: &MemoryPlace) {
    let analysis = function.analysis;
    let destination = function.flow.destination(point);
    let moved = naming::place(analysis, place, point).into_plain();
    let mut to = None;
    let text = match destination {
        Destination::Variable(local) => {
            to = function.of_local[local].filter(|&other| other != lane);
            let what = if place.projections.is_empty() {
                noun(function, &analysis.body.locals[place.local].ty)
            } else {
                moved
            };
            format!("{what} moves to {}", naming::local(analysis, local).plain())
        }
        Destination::Call(call) => format!("{moved} moves into {}", naming::function(analysis, call.function)),
        Destination::Loop => format!("the loop takes {moved}"),
        Destination::Closure => format!("{moved} moves into the closure"),
        Destination::Called => format!("the call uses up {moved}"),
        Destination::Operator(sign) => format!("{sign} takes {moved}"),
        Destination::Part => format!("{moved} moves into the new value"),
        Destination::Returned => format!("{moved} moves to the caller"),
        Destination::Indexing | Destination::Other => format!("{moved} is moved"),
    };
    function.lane(lane).events.push((analysis.line(point), LaneEvent::Moved(to)));
    function.note(lane, analysis.line(point), NoteTopic::Move, text);
}

/// Names a value of a type, as in "the vector" or "the Point".
fn noun(function: &FunctionLanes, ty: &Ty) -> String {
    match (function.analysis.declarations.adt_of(ty), ty.head) {
        (Some(adt), _) => {
            let plain = NOUNS.iter().find(|(name, _)| *name == adt.name && !adt.is_user_defined);
            plain.map_or_else(|| format!("the {}", adt.name), |(_, noun)| (*noun).into())
        }
        (_, TyHead::Closure(_)) => "the closure".into(),
        (_, TyHead::Array) => "the array".into(),
        (_, TyHead::Tuple) => "the tuple".into(),
        (_, TyHead::Reference(_)) => "the reference".into(),
        _ => "the value".into(),
    }
}

fn creation_in_words(function: &FunctionLanes, variable: &ShownVariable) -> String {
    let body = &function.analysis.body;
    let lane = &function.all.lanes[variable.lane as usize];
    let (name, is_passed) = (&lane.name, body.is_parameter(variable.local));
    match lane.kind {
        LaneKind::Owner => format!("{name} owns {}", noun(function, &body.locals[variable.local].ty)),
        _ if is_passed && body.owner.closure.is_none() => {
            let is_lent = |&local: &LocalId| matches!(body.locals[local].ty.head, TyHead::Reference(_));
            let lent: Vec<&str> =
                body.parameter_locals().filter(is_lent).filter_map(|local| body.locals[local].written_name()).collect();
            format!("the caller lends {}", series(&lent, "and"))
        }
        LaneKind::Shared => format!("{name} is a shared reference"),
        LaneKind::Mutable => format!("{name} is a mutable reference"),
    }
}
