//! The values that are built from parts: structs, variants, tuples and arrays.

use super::coerce::{CoerceMany, infer_as};
use super::constants;
use super::context::InferenceContext;
use super::paths::{Constructor, struct_path};
use super::patterns::field_indices;
use super::tree::{TypedExpr, TypedExprKind};
use crate::ids::{FieldId, VariantId, ids_in};
use crate::parse::ast::{self, Path};
use crate::source::Span;
use crate::types::solver::TypeVariableKind;
use crate::types::ty::{Ty, TyHead};
use faultline_base::Result;

pub fn build(
    Constructor { ty, variant, written }: Constructor,
    fields: Vec<(FieldId, TypedExpr)>,
    base: Option<Box<TypedExpr>>,
    span: Span,
) -> TypedExpr {
    TypedExprKind::Build { variant, fields, base, written }.typed(ty, span)
}

/// Pairs the values with the fields 0, 1, 2 and so on.
pub fn numbered(values: Vec<TypedExpr>) -> Vec<(FieldId, TypedExpr)> {
    ids_in(0..values.len()).zip(values).collect()
}

pub fn tuple_or_array(ty: Ty, values: Vec<TypedExpr>, span: Span) -> TypedExpr {
    build(Constructor { ty, variant: VariantId::ONLY, written: None }, numbered(values), None, span)
}

pub fn structure(
    cx: &mut InferenceContext,
    path: &Path,
    given: &[(String, ast::Expr)],
    base: Option<&ast::Expr>,
    expected: Option<&Ty>,
    span: Span,
) -> Result<TypedExpr> {
    let built = struct_path(cx, path)?;
    if base.is_some() && cx.declarations.adt_of(&built.ty).is_some_and(|adt| adt.is_enum) {
        return Err(span.mistake("only a struct can take its other fields with .."));
    }
    if let Some(expected) = expected {
        cx.solver.try_unify(expected, &built.ty);
    }
    let mut fields = Vec::new();
    for (index, (_, value)) in
        field_indices(cx, (&built.ty, built.variant), given, base.is_some(), path)?.into_iter().zip(given)
    {
        let ty = cx.field(&built.ty, built.variant, index, path.span)?;
        fields.push((index, infer_as(cx, value, &ty)?));
    }
    // The fields that `..` takes must be visible too.
    for index in cx
        .declarations
        .adt_of(&built.ty)
        .filter(|_| base.is_some())
        .iter()
        .flat_map(|adt| adt.variants[built.variant].fields.indices())
    {
        cx.field(&built.ty, built.variant, index, path.span)?;
    }
    let base = base.map(|base| infer_as(cx, base, &built.ty).map(Box::new)).transpose()?;
    Ok(build(built, fields, base, span))
}

pub fn tuple(cx: &mut InferenceContext, given: &[ast::Expr], expected: Option<&Ty>, span: Span) -> Result<TypedExpr> {
    let expected = expected.filter(|ty| ty.head == TyHead::Tuple && ty.args.len() == given.len());
    let part = |(index, given): (usize, &ast::Expr)| {
        let ty = expected.map_or_else(|| cx.unknown(given.span), |tuple| tuple.args[index].clone());
        infer_as(cx, given, &ty)
    };
    let values: Vec<TypedExpr> = given.iter().enumerate().map(part).collect::<Result<_>>()?;
    Ok(tuple_or_array(Ty::of(TyHead::Tuple, values.iter().map(|value| value.ty.clone()).collect()), values, span))
}

/// Infers an array expression. If `length` is given, the expression is `[element; length]`.
pub fn array(
    cx: &mut InferenceContext,
    given: &[ast::Expr],
    length: Option<&ast::TypeExpr>,
    expected: Option<&Ty>,
    span: Span,
) -> Result<TypedExpr> {
    let element = expected.filter(|ty| matches!(ty.head, TyHead::Array | TyHead::Slice)).map(|ty| &ty.args[0]);
    let element = element.filter(|ty| cx.solver.table.unbound_kind(ty) != Some(TypeVariableKind::Any));
    let mut merge = CoerceMany::new(cx, element);
    for given in given {
        let value = cx.infer(given, element)?;
        merge.add(cx, value)?;
    }
    let ty = cx.unknown(span);
    cx.demand(&ty, &merge.ty, span)?;
    let length = match length {
        Some(length) => {
            let length = cx.scope.length(length)?;
            if !merge.values.iter().all(constants::is_constant) && !matches!(length.head, TyHead::Length(..=1)) {
                cx.require("Copy", &ty, span);
            }
            length
        }
        None => TyHead::Length(given.len() as u64).into(),
    };
    Ok(tuple_or_array(Ty::of(TyHead::Array, vec![ty, length]), merge.values, span))
}
