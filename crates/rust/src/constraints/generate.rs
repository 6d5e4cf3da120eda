//! Generates the constraints of each statement. Where a value is put in a place, its lifetimes must outlive the
//! place's.

use super::closures::ClosureRequirements;
use super::set::{Constraint, ConstraintCategory, ConstraintSet, TypeTest};
use super::universal::Universals;
use crate::ids::{ClosureId, FieldId, PointId, ids_in};
use crate::lower::graph::{
    Body, BorrowKind, CfgStatement, ENTRY, LocalOrigin, MemoryPlace, Operand, Projection, RESULT, Rvalue,
};
use crate::source::Span;
use crate::types::declarations::Variance;
use crate::types::outlives::{Outliver, requirements};
use crate::types::solver::TraitSolver;
use crate::types::ty::{LifetimeRef, Ty, TyHead};
use crate::types::variance::relate;
use faultline_base::Result;
use index_vec::IndexVec;

/// `closures` has what the body of each closure that is made here needs of the lifetimes in its type.
pub fn generate_constraints(
    body: &Body,
    universals: &Universals,
    closures: &IndexVec<ClosureId, ClosureRequirements>,
) -> Result<ConstraintSet> {
    let function = &body.owner.function;
    let found = ConstraintSet { universal_count: 1 + function.generics.lifetimes.len(), ..ConstraintSet::default() };
    let solver = TraitSolver::tracking_lifetimes(body.environment);
    let mut generator = ConstraintGenerator { body, closures, solver, found, point: ENTRY, is_too_specific: false };

    // The result and the parameters have the signature's lifetimes. Every other local gets new ones.
    let hidden_types: Vec<_> = body.owner.hidden_types.iter().map(|(id, ty)| (*id, generator.renumbered(ty))).collect();
    generator.found.local_types.push(function.output.revealed(&hidden_types));
    generator.found.local_types.extend(function.inputs.iter().cloned());
    for local in body.locals.iter().skip(1 + body.parameters) {
        let ty = generator.renumbered(&local.ty);
        generator.found.local_types.push(ty);
    }
    for (point, node) in body.nodes.iter_enumerated() {
        let first_new = generator.lifetime_count();
        generator.point = point;
        generator.statement(&node.statement)?;
        generator.check_generality()?;
        for lifetime in ids_in(first_new..generator.lifetime_count()) {
            generator.found.made_at.push((lifetime, point));
        }
    }
    generator.hide(&hidden_types, universals)?;
    generator.found.outgoing.resize(generator.lifetime_count(), Vec::new());
    Ok(generator.found)
}

/// `calls.rs`, `closures.rs` and `opaque.rs` have more of its methods.
pub(super) struct ConstraintGenerator<'a> {
    pub body: &'a Body<'a>,
    pub closures: &'a IndexVec<ClosureId, ClosureRequirements>,
    pub solver: TraitSolver<'a>,
    pub found: ConstraintSet,
    pub point: PointId,
    /// Whether the statement gives something that works for one lifetime where one that works for all is needed.
    pub is_too_specific: bool,
}

impl ConstraintGenerator<'_> {
    pub fn span(&self) -> Span {
        self.body.nodes[self.point].span
    }

    /// rustc's error for this is one of types, so the program gets no verdict on its borrows.
    pub fn check_generality(&self) -> Result<()> {
        if self.is_too_specific {
            let cause = "a function or a closure here must work for every lifetime, and Faultline cannot show that it does. \
                         If it is a closure, write it where it is passed, or give its parameters their types";
            return Err(self.span().mistake(cause));
        }
        Ok(())
    }

    pub fn lifetime_count(&self) -> usize {
        self.found.universal_count + self.solver.table.lifetime_count
    }

    /// Returns the type with a new variable in place of each lifetime.
    pub fn renumbered(&mut self, ty: &Ty) -> Ty {
        if ty.has_lifetimes() { ty.map(&mut |_| self.solver.table.fresh_lifetime(), &mut |_| None) } else { ty.clone() }
    }

    fn types_along(&self, place: &MemoryPlace) -> Vec<Ty> {
        place.types(&self.found.local_types[place.local], self.solver.environment)
    }

    pub fn type_of(&self, place: &MemoryPlace) -> Ty {
        self.types_along(place).swap_remove(place.projections.len())
    }

    pub fn outlives(&mut self, longer: LifetimeRef, shorter: LifetimeRef, category: ConstraintCategory) {
        if longer == shorter || longer == LifetimeRef::Erased || shorter == LifetimeRef::Erased {
            return;
        }
        self.is_too_specific |= longer.is_bound() || shorter.is_bound();
        if let (Some(longer), Some(shorter)) = (self.found.id_of(longer), self.found.id_of(shorter)) {
            self.add(Constraint { longer, shorter, point: self.point, category, in_closure: None });
        }
    }

    pub fn add(&mut self, constraint: Constraint) {
        if self.found.outgoing.len() <= constraint.longer.index() {
            self.found.outgoing.resize(constraint.longer.index() + 1, Vec::new());
        }
        self.found.outgoing[constraint.longer].push(constraint);
    }

    pub fn part_outlives(&mut self, part: Outliver, shorter: LifetimeRef, category: ConstraintCategory) {
        match (part, self.found.id_of(shorter)) {
            (Outliver::Lifetime(longer), _) => self.outlives(longer, shorter, category),
            (Outliver::Generic(ty), Some(lifetime)) => {
                self.found.type_tests.push(TypeTest { ty, lifetime, span: self.span() })
            }
            (Outliver::Generic(_), None) => {}
        }
    }

    /// Adds the constraints with which `source` fits `target`.
    pub fn relate(&mut self, source: &Ty, target: &Ty, variance: Variance, category: ConstraintCategory) {
        relate(self.solver.declarations, (source, target), variance, &mut |longer, shorter| {
            self.outlives(longer, shorter, category)
        });
    }

    pub fn flow(&mut self, operand: &Operand, target: &Ty, category: ConstraintCategory) {
        if let Some(place) = operand.place().filter(|_| target.has_lifetimes()) {
            self.relate(&self.type_of(place), target, Variance::Covariant, category);
        }
    }

    fn statement(&mut self, statement: &CfgStatement) -> Result<()> {
        let (place, value) = match statement {
            CfgStatement::Assign(place, value) => (place, value),
            CfgStatement::Annotate(place, written, variance) => {
                self.well_formed(&self.type_of(place));
                // The type of a static is not written here, so rustc does not blame this statement for it.
                let is_static = self.body.locals[place.local].origin == LocalOrigin::Static;
                let category = if is_static { ConstraintCategory::Boring } else { ConstraintCategory::Written };
                self.relate(&self.type_of(place), written, *variance, category);
                return Ok(());
            }
            _ => return Ok(()),
        };
        let target = self.type_of(place);
        let local = &self.body.locals[place.local];
        let category = match place.as_local() {
            Some(RESULT) => ConstraintCategory::Return,
            Some(_) if local.origin == LocalOrigin::Field && !matches!(value, Rvalue::Call(..)) => {
                ConstraintCategory::Usage
            }
            Some(_) if local.name.as_ref().is_none_or(|name| name.contains(' ')) => ConstraintCategory::Boring,
            _ => ConstraintCategory::Assignment,
        };
        let made = match value {
            Rvalue::Use(operand) => {
                self.flow(operand, &target, category);
                return Ok(());
            }
            Rvalue::Compute(..) => return Ok(()),
            Rvalue::Borrow(kind, borrowed_place) => self.borrow(*kind, borrowed_place),
            Rvalue::Call(callee, arguments) => self.call(callee, arguments, &target)?,
            Rvalue::Unsize(operand) => self.unsize(operand, &target)?,
            Rvalue::ToPointer(operand) => self.function_pointer(operand, &target)?,
            Rvalue::Closure(id, captures) => self.closure(*id, captures, &target),
            Rvalue::Build { variant, fields, written } => {
                let whole = self.renumbered(&target);
                if let Some(written) = written {
                    self.relate(&whole, written, Variance::Invariant, ConstraintCategory::GenericArgument);
                }
                for (index, operand) in fields {
                    // Every element of an array has the type of the first.
                    let index = if whole.head == TyHead::Array { FieldId::new(0) } else { *index };
                    let field = self.solver.environment.field(&whole, *variant, index);
                    self.flow(operand, &field, ConstraintCategory::Boring);
                }
                self.well_formed(&whole);
                self.bounds_of_adt(&whole)?;
                whole
            }
        };
        self.relate(&made, &target, Variance::Covariant, category);
        Ok(())
    }

    /// Returns the type of a new borrow. Each reference that the place goes through must outlive the borrow, back to
    /// the nearest shared one. That could have been copied out, so the references before it do not matter.
    fn borrow(&mut self, kind: BorrowKind, borrowed_place: &MemoryPlace) -> Ty {
        let lifetime = self.solver.table.fresh_lifetime();
        let types = self.types_along(borrowed_place);
        if let Some(id) = self.found.id_of(lifetime) {
            self.found.borrows.insert(self.point, id);
        }
        let hidden = self.body.locals[borrowed_place.local].origin.hidden_projections();
        let is_a_capture = hidden > 0 && hidden == borrowed_place.projections.len();
        let category = if is_a_capture { ConstraintCategory::Capture } else { ConstraintCategory::Boring };
        for (projection, base) in borrowed_place.projections.iter().zip(&types).rev() {
            if let (Projection::Deref, TyHead::Reference(is_mutable)) = (projection, base.head) {
                self.outlives(base.lifetimes[0], lifetime, category);
                if !is_mutable {
                    break;
                }
            }
        }
        let target =
            if kind == BorrowKind::Guard { Ty::unit() } else { types[borrowed_place.projections.len()].clone() };
        target.reference(kind.is_mutable(), lifetime)
    }

    pub fn well_formed(&mut self, ty: &Ty) {
        requirements(self.solver.declarations, ty, &mut |part, lifetime| {
            self.part_outlives(part, lifetime, ConstraintCategory::Boring)
        });
    }
}
