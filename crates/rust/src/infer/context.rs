//! What is known while one function's types are inferred.

use super::tree::{TypedClosure, TypedExpr, TypedPattern, UserVariable};
use crate::edition::Edition;
use crate::ids::{BreakTargetId, ClosureId, FieldId, FunctionId, VariableId, VariantId};
use crate::limits::MOST_DEPTH;
use crate::parse::ast;
use crate::resolve::scope::TypeScope;
use crate::source::Span;
use crate::types::declarations::DeclarationTable;
use crate::types::properties::lacks_a_size;
use crate::types::solver::{TraitSolver, TypeVariableKind};
use crate::types::ty::{LifetimeRef, Ty, TyHead};
use crate::validity::check_type;
use faultline_base::{Error, Result};
use index_vec::IndexVec;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The function that infers any expression, given the type that is expected of it. The context holds it as a pointer,
/// so that the modules for the kinds of expression need not import the module that imports them.
pub type Infer = fn(&mut InferenceContext, &ast::Expr, Option<&Ty>) -> Result<TypedExpr>;

/// What is known of the value of one of the program's constants or statics.
#[derive(Clone, Copy)]
pub struct ConstantValue {
    /// The value, if it is a whole number.
    pub number: Option<i128>,
    /// Whether the value is seen to hold nothing that has to be dropped, as `None` does whatever its type.
    pub is_plain: bool,
}

/// The constants and statics that have been checked.
pub type ConstantValues = FxHashMap<FunctionId, ConstantValue>;

/// A loop or a labelled block, which a `break` may leave.
pub struct BreakTarget {
    pub id: BreakTargetId,
    pub label: Option<String>,
    pub is_loop: bool,
    pub ty: Ty,
    /// Whether some `break` leaves this target.
    pub is_left: bool,
}

/// A check that needs the final types.
pub enum DeferredCheck {
    /// The type must have been inferred completely.
    Known(Ty),
    /// The number must fit in the type.
    InRange(Ty, i128),
    /// The first type must allow a cast to the second.
    Cast(Ty, Ty),
    /// The patterns must cover every value of the type. The text is the error if they do not.
    Covers(Ty, Vec<TypedPattern>, &'static str),
}

pub struct InferenceContext<'a> {
    pub solver: TraitSolver<'a>,
    pub scope: TypeScope<'a>,
    pub declarations: &'a DeclarationTable,
    pub edition: Edition,
    pub variables: IndexVec<VariableId, UserVariable>,
    pub closures: IndexVec<ClosureId, TypedClosure>,
    /// The number of variables that the function's parameters bind. They come first.
    pub parameters: usize,
    /// The constant or static whose value is being inferred, or None in a function.
    pub constant: Option<FunctionId>,
    pub constants: Rc<ConstantValues>,
    /// Whether only what can be done while compiling is allowed, as in a constant or a `const fn`.
    pub is_const: bool,
    pub output: Ty,
    pub targets: Vec<BreakTarget>,
    pub next_target: BreakTargetId,
    /// Whether the code that was inferred last cannot run to its end.
    pub diverges: bool,
    pub deferred: Vec<(DeferredCheck, Span)>,
    /// The type variables that have a default: those of numbers, and those of expressions that never give a value.
    pub defaulted: Vec<Ty>,
    /// Whether the function uses an item that lacks a lifetime (E0106). rustc then checks none of its borrows.
    pub uses_item_lacking_lifetime: bool,
    infer: Infer,
    depth: usize,
    /// The variables in scope, oldest first.
    visible: Vec<VariableId>,
    /// The variables in scope by name. The last one of a name shadows the others.
    by_name: FxHashMap<String, Vec<VariableId>>,
}

impl<'a> InferenceContext<'a> {
    pub fn new(
        solver: TraitSolver<'a>,
        scope: TypeScope<'a>,
        constants: Rc<ConstantValues>,
        output: Ty,
        edition: Edition,
        infer: Infer,
    ) -> Self {
        Self {
            declarations: solver.declarations,
            solver,
            scope,
            edition,
            variables: IndexVec::new(),
            closures: IndexVec::new(),
            parameters: 0,
            constant: None,
            constants,
            is_const: false,
            output,
            targets: Vec::new(),
            next_target: BreakTargetId::new(0),
            diverges: false,
            deferred: Vec::new(),
            defaulted: Vec::new(),
            uses_item_lacking_lifetime: false,
            infer,
            depth: 0,
            visible: Vec::new(),
            by_name: FxHashMap::default(),
        }
    }

    pub fn infer(&mut self, given: &ast::Expr, expected: Option<&Ty>) -> Result<TypedExpr> {
        let expected = expected.map(|ty| self.known_so_far(ty)).transpose()?;
        let expected = expected.filter(|ty| self.is_a_hint_for(ty, given));
        let diverged = std::mem::take(&mut self.diverges);
        // Desugaring adds levels that the parser has not counted.
        self.depth += 1;
        if self.depth > MOST_DEPTH {
            return Err(given.span.too_large(format!("this is nested more than {MOST_DEPTH} levels deep")));
        }
        let expr = (self.infer)(self, given, expected.as_ref())?;
        self.depth -= 1;
        self.diverges |= diverged || self.solver.table.shallow(&expr.ty).head == TyHead::Never;
        self.solver.check_size(expr.span)?;
        Ok(expr)
    }

    /// Returns whether an expected type helps to infer an expression. The bounds on a type that is still unknown tell a
    /// closure its signature. A type without a size is one that a pointer to the value will be coerced to.
    fn is_a_hint_for(&self, expected: &Ty, given: &ast::Expr) -> bool {
        use ast::ExprKind::*;
        match given.kind {
            Closure(_) => true,
            Block(..) | WithItems(..) if self.solver.is_unknown(expected) => true,
            Array(_) | Repeat(..) if expected.head == TyHead::Slice => true,
            Call(..) if lacks_a_size(self.declarations, expected) => matches!(expected.head, TyHead::Adt(_)),
            _ => !self.solver.is_unknown(expected) && !lacks_a_size(self.declarations, expected),
        }
    }

    /// Makes a type variable that must be bound by the end of the function.
    pub fn unknown(&mut self, span: Span) -> Ty {
        let ty = self.solver.table.fresh(TypeVariableKind::Any);
        self.deferred.push((DeferredCheck::Known(ty.clone()), span));
        ty
    }

    pub fn number(&mut self, variable_kind: TypeVariableKind) -> Ty {
        let ty = self.solver.table.fresh(variable_kind);
        self.defaulted.push(ty.clone());
        ty
    }

    pub fn known_so_far(&mut self, ty: &Ty) -> Result<Ty> {
        self.solver.solve_obligations()?;
        Ok(self.solver.table.resolve(ty))
    }

    /// Resolves a type whose head must be known by now, as rustc demands for a method call, a field or a `*`.
    pub fn known(&mut self, ty: &Ty, span: Span) -> Result<Ty> {
        let ty = self.known_so_far(ty)?;
        if self.solver.table.unbound_kind(&ty) == Some(TypeVariableKind::Any) {
            Err(needs_annotation(span))
        } else {
            Ok(ty)
        }
    }

    pub fn demand(&mut self, expected: &Ty, found: &Ty, span: Span) -> Result<()> {
        if self.solver.try_unify(expected, found) { Ok(()) } else { Err(self.mismatch(expected, found, span)) }
    }

    pub fn mismatch(&self, expected: &Ty, found: &Ty, span: Span) -> Error {
        let expected = self.solver.show(expected);
        let found = self.solver.show(found);
        match self.solver.check_size(span) {
            Ok(()) => span.mistake(format!("mismatched types: expected {expected}, found {found}")),
            Err(too_large) => too_large,
        }
    }

    pub fn require(&mut self, name: &str, ty: &Ty, span: Span) {
        self.solver.require(self.declarations.bound(name, vec![ty.clone()]), span);
    }

    /// Prepares a written type for inference: each `_` becomes a variable, and each lifetime is erased.
    pub fn instantiate_written(&mut self, written: &Ty, span: Span) -> Result<Ty> {
        self.scope.refuse_missing("this type")?;
        let ty = written
            .map(&mut |_| LifetimeRef::Erased, &mut |part| (part.head == TyHead::Hole).then(|| self.unknown(span)));
        check_type(&mut self.solver, &ty, span)?;
        Ok(self.solver.normalise(&ty, span))
    }

    /// Returns the type of a field that the code names. Fails if the field is private to another module.
    pub fn field(&mut self, ty: &Ty, variant: VariantId, index: FieldId, span: Span) -> Result<Ty> {
        if let Some(adt) = self.declarations.adt_of(ty) {
            self.uses_item_lacking_lifetime |= adt.lacks_lifetime;
            let field = &adt.variants[variant].fields[index];
            if !self.scope.names.can_see(field.visibility) {
                return Err(
                    span.mistake(format!("the field {} of {} is private; declare it with pub", field.name, adt.name))
                );
            }
        }
        Ok(self.solver.normalise(&self.declarations.field(ty, variant, index), span))
    }

    pub fn bring_into_scope(&mut self, variables: impl IntoIterator<Item = VariableId>) {
        for variable in variables {
            self.by_name.entry(self.variables[variable].name.clone()).or_default().push(variable);
            self.visible.push(variable);
        }
    }

    pub fn variable_named(&self, name: &str) -> Option<VariableId> {
        self.by_name.get(name)?.last().copied()
    }

    /// Runs `within`, and then takes the variables that it has brought into scope out of scope again.
    pub fn scoped<T>(&mut self, within: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.visible.len();
        let outcome = within(self);
        for variable in self.visible.drain(before..) {
            if let Some(namesakes) = self.by_name.get_mut(&self.variables[variable].name) {
                namesakes.pop();
            }
        }
        outcome
    }
}

pub fn needs_annotation(span: Span) -> Error {
    span.mistake("type annotations needed: Faultline cannot infer a type here")
}
