//! The accesses in a dump that a loan forbids, found and worded as for a typed program.

use super::contents::Dump;
use super::elements::ElementSet;
use super::function::DumpedFunction;
use super::solution::DumpSolution;
use crate::annotations::RETURN_VALUE;
use faultline_rust::errors::Diagnostic;
use faultline_rust::mir::{
    Access, AccessDescription, AccessKind, BorrowKind, Budget, ConflictDescription, ConstraintCategory, GraphSearch,
    LaterUse, LifetimeId, Loan, LoanScopes, PointId, STATIC, SolvedFunction, blamed, path,
};
use std::collections::HashSet;

const MOST_CONFLICTS: usize = 50;
/// The variables that rustc makes for `for`, `?` and the standard macros. A dump does not tell them from the user's.
const GENERATED_NAMES: [&str; 8] = ["iter", "val", "residual", "lhs", "args", "left_val", "right_val", "tmp"];

/// A conflict in a dump: the region of the loan, the point of the access, and the error in words.
pub struct DumpConflict {
    pub region: u32,
    pub point: u32,
    pub diagnostic: Diagnostic,
}

/// Returns the conflicts in the order of the source, or None if not all accesses could be checked. `live` has the live
/// points of each region, and `labels` its name.
pub fn find(
    dump: &Dump,
    solution: &DumpSolution,
    live: &[ElementSet],
    labels: &[Option<String>],
) -> Option<Vec<DumpConflict>> {
    let function = DumpedFunction::read(dump)?;
    let budget = Budget::default();
    let DumpedFunction { nodes, successors, locals, loans, .. } = &function;
    let scopes = LoanScopes::new(SolvedFunction { nodes, successors, locals, loans, values: solution }, &budget);
    let finder = ConflictDescriber { function: &function, live, labels, budget: &budget };

    // As in rustc, a place is blamed once for each statement, and the end of a value once for each borrow.
    let mut conflicts = Vec::new();
    let mut blamed = HashSet::new();
    let mut reserved = HashSet::new();
    for (point, node) in nodes.iter_enumerated() {
        let forbidden =
            scopes.accesses[point].iter().filter_map(|&access| Some((scopes.conflict(point, access)?, access)));
        for (index, access) in forbidden.chain(scopes.outliving(point)) {
            let loan = &loans[index];
            let key = if access.action == AccessKind::End {
                (&locals[loan.place.local], nodes[loan.point].span)
            } else {
                (access.place, node.span)
            };
            let is_repeat = matches!(access.action, AccessKind::Activate(_)) && reserved.contains(access.place);
            if !is_repeat && conflicts.len() < MOST_CONFLICTS && blamed.insert(key) {
                if access.action == AccessKind::Borrow(BorrowKind::TwoPhase) {
                    reserved.insert(access.place);
                }
                let diagnostic = finder.describe(point, access, loan).diagnostic();
                conflicts.push(DumpConflict { region: loan.lifetime.raw(), point: point.raw(), diagnostic });
            }
        }
    }
    conflicts.sort_by_key(|conflict| conflict.diagnostic.span);
    budget.check().ok()?;
    Some(conflicts)
}

struct ConflictDescriber<'a> {
    function: &'a DumpedFunction<'a>,
    live: &'a [ElementSet],
    labels: &'a [Option<String>],
    budget: &'a Budget,
}

impl ConflictDescriber<'_> {
    fn describe(&self, point: PointId, Access { place, action, .. }: Access, loan: &Loan) -> ConflictDescription {
        let function = self.function;
        let owner = loan.place.local;
        let call = function.loans.iter().find(|own| own.point == point).and_then(|own| own.activation).unwrap_or(point);
        let is_temporary = function.variable(place.local).is_none();
        let span = function.nodes[point].span;
        let borrow = function.nodes[loan.point].span;
        ConflictDescription {
            access: AccessDescription {
                action,
                place: function.name(place),
                is_temporary,
                callee: function.callee(call),
                capture: None,
                span,
            },
            // A dump does not say in which order its points are reached.
            is_from_an_earlier_round: false,
            kind: loan.kind,
            borrowed_place: function.name(&loan.place),
            borrow,
            owner: (function.name(&owner.into()), function.origins.get(&owner).copied().unwrap_or(borrow)),
            is_within_destructor: false,
            capture: None,
            escape: None,
            later_use: self.later_use(loan, point).unwrap_or(LaterUse::Unknown),
        }
    }

    fn later_use(&self, loan: &Loan, point: PointId) -> Option<LaterUse> {
        let DumpedFunction { constraints, nodes, .. } = self.function;
        let is_live =
            |region: LifetimeId| constraints.is_universal(region) || self.live[region.index()].contains(point.raw());
        let (region, _) = path(constraints, loan.lifetime, self.budget, is_live)?;
        let name = self.labels[region.index()].clone().filter(|label| !label.starts_with('&') && label != RETURN_VALUE);
        let name = name.filter(|name| !GENERATED_NAMES.contains(&name.as_str()));
        if !constraints.is_universal(region) {
            let last = self.last_use(region, point);
            let make = if self.function.lines[last].statement().starts_with("drop(") {
                LaterUse::Dropped
            } else {
                LaterUse::Used
            };
            return Some(make(name, nodes[last].span.line()));
        }
        let cause = blamed(constraints, loan.lifetime, region, self.budget)?;
        let span = nodes[cause.point].span;
        let lifetime = if region == STATIC { "'static" } else { "the caller needs" };
        Some(if cause.category == ConstraintCategory::Return {
            LaterUse::Returned(span)
        } else {
            LaterUse::Outlives(lifetime.into(), span.line())
        })
    }

    /// Returns the nearest point after which the region is not live. An endless loop has none, and then `from` is
    /// returned.
    fn last_use(&self, region: LifetimeId, from: PointId) -> PointId {
        let mut search = GraphSearch::new(self.function.nodes.len(), self.budget);
        search.start([from]);
        while let Some(point) = search.take() {
            let mut onward = self.function.successors[point]
                .iter()
                .copied()
                .filter(|&next| self.live[region.index()].contains(next.raw()))
                .peekable();
            if onward.peek().is_none() {
                return point;
            }
            search.add(onward);
        }
        from
    }
}
