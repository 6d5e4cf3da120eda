//! Where each loan is in force: from its borrow onward, until a point outside its lifetime or a kill.

use super::access::{Access, Action, Depth, accesses};
use super::conflict::Loan;
use crate::limits::Budget;
use crate::lower::graph::{Node, Place, Point, Statement};
use crate::lower::walk::Walk;

/// How many points past a loan's end are searched for an access that it has made way for.
const LOOK_AHEAD: usize = 200;

/// A function with its lifetimes solved, from a typed program or from a dump.
#[derive(Clone, Copy)]
pub struct Function<'b> {
    pub nodes: &'b [Node],
    pub successors: &'b [Vec<Point>],
    /// Each local as a place.
    pub locals: &'b [Place],
    pub loans: &'b [Loan],
    /// Whether a lifetime contains a point.
    pub contains: &'b dyn Fn(usize, Point) -> bool,
}

pub struct Scopes<'b> {
    pub accesses: Vec<Vec<Access<'b>>>,
    /// For each point: the loans in force that concern a local which is accessed there, each with whether it is active.
    in_force: Vec<Vec<(usize, bool)>>,
    function: Function<'b>,
}

fn is_exit(node: &Node) -> bool {
    matches!(node.statement, Statement::Return | Statement::Unwind)
}

impl<'b> Function<'b> {
    /// Where a loan goes from a point: nowhere, if that kills it.
    fn onward(&self, loan: &Loan, point: Point) -> impl Iterator<Item = Point> + use<'b> {
        let is_killed = match &self.nodes[point].statement {
            Statement::Assign(target, _) => loan.is_killed_by(target),
            Statement::StorageDead(local) => *local == loan.place.local,
            _ => false,
        };
        self.successors[point].iter().copied().filter(move |_| !is_killed)
    }
}

impl<'b> Scopes<'b> {
    pub fn new(function: Function<'b>, budget: &Budget) -> Self {
        let Function { nodes, successors, locals, loans, contains } = function;
        let mut accesses: Vec<Vec<Access>> = nodes.iter().map(|node| accesses(node, locals)).collect();
        for (index, loan) in loans.iter().enumerate().rev() {
            let activation = Access { place: &loan.place, action: Action::Activate(index), depth: Depth::Deep };
            loan.activation.inspect(|&point| accesses[point].insert(0, activation));
        }
        let (mut in_force, [mut walk, mut reserved]) =
            (vec![Vec::new(); nodes.len()], [(); 2].map(|()| Walk::new(nodes.len(), budget)));
        for (index, loan) in loans.iter().enumerate() {
            reserved.start(loan.activation.map(|_| loan.point));
            while let Some(point) = reserved.take() {
                reserved.add(
                    successors[point]
                        .iter()
                        .copied()
                        .filter(|&next| Some(next) != loan.activation && contains(loan.region, next)),
                );
            }
            walk.start(function.onward(loan, loan.point));
            while let Some(point) = walk.take() {
                if contains(loan.region, point) {
                    if is_exit(&nodes[point])
                        || accesses[point].iter().any(|access| access.place.local == loan.place.local)
                    {
                        in_force[point].push((index, !reserved.has_met(point)));
                    }
                    walk.add(function.onward(loan, point));
                }
            }
        }
        Self { accesses, in_force, function }
    }

    /// The first loan that forbids the access.
    pub fn conflict(&self, point: Point, access: Access) -> Option<usize> {
        let mut others = self.in_force[point].iter().filter(|(index, _)| access.action != Action::Activate(*index));
        others
            .find(|(index, is_active)| self.function.loans[*index].forbids(access, *is_active))
            .map(|(index, _)| *index)
    }

    /// If the function ends at this point: each loan of a local that is still in force, with that local's end.
    pub fn outliving(&self, point: Point) -> Vec<(usize, Access<'b>)> {
        let Function { nodes, locals, loans, .. } = self.function;
        let end = |index: usize| Access {
            place: &locals[loans[index].place.local],
            action: Action::End,
            depth: Depth::Shallow,
        };
        let ends =
            self.in_force[point].iter().filter(|_| is_exit(&nodes[point])).map(|&(index, _)| (index, end(index)));
        ends.filter(|(index, end)| loans[*index].overlaps(end.place, end.depth)).collect()
    }

    /// The nearest access that the loan would forbid if its lifetime reached that far.
    pub fn first_avoided(&self, loan: &Loan, walk: &mut Walk) -> Option<(Point, Access<'b>)> {
        let mut ahead = 0;
        walk.start([loan.point]);
        while let Some(point) = walk.take().filter(|_| ahead < LOOK_AHEAD) {
            if !(self.function.contains)(loan.region, point) {
                ahead += 1;
                if let Some(access) = self.accesses[point].iter().find(|access| loan.forbids(**access, true)) {
                    return Some((point, *access));
                }
            }
            walk.add(self.function.onward(loan, point).filter(|&next| !self.function.nodes[next].is_cleanup));
        }
        None
    }
}
