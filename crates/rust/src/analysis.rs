//! One function, taken through the stages that follow its control-flow graph.

use super::constraints::{Constraints, Universals, generate};
use super::limits::Budget;
use super::liveness::{Liveness, liveness};
use super::loans::{Loan, loans};
use super::lower::graph::{Body, Place, Point};
use super::solve::Solution;
use super::source::Span;
use super::types::declarations::{Declarations, Function};
use faultline_base::Result;

pub struct Analysis<'a> {
    pub lines: &'a [String],
    pub declarations: &'a Declarations,
    pub function: &'a Function,
    pub budget: &'a Budget,
    pub body: Body,
    /// Each local as a place.
    pub locals: Vec<Place>,
    pub constraints: Constraints,
    pub universals: Universals,
    pub live: Liveness,
    pub loans: Vec<Loan>,
    pub solution: Solution,
}

impl<'a> Analysis<'a> {
    pub fn new(body: Body, declarations: &'a Declarations, lines: &'a [String], budget: &'a Budget) -> Result<Self> {
        let (function, constraints) = (&*declarations.functions[body.function], generate(&body, declarations, budget)?);
        let universals = Universals::new(function, &constraints, declarations);
        let (live, loans) =
            (liveness(&body, &constraints, declarations, budget), loans(&body, &constraints, declarations));

        let variables = (0..body.locals.len())
            .filter(|&local| body.locals[local].name.is_some())
            .flat_map(|local| constraints.regions_of(local));
        let tested = constraints.type_tests.iter().map(|(_, region, _)| *region);
        let mut wanted: Vec<usize> = (0..constraints.universals)
            .chain(variables)
            .chain(tested)
            .chain(loans.iter().map(|loan| loan.region))
            .collect();
        wanted.sort_unstable();
        wanted.dedup();
        let solution = Solution::new(&constraints, &live, wanted, body.nodes.len(), budget)?;
        let locals = (0..body.locals.len()).map(Place::from).collect();
        Ok(Self { lines, declarations, function, budget, body, locals, constraints, universals, live, loans, solution })
    }

    pub fn span(&self, point: Point) -> Span {
        self.body.nodes[point].span
    }

    pub fn line(&self, point: Point) -> u32 {
        self.span(point).line()
    }
}
