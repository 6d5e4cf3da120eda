//! What a closure's body needs of the code around it.
//!
//! A closure is checked as a function whose caller chooses the lifetimes in the closure's type. Where the body needs one
//! of these to outlive another, that is no error of its own. It becomes a constraint where the closure is made.

use super::blame::blamed;
use super::generate::ConstraintGenerator;
use super::set::{Constraint, ConstraintCategory, STATIC, TypeTest};
use super::universal::{Universals, lifetime_at};
use crate::analysis::Analysis;
use crate::ids::{ClosureId, LifetimeId};
use crate::lower::graph::Operand;
use crate::types::ty::{LifetimeRef, Ty};

/// The constraints and the type tests that a closure passes on. They name the lifetimes as its own body does.
#[derive(Default)]
pub struct ClosureRequirements {
    function_lifetimes: usize,
    constraints: Vec<Constraint>,
    type_tests: Vec<TypeTest>,
}

impl ClosureRequirements {
    pub fn is_empty(&self) -> bool {
        self.constraints.is_empty() && self.type_tests.is_empty()
    }
}

/// Returns the shortest of the outer lifetimes that are known to outlive this one. Outliving them all is enough.
fn outer_bounds(universals: &Universals, lifetime: LifetimeId) -> Vec<LifetimeId> {
    if !universals.is_own(lifetime) {
        return vec![lifetime];
    }
    let mut longer = universals.order.clone();
    longer.retain(|&outer| !universals.is_own(outer) && universals.outlives(outer, lifetime));
    let is_shortest = |&one: &LifetimeId| {
        !longer.iter().any(|&other| universals.outlives(one, other) && !universals.outlives(other, one))
    };
    longer.iter().copied().filter(is_shortest).collect()
}

/// Returns the outer lifetime that can be asked to outlive something in place of this one, if the body is a closure's.
pub fn outer_stand_in(analysis: &Analysis, lifetime: LifetimeId) -> Option<LifetimeId> {
    let universals = &analysis.universals;
    let mut candidates = [lifetime].into_iter().chain(universals.order.iter().copied());
    analysis.body.owner.closure?;
    candidates.find(|&outer| outer != STATIC && !universals.is_own(outer) && universals.outlives(lifetime, outer))
}

pub fn requirements_of(analysis: &Analysis) -> ClosureRequirements {
    let Analysis { universals, constraints, solution, budget, .. } = analysis;
    let function_lifetimes = analysis.body.owner.closure.map_or(0, |frame| frame.function_lifetimes);
    let mut found = ClosureRequirements { function_lifetimes, ..ClosureRequirements::default() };
    for (longer, shorter) in analysis.unmet_relations() {
        let Some((stand_in, cause)) =
            outer_stand_in(analysis, longer).zip(blamed(constraints, longer, shorter, budget))
        else {
            continue;
        };
        let in_closure = Some(analysis.span_of(&cause));
        for shorter in outer_bounds(universals, shorter) {
            found.constraints.push(Constraint { longer: stand_in, shorter, in_closure, ..cause });
        }
    }
    for TypeTest { ty, lifetime, span } in &constraints.type_tests {
        for &universal in &universals.order {
            if solution.outlives(*lifetime, universal) && !universals.type_outlives(ty, universal) {
                let tests = outer_bounds(universals, universal).into_iter();
                found.type_tests.extend(tests.map(|lifetime| TypeTest { ty: ty.clone(), lifetime, span: *span }));
            }
        }
    }
    found
}

impl ConstraintGenerator<'_> {
    /// Adds the constraints with which a closure is made from its captures, and returns its type.
    pub fn closure(&mut self, id: ClosureId, captures: &[Operand], target: &Ty) -> Ty {
        let made = self.renumbered(target);
        for (capture, held) in captures.iter().zip(&made.args[2].args) {
            self.flow(capture, held, ConstraintCategory::Boring);
        }
        let required = &self.closures[id];
        let inherited = (0..required.function_lifetimes).map(|index| LifetimeRef::Parameter(index.into()));
        let lifetimes: Vec<LifetimeRef> = inherited.chain(made.all_lifetimes()).collect();
        for constraint in &required.constraints {
            let [longer, shorter] = [constraint.longer, constraint.shorter]
                .map(|inner| self.found.id_of(lifetime_at(inner).substituted(&lifetimes)));
            if let Some((longer, shorter)) = longer.zip(shorter) {
                self.add(Constraint { longer, shorter, point: self.point, ..*constraint });
            }
        }
        for TypeTest { ty, lifetime, span } in &required.type_tests {
            if let Some(lifetime) = self.found.id_of(lifetime_at(*lifetime).substituted(&lifetimes)) {
                self.found.type_tests.push(TypeTest { ty: ty.substituted(&lifetimes, &[]), lifetime, span: *span });
            }
        }
        made
    }
}
