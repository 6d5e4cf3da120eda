//! Infers a whole function: its parameters, its body, and then the checks that need its final types.

use super::coerce::infer_as;
use super::context::{ConstantValues, DeferredCheck, InferenceContext, needs_annotation};
use super::exhaustive::covers;
use super::expressions::expression;
use super::patterns::parameters;
use super::tree::TypedFunction;
use crate::edition::Edition;
use crate::ids::OpaqueId;
use crate::parse::ast::{self, FunctionKind};
use crate::resolve::scope::{Elision, TypeScope};
use crate::resolve::{FunctionSource, ResolvedProgram};
use crate::source::Span;
use crate::types::declarations::FunctionDef;
use crate::types::environment::Environment;
use crate::types::solver::{TraitSolver, TypeVariableKind};
use crate::types::ty::{Scalar, Ty, TyHead};
use faultline_base::{ErrorCode, Result};
use std::rc::Rc;

/// Returns the typed tree of a function, and the solver that knows the values of its type variables. The kinds and the
/// captures of its closures are still open then.
///
/// Returns None if the function has no body, or if it or an item that it uses lacks a lifetime. rustc does not check its
/// borrows then.
pub fn infer<'a>(
    resolved: &'a ResolvedProgram,
    source: &FunctionSource,
    environment: &'a Environment<'a>,
    constants: &Rc<ConstantValues>,
) -> Result<Option<(TypedFunction, TraitSolver<'a>)>> {
    let Some(body) = &source.tree.body else { return Ok(None) };
    let function = &resolved.declarations.functions[source.id];
    let scope = TypeScope {
        generics: function.generics.clone(),
        owner: function.owner.clone(),
        own_trait: function.container.bound().cloned(),
        is_in_body: true,
        elision: Elision::Inferred,
        ..resolved.scope(source.scope)
    };
    let mut cx = InferenceContext::new(
        TraitSolver::new(environment),
        scope,
        constants.clone(),
        Ty::unit(),
        resolved.edition,
        expression,
    );
    cx.constant = source.is_constant().then_some(source.id);
    cx.is_const = (function.kind != FunctionKind::Function || function.is_const) && !resolved.in_library;
    cx.uses_item_lacking_lifetime = function.lacks_lifetime;
    match whole_function(&mut cx, function, source.tree, body) {
        Err(error) if error.code() != ErrorCode::Invalid || !cx.uses_item_lacking_lifetime => Err(error),
        Ok(typed) if !cx.uses_item_lacking_lifetime => Ok(Some((typed, cx.solver))),
        // A type error here may only be a consequence of the missing lifetime, and must not hide it.
        _ => Ok(None),
    }
}

fn whole_function(
    cx: &mut InferenceContext,
    function: &FunctionDef,
    tree: &ast::Function,
    body: &ast::Expr,
) -> Result<TypedFunction> {
    let environment = cx.solver.environment;
    let inputs: Vec<Ty> = function.inputs.iter().map(|input| environment.normalised(input)).collect();
    let parameters = parameters(cx, &tree.parameters, &inputs)?;
    cx.parameters = cx.variables.len();

    // Inside the function, an `impl Trait` in its output is a type to infer, which must meet the bounds.
    let hidden_types: Vec<(OpaqueId, Ty)> = function.opaques.iter().map(|&id| (id, cx.unknown(tree.span))).collect();
    for &(id, _) in &hidden_types {
        for bound in &cx.declarations.opaques[id].promises.bounds {
            cx.solver.require_as_written(&bound.map(|ty| ty.revealed(&hidden_types)), tree.span);
        }
    }
    let output = environment.normalised(&function.output).revealed(&hidden_types);
    cx.output = output.clone();
    let body = infer_as(cx, body, &output)?;

    apply_defaults(cx)?;
    for (check, span) in std::mem::take(&mut cx.deferred) {
        check_deferred(cx, check, span)?;
    }
    if function.is_const
        && cx.is_const
        && cx.variables.iter().any(|variable| cx.solver.needs_drop(&cx.solver.table.resolve(&variable.ty)))
    {
        return Err(tree.span.unsupported("a const fn with a variable that has to be dropped"));
    }
    let variables = std::mem::take(&mut cx.variables);
    Ok(TypedFunction { variables, closures: std::mem::take(&mut cx.closures), hidden_types, parameters, body })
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

fn check_deferred(cx: &InferenceContext, check: DeferredCheck, span: Span) -> Result<()> {
    let resolve = |ty| cx.solver.table.resolve(ty);
    let show = |ty| cx.solver.show(ty);
    let refusal = match &check {
        DeferredCheck::Known(ty) if is_open(&resolve(ty)) => needs_annotation(span),
        DeferredCheck::InRange(ty, value) if !holds(&resolve(ty), *value) => {
            span.mistake(format!("{value} is out of range for {}", show(ty)))
        }
        DeferredCheck::Cast(from, to) if !can_cast(cx, &resolve(from), to) => {
            span.mistake(format!("{} cannot be cast to {}", show(from), show(to)))
        }
        DeferredCheck::Covers(ty, patterns, cause) if !covers(&cx.solver, ty, patterns, cx.solver.budget) => {
            span.mistake(cause)
        }
        _ => return cx.solver.check_size(span),
    };
    cx.solver.check_size(span).and(Err(refusal))
}

/// Returns whether a part of the type is not known, apart from what the next stage finds out about a closure.
fn is_open(ty: &Ty) -> bool {
    match ty.closure_parts() {
        Some(closure) => is_open(closure.signature),
        None => matches!(ty.head, TyHead::Variable(_)) || ty.args.iter().any(is_open),
    }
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
