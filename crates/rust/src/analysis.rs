//! The results of the stages that work on one function's control-flow graph. Errors and facts are read from them.

use super::constraints::closures::ClosureRequirements;
use super::constraints::{Constraint, ConstraintSet, STATIC, Universals, generate_constraints};
use super::ids::{ClosureId, LifetimeId, LoanId, LocalId, PointId};
use super::limits::Budget;
use super::liveness::{Liveness, liveness};
use super::loans::{Loan, SolvedFunction, issue_loans};
use super::lower::graph::{Body, ENTRY, MemoryPlace};
use super::solve::{LifetimeValues, solve};
use super::source::Span;
use super::types::declarations::{DeclarationTable, FunctionDef};
use faultline_base::Result;
use index_vec::IndexVec;
use std::rc::Rc;

pub struct Analysis<'a> {
    /// The lines of the whole program, from which errors quote.
    pub lines: &'a [String],
    pub declarations: &'a DeclarationTable,
    pub function: Rc<FunctionDef>,
    pub budget: &'a Budget,
    pub body: Body<'a>,
    /// Each local as a place without projections, so that an access can refer to it.
    pub locals: IndexVec<LocalId, MemoryPlace>,
    pub constraints: ConstraintSet,
    pub universals: Universals<'a>,
    pub live: Liveness,
    pub loans: IndexVec<LoanId, Loan>,
    pub solution: LifetimeValues,
}

impl<'a> Analysis<'a> {
    /// Runs the stages that infer the lifetimes of one control-flow graph.
    pub fn new(
        body: Body<'a>,
        closures: &IndexVec<ClosureId, ClosureRequirements>,
        lines: &'a [String],
    ) -> Result<Self> {
        let (declarations, budget) = (body.environment.declarations, body.environment.budget);
        let universals = Universals::new(&body);
        let constraints = generate_constraints(&body, &universals, closures)?;
        let live = liveness(&body, &constraints, declarations, budget);
        let loans = issue_loans(&body, &constraints, declarations);
        let solution = solve(&body, &constraints, &live, &loans, budget)?;
        let locals = body.locals.indices().map(MemoryPlace::from).collect();
        let function = body.owner.function.clone();
        Ok(Self { lines, declarations, function, budget, body, locals, constraints, universals, live, loans, solution })
    }

    /// Returns each pair of universal lifetimes of which the first must outlive the second, and is not known to.
    pub fn unmet_relations(&self) -> Vec<(LifetimeId, LifetimeId)> {
        let Self { universals, solution, .. } = self;
        let mut unmet = Vec::new();
        for &longer in universals.order.iter().filter(|&&lifetime| lifetime != STATIC) {
            let outlived = || universals.order.iter().copied().filter(|&shorter| solution.outlives(longer, shorter));
            // Where several lifetimes must be equal, rustc checks the first in full, and compares the others only with it.
            let first_equal = outlived()
                .find(|&other| other == STATIC || solution.outlives(other, longer))
                .filter(|&first| first != longer);
            for shorter in outlived().filter(|&other| first_equal.is_none_or(|first| first == other)) {
                if self.budget.spend(universals.order.len()) && !universals.outlives(longer, shorter) {
                    unmet.push((longer, shorter));
                }
            }
        }
        unmet
    }

    /// Returns the span of the code that causes a constraint, which may be inside a closure.
    pub fn span_of(&self, constraint: &Constraint) -> Span {
        constraint.in_closure.unwrap_or(self.span(constraint.point))
    }

    pub fn span(&self, point: PointId) -> Span {
        self.body.nodes[point].span
    }

    pub fn line(&self, point: PointId) -> u32 {
        self.span(point).line()
    }

    pub fn function_span(&self) -> Span {
        self.span(ENTRY)
    }

    /// Returns the parts of the analysis that decide where each loan is in scope.
    pub fn solved_function(&self) -> SolvedFunction<'_> {
        SolvedFunction {
            nodes: &self.body.nodes,
            successors: &self.body.successors,
            locals: &self.locals,
            loans: &self.loans,
            values: &self.solution,
        }
    }
}
