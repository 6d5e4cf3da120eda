//! Infers a whole function: its parameters, its body, and then the checks that need its final types.

use super::coerce::infer_as;
use super::context::{ConstantValues, DeferredCheck, InferenceContext, needs_annotation};
use super::exhaustive::covers;
use super::expressions::expression;
use super::patterns::pattern;
use super::tree::{TypedExpr, TypedFunction, TypedPattern};
use crate::edition::Edition;
use crate::limits::Budget;
use crate::parse::ast::FunctionKind;
use crate::resolve::scope::{Elision, TypeScope};
use crate::resolve::{FunctionSource, ResolvedProgram};
use crate::source::Span;
use crate::types::solver::{TraitSolver, TypeVariableKind};
use crate::types::ty::{Scalar, Ty, TyHead};
use faultline_base::{ErrorCode, Result};

/// Returns the typed tree of a function, and the solver that knows the values of its type variables.
///
/// Returns None if the function, or an item that it uses, lacks a lifetime. rustc does not check its borrows then.
pub fn infer<'a>(
    resolved: &'a ResolvedProgram,
    source: &FunctionSource,
    constants: &'a ConstantValues,
    edition: Edition,
    budget: &'a Budget,
) -> Result<Option<(TypedFunction, TraitSolver<'a>)>> {
    let declarations = &resolved.declarations;
    let function = &resolved.declarations.functions[source.id];
    let generics = function.generics.clone();
    let owner = function.owner.clone();
    let scope = TypeScope {
        generics,
        owner,
        elision: Elision::Inferred,
        ..TypeScope::new(declarations, &resolved.lengths, false)
    };

    let mut cx = InferenceContext::new(
        TraitSolver::new(declarations, &function.generics, budget),
        scope,
        constants,
        function.output.clone(),
        edition,
        expression,
    );

    cx.constant = (function.kind != FunctionKind::Function).then_some(source.id);
    cx.uses_item_lacking_lifetime = function.lacks_lifetime;
    match parameters_and_body(&mut cx, source, budget) {
        Err(error) if error.code() != ErrorCode::Invalid || !cx.uses_item_lacking_lifetime => Err(error),
        Ok((parameters, body)) if !cx.uses_item_lacking_lifetime => {
            Ok(Some((TypedFunction { variables: cx.variables, parameters, body }, cx.solver)))
        }
        // A type error here may only be a consequence of the missing lifetime, and must not hide it.
        _ => Ok(None),
    }
}

fn parameters_and_body(
    cx: &mut InferenceContext,
    source: &FunctionSource,
    budget: &Budget,
) -> Result<(Vec<TypedPattern>, TypedExpr)> {
    let function = &cx.declarations.functions[source.id];
    let mut parameters = Vec::new();
    for ((given, _), ty) in source.tree.parameters.iter().zip(&function.inputs) {
        let parameter = pattern(cx, given, ty)?;
        for variable in parameter.variables() {
            if cx.variable_named(&cx.variables[variable].name).is_some() {
                return Err(given.span.mistake(format!("two parameters are called {}", cx.variables[variable].name)));
            }
            cx.bring_into_scope([variable]);
        }
        cx.deferred.push((
            DeferredCheck::Covers(ty.clone(), vec![parameter.clone()], "a parameter's pattern must not fail"),
            given.span,
        ));
        parameters.push(parameter);
    }
    cx.parameters = cx.variables.len();
    let body = infer_as(cx, &source.tree.body, &function.output)?;

    apply_defaults(cx)?;
    for (check, span) in std::mem::take(&mut cx.deferred) {
        check_deferred(cx, check, span, budget)?;
    }
    if let Some(span) = cx.solver.undecided() {
        return Err(needs_annotation(span));
    }
    Ok((parameters, body))
}

/// Binds the type variables that nothing has decided. A number becomes an `i32` or an `f64`. The type of an expression
/// that never gives a value becomes `!`, or `()` before edition 2024.
fn apply_defaults(cx: &mut InferenceContext) -> Result<()> {
    let never = if cx.edition >= Edition::Rust2024 { TyHead::Never.into() } else { Ty::unit() };
    for (variable_kind, default) in [
        (TypeVariableKind::Integer, Scalar::I32.into()),
        (TypeVariableKind::Float, Scalar::F64.into()),
        (TypeVariableKind::Any, never),
    ] {
        cx.solver.solve_obligations()?;
        for ty in &cx.defaulted {
            if cx.solver.table.unbound_kind(ty) == Some(variable_kind) {
                cx.solver.try_unify(ty, &default);
            }
        }
    }
    cx.solver.solve_obligations()
}

fn check_deferred(cx: &InferenceContext, check: DeferredCheck, span: Span, budget: &Budget) -> Result<()> {
    let resolve = |ty| cx.solver.table.resolve(ty);
    let show = |ty| cx.solver.show(ty);
    let refusal = match &check {
        DeferredCheck::Known(ty) if resolve(ty).any(&mut |part| matches!(part.head, TyHead::Variable(_))) => {
            needs_annotation(span)
        }
        DeferredCheck::InRange(ty, value) if !holds(&resolve(ty), *value) => {
            span.mistake(format!("{value} is out of range for {}", show(ty)))
        }
        DeferredCheck::Cast(from, to) if !can_cast(cx, &resolve(from), to) => {
            span.mistake(format!("{} cannot be cast to {}", show(from), show(to)))
        }
        DeferredCheck::Covers(ty, patterns, cause) if !covers(&cx.solver, ty, patterns, budget) => span.mistake(cause),
        _ => return cx.solver.check_size(span),
    };
    cx.solver.check_size(span).and(Err(refusal))
}

fn holds(ty: &Ty, value: i128) -> bool {
    let TyHead::Scalar(scalar) = ty.head else { return false };
    scalar.range().is_some_and(|(least, greatest)| (least..=greatest).contains(&value))
}

fn can_cast(cx: &InferenceContext, from: &Ty, to: &Ty) -> bool {
    let is_number = |scalar: Scalar| scalar.is_integer() || scalar.is_float();
    let is_plain_enum = cx.declarations.adt_of(from).is_some_and(|adt| {
        adt.is_enum && !adt.has_destructor && adt.variants.iter().all(|variant| variant.fields.is_empty())
    });
    match (from.head, to.head) {
        (TyHead::Scalar(from), TyHead::Scalar(to)) => {
            from == to
                || to.is_integer()
                || (is_number(from) && to.is_float())
                || (from, to) == (Scalar::U8, Scalar::CHAR)
        }
        (_, TyHead::Scalar(to)) => is_plain_enum && to.is_integer(),
        _ => false,
    }
}
