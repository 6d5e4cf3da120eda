//! What is known while one function's types are inferred.

use super::tree::{Expr, Pattern, Variable};
use crate::edition::Edition;
use crate::limits::MOST_DEPTH;
use crate::parse::ast;
use crate::resolve::check_type;
use crate::resolve::scope::Scope;
use crate::source::Span;
use crate::types::declarations::Declarations;
use crate::types::solver::{Solver, Sort};
use crate::types::ty::{Head, Region, Ty};
use faultline_base::{Error, Result};
use std::collections::HashMap;

/// Infers an expression, given the type that is expected of it. Expressions nest in each other, so the files for
/// their kinds reach back to the whole through this.
pub type Infer = fn(&mut Context, &ast::Expr, Option<&Ty>) -> Result<Expr>;

/// The values of the program's constants that are whole numbers, by their place among the functions.
pub type Constants = HashMap<usize, i128>;

/// A loop or a labelled block, which a `break` may leave.
pub struct Target {
    pub id: usize,
    pub label: Option<String>,
    pub is_loop: bool,
    pub ty: Ty,
    pub is_left: bool,
}

/// A check that needs the final types.
pub enum Later {
    Known(Ty),
    InRange(Ty, i128),
    Cast(Ty, Ty),
    /// These patterns leave out no value. With what to say if they do.
    Covers(Ty, Vec<Pattern>, &'static str),
}

pub struct Context<'a> {
    pub solver: Solver<'a>,
    pub scope: Scope<'a>,
    pub declarations: &'a Declarations,
    pub edition: Edition,
    pub variables: Vec<Variable>,
    /// How many of them are the function's parameters.
    pub parameters: usize,
    /// If this is the value of a constant or a static: its place among the functions.
    pub constant: Option<usize>,
    pub constants: &'a Constants,
    pub output: Ty,
    pub targets: Vec<Target>,
    pub target_count: usize,
    /// The code that was inferred last cannot run to its end.
    pub diverges: bool,
    pub later: Vec<(Later, Span)>,
    /// Variables with a default: numbers, and the types of expressions that give no value.
    pub defaulted: Vec<Ty>,
    /// It uses an item from which a lifetime is missing. rustc then checks no borrows.
    pub uses_a_flawed_item: bool,
    infer: Infer,
    depth: usize,
    /// The variables in scope, oldest first, and the same by name.
    visible: Vec<usize>,
    by_name: HashMap<String, Vec<usize>>,
}

impl<'a> Context<'a> {
    pub fn new(
        solver: Solver<'a>,
        scope: Scope<'a>,
        constants: &'a Constants,
        output: Ty,
        edition: Edition,
        infer: Infer,
    ) -> Self {
        let (variables, targets, later, defaulted, visible, by_name) = Default::default();
        let (parameters, target_count, diverges, uses_a_flawed_item) = Default::default();
        let declarations = solver.declarations;
        Self {
            solver,
            scope,
            declarations,
            edition,
            variables,
            parameters,
            output,
            targets,
            target_count,
            diverges,
            later,
            defaulted,
            uses_a_flawed_item,
            infer,
            depth: 0,
            constant: None,
            constants,
            visible,
            by_name,
        }
    }

    pub fn infer(&mut self, given: &ast::Expr, expected: Option<&Ty>) -> Result<Expr> {
        let expected = expected.map(|ty| self.known_so_far(ty)).transpose()?;
        let expected = expected.filter(|ty| self.solver.table.open_sort(ty) != Some(Sort::Any));
        let diverged = std::mem::take(&mut self.diverges);
        // A `for` loop or a macro is spelt out in several levels.
        self.depth += 1;
        if self.depth > MOST_DEPTH {
            return Err(given.span.too_large(format!("this is nested more than {MOST_DEPTH} levels deep")));
        }
        let expr = (self.infer)(self, given, expected.as_ref())?;
        self.depth -= 1;
        self.diverges |= diverged || self.solver.table.shallow(&expr.ty).head == Head::Never;
        self.solver.check_size(expr.span).map(|()| expr)
    }

    /// A type that has to be found out.
    pub fn unknown(&mut self, span: Span) -> Ty {
        let ty = self.solver.table.fresh(Sort::Any);
        self.later.push((Later::Known(ty.clone()), span));
        ty
    }

    pub fn number(&mut self, sort: Sort) -> Ty {
        let ty = self.solver.table.fresh(sort);
        self.defaulted.push(ty.clone());
        ty
    }

    pub fn known_so_far(&mut self, ty: &Ty) -> Result<Ty> {
        self.solver.settle()?;
        Ok(self.solver.table.resolve(ty))
    }

    /// For where rustc does not wait: a method, a field or a `*` needs the head of the type at once.
    pub fn known(&mut self, ty: &Ty, span: Span) -> Result<Ty> {
        let ty = self.known_so_far(ty)?;
        if self.solver.table.open_sort(&ty) == Some(Sort::Any) { Err(needs_annotation(span)) } else { Ok(ty) }
    }

    pub fn demand(&mut self, expected: &Ty, found: &Ty, span: Span) -> Result<()> {
        if self.solver.try_unify(expected, found) { Ok(()) } else { Err(self.mismatch(expected, found, span)) }
    }

    pub fn mismatch(&self, expected: &Ty, found: &Ty, span: Span) -> Error {
        let holds = |ty: &Ty, head| {
            let ty = self.solver.table.resolve(ty);
            self.declarations.adt_of(&ty).is_some() && ty.args.first().is_some_and(|held| held.head == head)
        };
        if holds(expected, Head::Slice) && holds(found, Head::Array) {
            return span.unsupported("turning an array into a slice inside a Box or an Rc");
        }
        let (expected, found) = (self.solver.show(expected), self.solver.show(found));
        self.solver
            .check_size(span)
            .err()
            .unwrap_or_else(|| span.mistake(format!("mismatched types: expected {expected}, found {found}")))
    }

    pub fn require(&mut self, name: &str, ty: &Ty, span: Span) {
        self.solver.require(self.declarations.bound(name, vec![ty.clone()]), span);
    }

    /// A written type as inference takes it: with a variable for each `_`, and no lifetimes.
    pub fn opened(&mut self, written: &Ty, span: Span) -> Ty {
        let ty =
            written.map(&mut |_| Region::Erased, &mut |part| (part.head == Head::Hole).then(|| self.unknown(span)));
        check_type(&mut self.solver, &ty, span);
        ty
    }

    pub fn field(&mut self, ty: &Ty, variant: usize, index: usize) -> Ty {
        self.uses_a_flawed_item |= self.declarations.adt_of(ty).is_some_and(|adt| adt.is_flawed);
        self.declarations.field(ty, variant, index)
    }

    pub fn show_variables(&mut self, variables: impl IntoIterator<Item = usize>) {
        for variable in variables {
            self.by_name.entry(self.variables[variable].name.clone()).or_default().push(variable);
            self.visible.push(variable);
        }
    }

    pub fn variable_named(&self, name: &str) -> Option<usize> {
        self.by_name.get(name)?.last().copied()
    }

    /// The variables that are shown within it go out of scope at its end.
    pub fn scoped<T>(&mut self, within: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.visible.len();
        let outcome = within(self);
        for variable in self.visible.drain(before..) {
            self.by_name.get_mut(&self.variables[variable].name).and_then(Vec::pop);
        }
        outcome
    }
}

pub fn needs_annotation(span: Span) -> Error {
    span.mistake("type annotations needed: Faultline cannot infer a type here")
}
