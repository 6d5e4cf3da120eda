//! Finds where each loan is in scope: from its borrow onward, until a point outside its lifetime, or one that kills it.

use super::access::{Access, AccessDepth, AccessKind, accesses};
use super::conflict::Loan;
use crate::graph_search::GraphSearch;
use crate::ids::{LifetimeId, LoanId, LocalId, PointId};
use crate::limits::Budget;
use crate::lower::graph::{CfgNode, CfgStatement, MemoryPlace};
use index_vec::{IndexVec, index_vec};

/// The number of points past a loan's end that are searched for an avoided conflict.
const LOOK_AHEAD: usize = 200;

/// The values that a function's lifetimes have been given.
pub trait SolvedLifetimes {
    fn contains(&self, lifetime: LifetimeId, point: PointId) -> bool;
}

/// A control-flow graph with its loans and its solved lifetimes, from this checker or from rustc's MIR.
#[derive(Clone, Copy)]
pub struct SolvedFunction<'b> {
    pub nodes: &'b IndexVec<PointId, CfgNode>,
    pub successors: &'b IndexVec<PointId, Vec<PointId>>,
    /// Each local as a place without projections.
    pub locals: &'b IndexVec<LocalId, MemoryPlace>,
    pub loans: &'b IndexVec<LoanId, Loan>,
    pub values: &'b dyn SolvedLifetimes,
}

/// The accesses at each point of a function, and the loans that could forbid them.
pub struct LoanScopes<'b> {
    pub accesses: IndexVec<PointId, Vec<Access<'b>>>,
    /// For each point, the loans in scope whose local is accessed there, each with whether it is active. At an exit
    /// of the function, all loans in scope are listed.
    pub(crate) in_scope: IndexVec<PointId, Vec<(LoanId, bool)>>,
    /// For each local, the points at which it is accessed.
    accessed_at: IndexVec<LocalId, Vec<PointId>>,
    function: SolvedFunction<'b>,
}

fn is_exit(node: &CfgNode) -> bool {
    matches!(node.statement, CfgStatement::Return | CfgStatement::Unwind)
}

impl<'b> SolvedFunction<'b> {
    /// Returns the points that a loan flows to from this one. There are none if the statement here kills the loan.
    fn onward(&self, loan: &Loan, point: PointId) -> impl Iterator<Item = PointId> + use<'b> {
        let is_killed = match &self.nodes[point].statement {
            CfgStatement::Assign(target, _) => loan.is_killed_by(target),
            CfgStatement::StorageDead(local) => *local == loan.place.local,
            _ => false,
        };
        self.successors[point].iter().copied().filter(move |_| !is_killed)
    }
}

impl<'b> LoanScopes<'b> {
    pub fn new(function: SolvedFunction<'b>, budget: &Budget) -> Self {
        let SolvedFunction { nodes, successors, locals, loans, values } = function;
        let mut accesses: IndexVec<PointId, Vec<Access>> = nodes.iter().map(|node| accesses(node, locals)).collect();
        for (index, loan) in loans.iter_enumerated().rev() {
            if let Some(point) = loan.activation {
                let activation =
                    Access { place: &loan.place, action: AccessKind::Activate(index), depth: AccessDepth::Deep };
                accesses[point].insert(0, activation);
            }
        }
        let mut accessed_at = index_vec![Vec::new(); locals.len()];
        let mut predecessors = index_vec![Vec::new(); nodes.len()];
        for (point, own) in accesses.iter_enumerated() {
            own.iter().for_each(|access| accessed_at[access.place.local].push(point));
            successors[point].iter().for_each(|&next| predecessors[next].push(point));
        }
        let exits: Vec<PointId> = nodes.indices().filter(|&point| is_exit(&nodes[point])).collect();
        // Most loans meet no access to their local, and need not be followed. A loan is in scope at its own point only
        // if it comes round a loop, and so from a point before that one.
        let may_meet_an_access = |loan: &Loan| {
            let holds = |&point: &PointId| values.contains(loan.lifetime, point);
            let mut others = accessed_at[loan.place.local].iter().filter(|&&point| point != loan.point);
            others.any(holds) || predecessors[loan.point].iter().chain(&exits).any(holds)
        };
        let mut in_scope = index_vec![Vec::new(); nodes.len()];
        let mut search = GraphSearch::new(nodes.len(), budget);
        let mut reserved = GraphSearch::new(nodes.len(), budget);
        for (index, loan) in loans.iter_enumerated().filter(|(_, loan)| may_meet_an_access(loan)) {
            // A two-phase borrow is only reserved at the points between it and its activation.
            reserved.start(loan.activation.map(|_| loan.point));
            while let Some(point) = reserved.take() {
                reserved.add(
                    successors[point]
                        .iter()
                        .copied()
                        .filter(|&next| Some(next) != loan.activation && values.contains(loan.lifetime, next)),
                );
            }
            search.start(function.onward(loan, loan.point));
            while let Some(point) = search.take() {
                if values.contains(loan.lifetime, point) {
                    if is_exit(&nodes[point])
                        || accesses[point].iter().any(|access| access.place.local == loan.place.local)
                    {
                        in_scope[point].push((index, !reserved.has_reached(point)));
                    }
                    search.add(function.onward(loan, point));
                }
            }
        }
        Self { accesses, in_scope, accessed_at, function }
    }

    /// Returns the first loan that forbids the access.
    pub fn conflict(&self, point: PointId, access: Access) -> Option<LoanId> {
        let mut others = self.in_scope[point].iter().filter(|(index, _)| access.action != AccessKind::Activate(*index));
        others
            .find(|(index, is_active)| self.function.loans[*index].forbids(access, *is_active))
            .map(|(index, _)| *index)
    }

    /// If the function ends at this point, returns each loan of a local that is still in scope, with the end of that
    /// local as the access that it forbids.
    pub fn outliving(&self, point: PointId) -> Vec<(LoanId, Access<'b>)> {
        let SolvedFunction { nodes, locals, loans, .. } = self.function;
        let mut found = Vec::new();
        if is_exit(&nodes[point]) {
            for &(id, _) in &self.in_scope[point] {
                let end = Access {
                    place: &locals[loans[id].place.local],
                    action: AccessKind::End,
                    depth: AccessDepth::Shallow,
                };
                if loans[id].overlaps(end.place, end.depth) {
                    found.push((id, end));
                }
            }
        }
        found
    }

    /// Returns the nearest access that the loan would forbid if its lifetime reached that far.
    pub(crate) fn first_avoided(
        &self,
        loan: &Loan,
        search: &mut GraphSearch<PointId>,
    ) -> Option<(PointId, Access<'b>)> {
        let is_avoided = |&point: &PointId| {
            !self.function.values.contains(loan.lifetime, point)
                && self.accesses[point].iter().any(|access| loan.forbids(*access, true))
        };
        self.accessed_at[loan.place.local].iter().rfind(|point| is_avoided(point))?;
        let mut ahead = 0;
        search.start([loan.point]);
        while let Some(point) = search.take().filter(|_| ahead < LOOK_AHEAD) {
            if !self.function.values.contains(loan.lifetime, point) {
                ahead += 1;
                if let Some(access) = self.accesses[point].iter().find(|access| loan.forbids(**access, true)) {
                    return Some((point, *access));
                }
            }
            search.add(self.function.onward(loan, point).filter(|&next| !self.function.nodes[next].is_cleanup));
        }
        None
    }
}
