//! The accesses in a dump that a loan forbids, found and worded as for a typed program.

use super::contents::Dump;
use super::elements::Set;
use super::function::DumpedFunction;
use super::solution::Solution;
use crate::annotations::RETURN_VALUE;
use faultline_rust::constraints::blame::{blamed, path};
use faultline_rust::constraints::{Category, STATIC};
use faultline_rust::errors::Diagnostic;
use faultline_rust::errors::clash::{Clash, Deed, Holder};
use faultline_rust::limits::Budget;
use faultline_rust::loans::access::{Access, Action};
use faultline_rust::loans::{Function, Loan, Scopes};
use faultline_rust::lower::graph::{BorrowKind, Point};
use faultline_rust::lower::walk::Walk;
use std::collections::HashSet;

const MOST_CONFLICTS: usize = 50;
/// The variables that rustc makes for `for`, `?` and the standard macros. A dump does not tell them from the user's.
const GENERATED_NAMES: [&str; 8] = ["iter", "val", "residual", "lhs", "args", "left_val", "right_val", "tmp"];

/// The region of the loan, the point of the access, and the error.
pub struct Conflict {
    pub region: u32,
    pub point: u32,
    pub diagnostic: Diagnostic,
}

/// By line. None if the accesses could not all be checked. `live` has each region's live points, and `labels` its name.
pub fn find(dump: &Dump, solution: &Solution, live: &[Set], labels: &[Option<String>]) -> Option<Vec<Conflict>> {
    let (function, budget) = (DumpedFunction::read(dump)?, Budget::new());
    let DumpedFunction { nodes, successors, locals, loans, .. } = &function;
    let contains = |region: usize, point: Point| solution.holds(region as u32, point as u32);
    let scopes = Scopes::new(Function { nodes, successors, locals, loans, contains: &contains }, &budget);
    let finder = Finder { function: &function, live, labels, budget: &budget };

    // As in rustc, a place is blamed once for each statement, and the end of a value once for each borrow.
    let (mut conflicts, mut blamed, mut reserved) = (Vec::new(), HashSet::new(), HashSet::new());
    for (point, node) in nodes.iter().enumerate() {
        let forbidden =
            scopes.accesses[point].iter().filter_map(|&access| Some((scopes.conflict(point, access)?, access)));
        for (index, access) in forbidden.chain(scopes.outliving(point)) {
            let loan = &loans[index];
            let key = if access.action == Action::End {
                (&locals[loan.place.local], nodes[loan.point].span)
            } else {
                (access.place, node.span)
            };
            let is_repeat = matches!(access.action, Action::Activate(_)) && reserved.contains(access.place);
            if !is_repeat && conflicts.len() < MOST_CONFLICTS && blamed.insert(key) {
                reserved.extend((access.action == Action::Borrow(BorrowKind::TwoPhase)).then_some(access.place));
                let diagnostic = finder.clash(point, access, loan).diagnostic();
                conflicts.push(Conflict { region: loan.region as u32, point: point as u32, diagnostic });
            }
        }
    }
    conflicts.sort_by_key(|conflict| conflict.diagnostic.span);
    budget.check().ok().map(|()| conflicts)
}

struct Finder<'a> {
    function: &'a DumpedFunction<'a>,
    live: &'a [Set],
    labels: &'a [Option<String>],
    budget: &'a Budget,
}

impl Finder<'_> {
    fn clash(&self, point: Point, Access { place, action, .. }: Access, loan: &Loan) -> Clash {
        let (function, owner) = (self.function, loan.place.local);
        let call = function.loans.iter().find(|own| own.point == point).and_then(|own| own.activation).unwrap_or(point);
        let (is_temporary, span) = (function.variable(place.local).is_none(), function.nodes[point].span);
        let borrow = function.nodes[loan.point].span;
        Clash {
            deed: Deed { action, place: function.name(place), is_temporary, callee: function.callee(call), span },
            // A dump does not say in which order its points are reached.
            is_from_an_earlier_round: false,
            kind: loan.kind,
            lent: function.name(&loan.place),
            borrow,
            owner: (function.name(&owner.into()), function.origins.get(&owner).copied().unwrap_or(borrow)),
            is_within_destructor: false,
            holder: self.holder(loan, point).unwrap_or(Holder::Unknown),
        }
    }

    fn holder(&self, loan: &Loan, point: Point) -> Option<Holder> {
        let DumpedFunction { constraints, nodes, .. } = self.function;
        let is_live = |region: usize| region < constraints.universals || self.live[region].contains(point as u32);
        let (region, _) = path(constraints, loan.region, self.budget, is_live)?;
        let name = self.labels[region].clone().filter(|label| !label.starts_with('&') && label != RETURN_VALUE);
        let name = name.filter(|name| !GENERATED_NAMES.contains(&name.as_str()));
        if region >= constraints.universals {
            let last = self.last_use(region, point);
            let make =
                if self.function.lines[last].statement().starts_with("drop(") { Holder::Dropped } else { Holder::Used };
            return Some(make(name, nodes[last].span.line()));
        }
        let cause = blamed(constraints, loan.region, region, self.budget)?;
        let (span, lifetime) = (nodes[cause.point].span, if region == STATIC { "'static" } else { "the caller needs" });
        Some(if cause.category == Category::Return {
            Holder::Returned(span)
        } else {
            Holder::Outlives(lifetime.into(), span.line())
        })
    }

    /// The nearest point after which the region is not live. In an endless loop there is none, and any will do.
    fn last_use(&self, region: usize, from: Point) -> Point {
        let mut walk = Walk::new(self.function.nodes.len(), self.budget);
        walk.start([from]);
        while let Some(point) = walk.take() {
            let mut onward = self.function.successors[point]
                .iter()
                .copied()
                .filter(|&next| self.live[region].contains(next as u32))
                .peekable();
            if onward.peek().is_none() {
                return point;
            }
            walk.add(onward);
        }
        from
    }
}
