//! Where each loan is in force: from its borrow onward, until a point outside its lifetime or a kill.

use super::access::{Access, Action, Depth, accesses};
use super::conflict::Loan;
use crate::labs::regions::program::constraints::Constraints;
use crate::labs::regions::program::limits::Budget;
use crate::labs::regions::program::lower::graph::{Body, BorrowKind, Place, Point, Statement, Step, Value};
use crate::labs::regions::program::lower::walk::Walk;
use crate::labs::regions::program::solve::Solution;
use crate::labs::regions::program::types::declarations::Declarations;
use crate::labs::regions::program::types::ty::{Head, Ty};

/// How many points past a loan's end are searched for an access that it has made way for.
const LOOK_AHEAD: usize = 200;

/// In the order in which rustc numbers them.
pub fn loans(body: &Body, constraints: &Constraints, declarations: &Declarations) -> Vec<Loan> {
    let mut users = vec![None; body.locals.len()];
    for (point, node) in body.nodes.iter().enumerate() {
        node.moved_places().into_iter().for_each(|place| users[place.local] = Some(point));
    }
    let loan = |point: Point| {
        let Statement::Assign(target, Value::Borrow(kind, place)) = &body.nodes[point].statement else { return None };
        let types = body.types_along(place, declarations);
        // What is behind a shared reference cannot change anyway, and nothing else can name an unnamed reference.
        let follows =
            |head| place.steps.iter().zip(&types).any(|(step, base)| *step == Step::Deref && base.head == head);
        let is_unnamed = body.locals[place.local].name.is_none()
            && !place.steps.is_empty()
            && matches!(types[0].head, Head::Reference(_));
        (!follows(Head::Reference(false)) && !is_unnamed).then(|| Loan {
            point,
            place: place.clone(),
            kind: *kind,
            region: constraints.borrows[&point],
            activation: users[target.local].filter(|_| *kind == BorrowKind::TwoPhase),
            is_hit_by_drop: hit_by_drop(&types[..place.steps.len()], declarations),
        })
    };
    body.discovered.iter().copied().filter_map(loan).collect()
}

/// Dropping a reference leaves its target alone, but a destructor may touch all that its value leads to.
fn hit_by_drop(bases: &[Ty], declarations: &Declarations) -> Vec<bool> {
    let decides = |base: &Ty| match base.head {
        Head::Reference(_) => Some(false),
        _ => declarations.adt_of(base).is_some_and(|adt| adt.has_destructor).then_some(true),
    };
    (0..bases.len()).map(|first| bases[first..].iter().find_map(decides).unwrap_or(true)).collect()
}

pub struct Scopes<'b> {
    pub accesses: Vec<Vec<Access<'b>>>,
    /// For each point: the loans in force that concern a local which is accessed there, each with whether it is active.
    pub in_force: Vec<Vec<(usize, bool)>>,
    body: &'b Body,
}

impl<'b> Scopes<'b> {
    pub fn new(body: &'b Body, locals: &'b [Place], loans: &'b [Loan], solution: &Solution, budget: &Budget) -> Self {
        let mut accesses: Vec<Vec<Access>> = body.nodes.iter().map(|node| accesses(node, locals)).collect();
        for (index, loan) in loans.iter().enumerate().rev() {
            let activation = Access { place: &loan.place, action: Action::Activate(index), depth: Depth::Deep };
            loan.activation.inspect(|&point| accesses[point].insert(0, activation));
        }
        let (mut in_force, mut walk) = (vec![Vec::new(); body.nodes.len()], Walk::new(body.nodes.len(), budget));
        for (index, loan) in loans.iter().enumerate() {
            let lasts = solution.points_of(loan.region);
            walk.start(body.nodes[loan.point].successors().filter(|_| !is_killed(body, loan, loan.point)));
            while let Some(point) = walk.take() {
                let node = &body.nodes[point];
                if !lasts(point) {
                    continue;
                }
                let is_exit = matches!(node.statement, Statement::Return | Statement::Unwind);
                if is_exit || accesses[point].iter().any(|access| access.place.local == loan.place.local) {
                    // The points between the two phases were lowered between them.
                    let is_reserved = loan.kind == BorrowKind::TwoPhase
                        && loan.activation.is_none_or(|at| (loan.point + 1..at).contains(&point));
                    in_force[point].push((index, !is_reserved));
                }
                walk.add(node.successors().filter(|_| !is_killed(body, loan, point)));
            }
        }
        Self { accesses, in_force, body }
    }

    /// The first loan that forbids the access.
    pub fn conflict(&self, loans: &[Loan], point: Point, access: Access) -> Option<usize> {
        let mut others = self.in_force[point].iter().filter(|(index, _)| access.action != Action::Activate(*index));
        others.find(|(index, is_active)| loans[*index].forbids(access, *is_active)).map(|(index, _)| *index)
    }

    /// The nearest access that the loan would forbid if its lifetime reached that far.
    pub fn first_avoided(&self, loan: &Loan, solution: &Solution, walk: &mut Walk) -> Option<(Point, Access<'b>)> {
        let (lasts, mut ahead) = (solution.points_of(loan.region), 0);
        walk.start([loan.point]);
        while let Some(point) = walk.take().filter(|_| ahead < LOOK_AHEAD) {
            let node = &self.body.nodes[point];
            if !lasts(point) {
                ahead += 1;
                if let Some(access) = self.accesses[point].iter().find(|access| loan.forbids(**access, true)) {
                    return Some((point, *access));
                }
            }
            walk.add(
                node.successors()
                    .filter(|&next| !self.body.nodes[next].is_cleanup && !is_killed(self.body, loan, point)),
            );
        }
        None
    }
}

fn is_killed(body: &Body, loan: &Loan, point: Point) -> bool {
    match &body.nodes[point].statement {
        Statement::Assign(target, _) => loan.is_killed_by(target),
        Statement::StorageDead(local) => *local == loan.place.local,
        _ => false,
    }
}
