//! The constraints that come from trait bounds: those of a call, and of a coercion that hides a type.

use super::generate::ConstraintGenerator;
use super::set::ConstraintCategory;
use crate::ids::AssociatedTypeId;
use crate::lower::graph::{CallOrigin, Callee, Operand};
use crate::types::declarations::{TraitBound, Variance};
use crate::types::outlives::{Outliver, outlivers};
use crate::types::properties::unsized_parts;
use crate::types::ty::{LifetimeRef, Ty, TyHead};
use faultline_base::Result;

/// Returns whether a bound on this type can say anything about lifetimes.
fn may_matter(ty: &Ty) -> bool {
    ty.any(&mut |part| !part.lifetimes.is_empty() || matches!(part.head, TyHead::Parameter(_) | TyHead::FnItem(_)))
}

impl ConstraintGenerator<'_> {
    /// Proves the bounds that have been required, and adds what that demands of their lifetimes.
    pub fn prove(&mut self, category: ConstraintCategory) -> Result<()> {
        let first_new = self.solver.table.lifetime_count;
        self.solver.solve_obligations()?;
        // A placeholder stands for any lifetime, so it can equal only a variable that was made for its sake.
        let pairs = &self.solver.table.equal_lifetimes;
        for &placeholder in
            pairs.iter().flat_map(|(one, other)| [one, other]).filter(|one| matches!(one, LifetimeRef::Placeholder(_)))
        {
            let is_new =
                |lifetime: &LifetimeRef| matches!(lifetime, LifetimeRef::Variable(id) if id.index() >= first_new);
            self.is_too_specific |= !self.solver.lifetimes_equal_to(placeholder)[1..].iter().all(is_new);
        }
        for (one, other) in std::mem::take(&mut self.solver.table.equal_lifetimes) {
            self.outlives(one, other, category);
            self.outlives(other, one, category);
        }
        for (part, shorter) in self.solver.take_outlives() {
            self.part_outlives(part, shorter, category);
        }
        Ok(())
    }

    /// Adds the constraints of a call, and returns the type of its result. Only the callee's signature counts, never
    /// its body.
    pub fn call(&mut self, callee: &Callee, arguments: &[Operand], target: &Ty) -> Result<Ty> {
        let function = &self.solver.declarations.functions[callee.function];
        let generics = &function.generics;
        let has_generic_lifetimes = callee.types.iter().any(may_matter);
        if !has_generic_lifetimes
            && !target.has_lifetimes()
            && generics.lifetimes.is_empty()
            && !function.inputs.iter().any(Ty::has_lifetimes)
        {
            return Ok(target.clone());
        }
        let span = self.span();
        let lifetimes: Vec<LifetimeRef> =
            generics.lifetimes.iter().map(|_| self.solver.table.fresh_lifetime()).collect();
        let types: Vec<Ty> = callee.types.iter().map(|ty| self.renumbered(ty)).collect();
        let signature = function.inputs.iter().chain([&function.output]);
        let signature: Vec<Ty> = signature.map(|ty| self.solver.instantiate(ty, (&lifetimes, &types), span)).collect();
        if has_generic_lifetimes
            || generics.bounds.iter().any(|bound| !bound.lifetimes.is_empty() || bound.types().any(Ty::has_lifetimes))
        {
            self.solver.require_all(generics, (&lifetimes, &types), span);
        } else {
            self.solver.note_outlives(generics, (&lifetimes, &types));
        }
        self.prove(ConstraintCategory::Bound)?;
        for (declared, written) in &callee.written {
            self.relate(
                &declared.substituted(&lifetimes, &types),
                written,
                Variance::Invariant,
                ConstraintCategory::GenericArgument,
            );
        }
        let mut signature: Vec<Ty> = signature.iter().map(|ty| self.solver.table.resolve(ty)).collect();
        for ty in &signature {
            if ty.any(&mut |part| matches!(part.head, TyHead::Variable(_))) {
                return Err(span.unsupported("a call whose impl depends on a lifetime"));
            }
            self.well_formed(ty);
        }
        let is_written = matches!(callee.origin, CallOrigin::Named | CallOrigin::Value);
        let category = if is_written { ConstraintCategory::Argument } else { ConstraintCategory::Boring };
        for (argument, input) in arguments.iter().zip(&signature) {
            self.flow(argument, input, category);
        }
        Ok(signature.swap_remove(function.inputs.len()))
    }

    /// Adds what the bounds of a struct or an enum demand of a new value's type.
    pub fn bounds_of_adt(&mut self, ty: &Ty) -> Result<()> {
        if let Some(adt) = self.solver.declarations.adt_of(ty).filter(|adt| adt.is_user_defined && may_matter(ty)) {
            self.solver.require_all(&adt.generics, (&ty.lifetimes, &ty.args), self.span());
            self.prove(ConstraintCategory::Bound)?;
        }
        Ok(())
    }

    /// Adds the constraints with which a pointer becomes one to a slice or a trait object, and returns its new type.
    pub fn unsize(&mut self, operand: &Operand, target: &Ty) -> Result<Ty> {
        let declarations = self.solver.declarations;
        let made = self.renumbered(target);
        let Some(source) = operand.place().map(|place| self.type_of(place)) else { return Ok(made) };
        let Some((from, to)) = unsized_parts(declarations, &source, &made) else { return Ok(made) };
        let is_boxed_object = made.lifetimes.is_empty() && matches!(made.args[0].head, TyHead::Dyn(_));
        let category = if is_boxed_object { ConstraintCategory::BoxedObject } else { ConstraintCategory::Usage };
        for (&longer, &shorter) in source.lifetimes.iter().zip(&made.lifetimes) {
            self.outlives(longer, shorter, category);
        }
        match (from.head, to.head) {
            (_, TyHead::Slice) => self.relate(&from.args[0], &to.args[0], Variance::Invariant, category),
            (TyHead::Dyn(_), _) => self.outlives(from.lifetimes[0], to.lifetimes[0], category),
            _ => {
                outlivers(declarations, from, &mut |part: Outliver| self.part_outlives(part, to.lifetimes[0], category))
            }
        }
        for bound in declarations.object_bounds(to, from) {
            self.solver.require_as_written(&bound, self.span());
        }
        self.prove(category)?;
        Ok(made)
    }

    /// Adds the constraints with which a function or a closure becomes a function pointer, and returns that type.
    pub fn function_pointer(&mut self, operand: &Operand, target: &Ty) -> Result<Ty> {
        let made = self.renumbered(target);
        if let Some(place) = operand.place() {
            let (inputs, output) = made.inputs_and_output();
            let types = vec![self.type_of(place), Ty::of(TyHead::Tuple, inputs.into())];
            let bound = TraitBound::new(self.solver.declarations.library_trait("FnOnce"), types);
            self.solver.require(bound.with_binding(AssociatedTypeId::FIRST, output.clone()), self.span());
            self.prove(ConstraintCategory::Usage)?;
        }
        Ok(made)
    }
}
