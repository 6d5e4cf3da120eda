//! Generates the constraints of each statement. Where a value is put in a place, its lifetimes must outlive the
//! place's.

use super::set::{Constraint, ConstraintCategory, ConstraintSet};
use crate::ids::{FieldId, PointId, ids_in};
use crate::limits::Budget;
use crate::lower::graph::{
    Body, BorrowKind, Callee, CfgStatement, ENTRY, LocalOrigin, MemoryPlace, Operand, Projection, RESULT, Rvalue,
};
use crate::types::declarations::{DeclarationTable, Variance};
use crate::types::properties::{TypeComponent, parts, requirements, variance_of};
use crate::types::solver::TraitSolver;
use crate::types::ty::{LifetimeRef, Ty, TyHead};
use faultline_base::Result;

pub fn generate_constraints(body: &Body, declarations: &DeclarationTable, budget: &Budget) -> Result<ConstraintSet> {
    let function = &declarations.functions[body.function];
    let universal_count = 1 + function.generics.lifetimes.len();
    let found = ConstraintSet { universal_count, ..ConstraintSet::default() };
    let solver = TraitSolver::new(declarations, &function.generics, budget);
    let mut generator = ConstraintGenerator { body, solver, found, point: ENTRY };

    // The result and the parameters have the signature's lifetimes. Every other local gets new ones.
    generator.found.local_types.push(function.output.clone());
    generator.found.local_types.extend(function.inputs.iter().cloned());
    for local in body.locals.iter().skip(1 + body.parameters) {
        let ty = generator.renumbered(&local.ty);
        generator.found.local_types.push(ty);
    }
    for (point, node) in body.nodes.iter_enumerated() {
        let first_new = generator.lifetime_count();
        generator.point = point;
        generator.statement(&node.statement)?;
        for lifetime in ids_in(first_new..generator.lifetime_count()) {
            generator.found.made_at.push((lifetime, point));
        }
    }
    generator.found.outgoing.resize(generator.lifetime_count(), Vec::new());
    Ok(generator.found)
}

struct ConstraintGenerator<'a> {
    body: &'a Body,
    solver: TraitSolver<'a>,
    found: ConstraintSet,
    point: PointId,
}

impl ConstraintGenerator<'_> {
    fn lifetime_count(&self) -> usize {
        self.found.universal_count + self.solver.table.lifetime_count
    }

    /// Returns the type with a new variable in place of each lifetime.
    fn renumbered(&mut self, ty: &Ty) -> Ty {
        ty.map(&mut |_| self.solver.table.fresh_lifetime(), &mut |_| None)
    }

    fn types_along(&self, place: &MemoryPlace) -> Vec<Ty> {
        place.types(&self.found.local_types[place.local], self.solver.declarations)
    }

    fn type_of(&self, place: &MemoryPlace) -> Ty {
        self.types_along(place).swap_remove(place.projections.len())
    }

    fn outlives(&mut self, longer: LifetimeRef, shorter: LifetimeRef, category: ConstraintCategory) {
        let (Some(longer), Some(shorter)) = (self.found.id_of(longer), self.found.id_of(shorter)) else { return };
        if longer != shorter {
            self.found.outgoing.resize(self.found.outgoing.len().max(longer.index() + 1), Vec::new());
            self.found.outgoing[longer].push(Constraint { longer, shorter, point: self.point, category });
        }
    }

    fn part_outlives(&mut self, part: TypeComponent, shorter: LifetimeRef) {
        match part {
            TypeComponent::Lifetime(longer) => self.outlives(longer, shorter, ConstraintCategory::Boring),
            TypeComponent::Parameter(parameter) => {
                if let Some(lifetime) = self.found.id_of(shorter) {
                    self.found.type_tests.push((parameter, lifetime, self.point));
                }
            }
        }
    }

    /// Adds the constraints with which `source` fits `target`. The two types differ only in their lifetimes, and in any
    /// `_` that the user wrote.
    fn relate(&mut self, source: &Ty, target: &Ty, variance: Variance, category: ConstraintCategory) {
        let own = |index| variance_of(self.solver.declarations, source, index, variance);
        let variances: Vec<Variance> = (0..source.lifetimes.len() + source.args.len()).map(own).collect();
        for ((&from, &to), &variance) in source.lifetimes.iter().zip(&target.lifetimes).zip(&variances) {
            if variance != Variance::Unused {
                self.outlives(from, to, category);
            }
            if variance == Variance::Invariant {
                self.outlives(to, from, category);
            }
        }
        for ((from, to), &variance) in source.args.iter().zip(&target.args).zip(&variances[source.lifetimes.len()..]) {
            self.relate(from, to, variance, category);
        }
    }

    fn flow(&mut self, operand: &Operand, target: &Ty, category: ConstraintCategory) {
        if let Some(place) = operand.place().filter(|_| target.has_lifetimes()) {
            self.relate(&self.type_of(place), target, Variance::Covariant, category);
        }
    }

    fn statement(&mut self, statement: &CfgStatement) -> Result<()> {
        let (place, value) = match statement {
            CfgStatement::Assign(place, value) => (place, value),
            CfgStatement::Annotate(place, written, variance) => {
                self.well_formed(&self.type_of(place));
                self.relate(&self.type_of(place), written, *variance, ConstraintCategory::Written);
                return Ok(());
            }
            _ => return Ok(()),
        };
        let target = self.type_of(place);
        let local = &self.body.locals[place.local];
        let category = match place.as_local() {
            Some(RESULT) => ConstraintCategory::Return,
            Some(_) if local.origin == LocalOrigin::Field => ConstraintCategory::Written,
            Some(_) if local.name.as_ref().is_none_or(|name| name.contains(' ')) => ConstraintCategory::Boring,
            _ => ConstraintCategory::Assignment,
        };
        let made = match value {
            Rvalue::Use(operand) => {
                self.flow(operand, &target, category);
                return Ok(());
            }
            Rvalue::Compute(_) => return Ok(()),
            Rvalue::Borrow(kind, borrowed_place) => self.borrow(*kind, borrowed_place),
            Rvalue::Call(callee, arguments) => self.call(callee, arguments)?,
            Rvalue::Unsize(operand) => {
                let slice = self.renumbered(&target);
                self.flow(operand, &slice, ConstraintCategory::Written);
                slice
            }
            Rvalue::Build { variant, fields, written } => {
                let whole = self.renumbered(&target);
                if let Some(written) = written {
                    self.relate(&whole, written, Variance::Invariant, ConstraintCategory::GenericArgument);
                }
                for (index, operand) in fields {
                    // Every element of an array has the type of the first.
                    let index = if whole.head == TyHead::Array { FieldId::new(0) } else { *index };
                    let field = self.solver.declarations.field(&whole, *variant, index);
                    self.flow(operand, &field, ConstraintCategory::Boring);
                }
                self.well_formed(&whole);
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
        for (projection, base) in borrowed_place.projections.iter().zip(&types).rev() {
            if let (Projection::Deref, TyHead::Reference(is_mutable)) = (projection, base.head) {
                self.outlives(base.lifetimes[0], lifetime, ConstraintCategory::Boring);
                if !is_mutable {
                    break;
                }
            }
        }
        let target =
            if kind == BorrowKind::Guard { Ty::unit() } else { types[borrowed_place.projections.len()].clone() };
        target.reference(kind.is_mutable(), lifetime)
    }

    fn well_formed(&mut self, ty: &Ty) {
        requirements(self.solver.declarations, ty, &mut |part, lifetime| self.part_outlives(part, lifetime));
    }

    /// Adds the constraints of a call, and returns the type of its result. Only the callee's signature counts, never
    /// its body.
    fn call(&mut self, callee: &Callee, arguments: &[Operand]) -> Result<Ty> {
        let function = &self.solver.declarations.functions[callee.function];
        let span = self.body.nodes[self.point].span;
        let lifetimes: Vec<LifetimeRef> =
            function.generics.lifetimes.iter().map(|_| self.solver.table.fresh_lifetime()).collect();
        let types: Vec<Ty> = callee.types.iter().map(|ty| self.renumbered(ty)).collect();
        let signature = function.inputs.iter().chain([&function.output]);
        let signature: Vec<Ty> = signature.map(|ty| self.solver.instantiate(ty, (&lifetimes, &types), span)).collect();
        if types.iter().any(Ty::has_lifetimes) {
            self.solver.require_all(&function.generics, (&lifetimes, &types), span);
        }
        self.solver.solve_obligations()?;
        for (one, other) in std::mem::take(&mut self.solver.table.equal_lifetimes) {
            self.outlives(one, other, ConstraintCategory::Bound);
            self.outlives(other, one, ConstraintCategory::Bound);
        }
        for &(longer, shorter) in &function.generics.outlives {
            self.outlives(longer.substituted(&lifetimes), shorter.substituted(&lifetimes), ConstraintCategory::Bound);
        }
        for (ty, shorter) in &function.generics.type_outlives {
            parts(&ty.substituted(&lifetimes, &types), &mut |part| {
                self.part_outlives(part, shorter.substituted(&lifetimes))
            });
        }
        for (declared, written) in &callee.written {
            self.relate(
                &declared.substituted(&lifetimes, &types),
                written,
                Variance::Invariant,
                ConstraintCategory::GenericArgument,
            );
        }
        let mut signature: Vec<Ty> = signature.iter().map(|ty| self.solver.table.resolve(ty)).collect();
        for ty in signature.iter() {
            self.well_formed(ty);
        }
        let category = if callee.is_generated { ConstraintCategory::Boring } else { ConstraintCategory::Argument };
        for (argument, input) in arguments.iter().zip(&signature) {
            self.flow(argument, input, category);
        }
        Ok(signature.swap_remove(function.inputs.len()))
    }
}
