//! The results of the stages that work on one function's control-flow graph. Errors and facts are read from them.

use super::constraints::{ConstraintSet, Universals};
use super::ids::{LoanId, LocalId, PointId};
use super::limits::Budget;
use super::liveness::Liveness;
use super::loans::{Loan, SolvedFunction};
use super::lower::graph::{Body, ENTRY, MemoryPlace};
use super::solve::LifetimeValues;
use super::source::Span;
use super::types::declarations::{DeclarationTable, FunctionDef};
use index_vec::IndexVec;

pub struct Analysis<'a> {
    /// The lines of the whole program, from which errors quote.
    pub lines: &'a [String],
    pub declarations: &'a DeclarationTable,
    pub function: &'a FunctionDef,
    pub budget: &'a Budget,
    pub body: Body,
    /// Each local as a place without projections, so that an access can refer to it.
    pub locals: IndexVec<LocalId, MemoryPlace>,
    pub constraints: ConstraintSet,
    pub universals: Universals,
    pub live: Liveness,
    pub loans: IndexVec<LoanId, Loan>,
    pub solution: LifetimeValues,
}

impl Analysis<'_> {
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
