//! Calls, and the values that are built from parts: structs, variants, tuples and arrays.

use super::coerce::{CoerceMany, coerce_argument, infer_as};
use super::constants;
use super::context::InferenceContext;
use super::lookup::{Constructor, FunctionInstance, ResolvedValue, meaning, method};
use super::patterns::field_indices;
use super::tree::{TypedExpr, TypedExprKind};
use crate::ids::{FieldId, VariantId, ids_in};
use crate::parse::ast::{self, FunctionKind, Path, VariantShape};
use crate::source::Span;
use crate::types::properties::is_sized;
use crate::types::solver::TypeVariableKind;
use crate::types::ty::{Ty, TyHead};
use faultline_base::Result;
use faultline_base::words::count;

pub fn path(cx: &mut InferenceContext, path: &Path) -> Result<TypedExpr> {
    let span = path.span;
    Ok(match meaning(cx, path)? {
        ResolvedValue::Variable(variable) => {
            TypedExprKind::Variable(variable).typed(cx.variables[variable].ty.clone(), span)
        }
        ResolvedValue::Function(FunctionInstance { callee, output, .. }) => {
            match cx.declarations.functions[callee.function].kind {
                // Refusing these also rules out a constant that is defined in terms of itself.
                _ if cx.constant.is_some_and(|own| callee.function >= own) => {
                    return Err(span.unsupported("a constant that uses itself, or one that is declared after it,"));
                }
                FunctionKind::Constant => TypedExpr::constant(constants::named(cx, callee.function), output, span),
                FunctionKind::Static => {
                    TypedExprKind::Static.typed(output.borrowed(false), span).adjusted(output, TypedExprKind::Deref)
                }
                FunctionKind::Function => return Err(span.unsupported("a function as a value")),
            }
        }
        ResolvedValue::Constructor(built) if shape_of(cx, &built) == Some(VariantShape::Unit) => {
            build(built, Vec::new(), None, span)
        }
        ResolvedValue::Constructor(built) if shape_of(cx, &built) == Some(VariantShape::Numbered) => {
            return Err(span.unsupported(format!("{} without its fields, as a function,", path.text())));
        }
        ResolvedValue::Constructor(_) => return Err(span.mistake(format!("{} needs its fields here", path.text()))),
    })
}

fn shape_of(cx: &InferenceContext, built: &Constructor) -> Option<VariantShape> {
    cx.declarations.adt_of(&built.ty).map(|adt| adt.variants[built.variant].shape)
}

fn build(
    Constructor { ty, variant, written }: Constructor,
    fields: Vec<(FieldId, TypedExpr)>,
    base: Option<Box<TypedExpr>>,
    span: Span,
) -> TypedExpr {
    TypedExprKind::Build { variant, fields, base, written }.typed(ty, span)
}

/// Pairs the values with the fields 0, 1, 2 and so on.
fn numbered(values: Vec<TypedExpr>) -> Vec<(FieldId, TypedExpr)> {
    ids_in(0..values.len()).zip(values).collect()
}

fn tuple_or_array(ty: Ty, values: Vec<TypedExpr>, span: Span) -> TypedExpr {
    build(Constructor { ty, variant: VariantId::ONLY, written: None }, numbered(values), None, span)
}

pub fn call(
    cx: &mut InferenceContext,
    path: &Path,
    given: &[ast::Expr],
    expected: Option<&Ty>,
    span: Span,
) -> Result<TypedExpr> {
    match meaning(cx, path)? {
        ResolvedValue::Function(found)
            if cx.declarations.functions[found.callee.function].kind == FunctionKind::Function =>
        {
            let values = arguments(cx, path, given, (&found.inputs, &found.output), expected)?;
            Ok(TypedExprKind::Call(found.callee, values).typed(found.output, span))
        }
        ResolvedValue::Constructor(built) if shape_of(cx, &built) == Some(VariantShape::Numbered) => {
            let size = cx.declarations.adt_of(&built.ty).map_or(0, |adt| adt.variants[built.variant].fields.len());
            let fields: Vec<Ty> = ids_in(0..size).map(|field| cx.field(&built.ty, built.variant, field)).collect();
            let values = arguments(cx, path, given, (&fields, &built.ty), expected)?;
            Ok(build(built, numbered(values), None, span))
        }
        _ => Err(span.mistake(format!("{} is not a function", path.text()))),
    }
}

pub fn method_call(
    cx: &mut InferenceContext,
    receiver: &ast::Expr,
    name: &Path,
    given: &[ast::Expr],
    expected: Option<&Ty>,
    span: Span,
) -> Result<TypedExpr> {
    let receiver = cx.infer(receiver, None)?;
    let (found, receiver) = method(cx, receiver, name)?;
    let mut values = arguments(cx, name, given, (&found.inputs[1..], &found.output), expected)?;
    values.insert(0, receiver);
    Ok(TypedExprKind::Call(found.callee, values).typed(found.output, span))
}

/// Returns the types that the inputs would have if the output had the expected type. This is why the argument in
/// `let x: Option<&str> = Some(&string)` is coerced to `&str`.
fn expected_inputs(
    cx: &mut InferenceContext,
    (inputs, output): (&[Ty], &Ty),
    expected: Option<&Ty>,
) -> Result<Vec<Ty>> {
    cx.solver.solve_obligations()?;
    let hints = expected.and_then(|expected| {
        cx.solver.probe(|solver| {
            let unknowns: Vec<Ty> = inputs.iter().map(|input| solver.table.resolve(input)).collect();
            let fits = solver.table.unify(output, expected);
            let mut is_sound = fits;
            // A parameter stands for a sized type, so a hint that it is `str` would mislead.
            for input in &unknowns {
                input.visit(&mut |part| {
                    is_sound &= !matches!(part.head, TyHead::Variable(_)) || is_sized(solver.table.shallow(part))
                });
            }
            is_sound.then(|| inputs.iter().map(|input| solver.table.resolve(input)).collect())
        })
    });
    Ok(hints.unwrap_or_else(|| inputs.into()))
}

fn arguments(
    cx: &mut InferenceContext,
    name: &Path,
    given: &[ast::Expr],
    signature: (&[Ty], &Ty),
    expected: Option<&Ty>,
) -> Result<Vec<TypedExpr>> {
    let inputs = signature.0;
    if given.len() != inputs.len() {
        return Err(name.span.mistake(format!(
            "{} takes {}, not {}",
            name.text(),
            count(inputs.len(), "argument"),
            given.len()
        )));
    }
    let mut values = Vec::new();
    for ((given, input), hint) in given.iter().zip(inputs).zip(expected_inputs(cx, signature, expected)?) {
        let value = cx.infer(given, Some(&hint))?;
        let is_hinted = cx.solver.table.unbound_kind(&hint) != Some(TypeVariableKind::Any);
        let value = coerce_argument(cx, value, if is_hinted { &hint } else { input })?;
        cx.demand(input, &value.ty, value.span)?;
        values.push(value);
    }
    Ok(values)
}

pub fn structure(
    cx: &mut InferenceContext,
    path: &Path,
    given: &[(String, ast::Expr)],
    base: Option<&ast::Expr>,
    expected: Option<&Ty>,
    span: Span,
) -> Result<TypedExpr> {
    let ResolvedValue::Constructor(built) = meaning(cx, path)? else {
        return Err(span.mistake(format!("{} is not a struct", path.text())));
    };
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
        let ty = cx.field(&built.ty, built.variant, index);
        fields.push((index, infer_as(cx, value, &ty)?));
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
    let is_constant = |value: &TypedExpr| matches!(value.kind, TypedExprKind::Constant);
    let length = match length {
        Some(length) => {
            let length = cx.scope.length(length)?;
            if !merge.values.iter().all(is_constant) && !matches!(length.head, TyHead::Length(..=1)) {
                cx.require("Copy", &ty, span);
            }
            length
        }
        None => TyHead::Length(given.len() as u64).into(),
    };
    Ok(tuple_or_array(Ty::of(TyHead::Array, vec![ty, length]), merge.values, span))
}
