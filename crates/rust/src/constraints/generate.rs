//! Goes through the statements. Where a value is put in a place, its lifetimes must outlive those of the place.

use super::set::{Category, Constraint, Constraints};
use crate::limits::Budget;
use crate::lower::graph::{Body, BorrowKind, Callee, Operand, Origin, Place, Point, RESULT, Statement, Step, Value};
use crate::types::declarations::{Declarations, Variance};
use crate::types::properties::{Part, parts, requirements, variance_of};
use crate::types::solver::Solver;
use crate::types::ty::{Head, Region, Ty};
use faultline_base::Result;

pub fn generate(body: &Body, declarations: &Declarations, budget: &Budget) -> Result<Constraints> {
    let function = &declarations.functions[body.function];
    let found = Constraints { universals: 1 + function.generics.regions.len(), ..Constraints::default() };
    let mut generator =
        Generator { body, solver: Solver::new(declarations, &function.generics, budget), found, point: 0 };
    let signature = || [&function.output].into_iter().chain(&function.inputs).cloned();
    let others: Vec<Ty> =
        body.locals[1 + body.parameters..].iter().map(|local| generator.renumbered(&local.ty)).collect();
    generator.found.local_types = signature().chain(others).collect();
    for (point, node) in body.nodes.iter().enumerate() {
        let (first_new, declared) = (generator.solver.table.regions, &node.statement);
        generator.point = point;
        generator.statement(declared)?;
        let universals = generator.found.universals;
        generator
            .found
            .made_at
            .extend((first_new..generator.solver.table.regions).map(|region| (universals + region as usize, point)));
    }
    generator.found.outgoing.resize(generator.found.universals + generator.solver.table.regions as usize, Vec::new());
    Ok(generator.found)
}

struct Generator<'a> {
    body: &'a Body,
    solver: Solver<'a>,
    found: Constraints,
    point: Point,
}

impl Generator<'_> {
    fn renumbered(&mut self, ty: &Ty) -> Ty {
        ty.map(&mut |_| self.solver.table.fresh_region(), &mut |_| None)
    }

    fn types_along(&self, place: &Place) -> Vec<Ty> {
        place.types(&self.found.local_types[place.local], self.solver.declarations)
    }

    fn type_of(&self, place: &Place) -> Ty {
        self.types_along(place).swap_remove(place.steps.len())
    }

    fn outlives(&mut self, longer: Region, shorter: Region, category: Category) {
        let (Some(longer), Some(shorter)) = (self.found.index(longer), self.found.index(shorter)) else { return };
        if longer != shorter {
            self.found.outgoing.resize(self.found.outgoing.len().max(longer + 1), Vec::new());
            self.found.outgoing[longer].push(Constraint { longer, shorter, point: self.point, category });
        }
    }

    fn part_outlives(&mut self, part: Part, shorter: Region) {
        match part {
            Part::Region(longer) => self.outlives(longer, shorter, Category::Boring),
            Part::Parameter(index) => {
                self.found.type_tests.extend(self.found.index(shorter).map(|region| (index, region, self.point)))
            }
        }
    }

    /// The two types differ only in their lifetimes, and in holes that the user left.
    fn relate(&mut self, source: &Ty, target: &Ty, variance: Variance, category: Category) {
        let own = |index| variance_of(self.solver.declarations, source, index, variance);
        let variances: Vec<Variance> = (0..source.regions.len() + source.args.len()).map(own).collect();
        for ((&from, &to), &variance) in source.regions.iter().zip(&target.regions).zip(&variances) {
            if variance != Variance::Unused {
                self.outlives(from, to, category);
            }
            if variance == Variance::Invariant {
                self.outlives(to, from, category);
            }
        }
        for ((from, to), &variance) in source.args.iter().zip(&target.args).zip(&variances[source.regions.len()..]) {
            self.relate(from, to, variance, category);
        }
    }

    fn flow(&mut self, operand: &Operand, target: &Ty, category: Category) {
        if let Some(place) = operand.place().filter(|_| target.has_regions()) {
            self.relate(&self.type_of(place), target, Variance::Covariant, category);
        }
    }

    fn statement(&mut self, statement: &Statement) -> Result<()> {
        let (place, value) = match statement {
            Statement::Assign(place, value) => (place, value),
            Statement::Annotate(place, written, variance) => {
                self.well_formed(&self.type_of(place));
                self.relate(&self.type_of(place), written, *variance, Category::Written);
                return Ok(());
            }
            _ => return Ok(()),
        };
        let (target, local) = (self.type_of(place), &self.body.locals[place.local]);
        let category = match place.as_local() {
            Some(RESULT) => Category::Return,
            Some(_) if local.origin == Origin::Field => Category::Written,
            Some(_) if local.name.as_ref().is_none_or(|name| name.contains(' ')) => Category::Boring,
            _ => Category::Assignment,
        };
        let made = match value {
            Value::Use(operand) => {
                self.flow(operand, &target, category);
                return Ok(());
            }
            Value::Compute(_) => return Ok(()),
            Value::Borrow(kind, lent) => self.borrow(*kind, lent),
            Value::Call(callee, arguments) => self.call(callee, arguments)?,
            Value::Unsize(operand) => {
                let slice = self.renumbered(&target);
                self.flow(operand, &slice, Category::Written);
                slice
            }
            Value::Build { variant, fields, written } => {
                let whole = self.renumbered(&target);
                written
                    .iter()
                    .for_each(|written| self.relate(&whole, written, Variance::Invariant, Category::GenericArgument));
                for (index, operand) in fields {
                    let field = self.solver.declarations.field(
                        &whole,
                        *variant,
                        if whole.head == Head::Array { 0 } else { *index },
                    );
                    self.flow(operand, &field, Category::Boring);
                }
                self.well_formed(&whole);
                whole
            }
        };
        self.relate(&made, &target, Variance::Covariant, category);
        Ok(())
    }

    /// Each reference that is followed must outlive the new one, back to the first shared one: that could be copied.
    fn borrow(&mut self, kind: BorrowKind, lent: &Place) -> Ty {
        let (region, types) = (self.solver.table.fresh_region(), self.types_along(lent));
        self.found.borrows.extend(self.found.index(region).map(|index| (self.point, index)));
        for (step, base) in lent.steps.iter().zip(&types).rev() {
            if let (Step::Deref, Head::Reference(is_mutable)) = (step, base.head) {
                self.outlives(base.regions[0], region, Category::Boring);
                if !is_mutable {
                    break;
                }
            }
        }
        let target = if kind == BorrowKind::Guard { Ty::unit() } else { types[lent.steps.len()].clone() };
        target.reference(kind.is_mutable(), region)
    }

    fn well_formed(&mut self, ty: &Ty) {
        requirements(self.solver.declarations, ty, &mut |part, region| self.part_outlives(part, region));
    }

    /// Only the signature counts, never the callee's body.
    fn call(&mut self, callee: &Callee, arguments: &[Operand]) -> Result<Ty> {
        let (function, span) = (&self.solver.declarations.functions[callee.function], self.body.nodes[self.point].span);
        let regions: Vec<Region> = function.generics.regions.iter().map(|_| self.solver.table.fresh_region()).collect();
        let types: Vec<Ty> = callee.types.iter().map(|ty| self.renumbered(ty)).collect();
        let signature = function.inputs.iter().chain([&function.output]);
        let signature: Vec<Ty> = signature.map(|ty| self.solver.instantiate(ty, (&regions, &types), span)).collect();
        if types.iter().any(Ty::has_regions) {
            self.solver.require_all(&function.generics, (&regions, &types), span);
        }
        self.solver.settle()?;
        for (one, other) in std::mem::take(&mut self.solver.table.equal_regions) {
            self.outlives(one, other, Category::Bound);
            self.outlives(other, one, Category::Bound);
        }
        for &(longer, shorter) in &function.generics.outlives {
            self.outlives(longer.substituted(&regions), shorter.substituted(&regions), Category::Bound);
        }
        for (ty, shorter) in &function.generics.type_outlives {
            parts(&ty.substituted(&regions, &types), &mut |part| {
                self.part_outlives(part, shorter.substituted(&regions))
            });
        }
        for (declared, written) in &callee.written {
            self.relate(
                &declared.substituted(&regions, &types),
                written,
                Variance::Invariant,
                Category::GenericArgument,
            );
        }
        let mut signature: Vec<Ty> = signature.iter().map(|ty| self.solver.table.resolve(ty)).collect();
        signature.iter().for_each(|ty| self.well_formed(ty));
        let category = if callee.is_generated { Category::Boring } else { Category::Argument };
        arguments.iter().zip(&signature).for_each(|(argument, input)| self.flow(argument, input, category));
        Ok(signature.swap_remove(function.inputs.len()))
    }
}
