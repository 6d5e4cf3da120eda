//! Calls, and the values that are built from parts: structs, variants, tuples and arrays.

use super::coerce::{Merge, coerce_argument, infer_as};
use super::constants;
use super::context::Context;
use super::lookup::{Constructor, Instance, Meaning, meaning, method};
use super::patterns::field_indices;
use super::tree::{Expr, ExprKind};
use crate::parse::ast::{self, FunctionKind, Path, Shape};
use crate::source::Span;
use crate::types::properties::is_sized;
use crate::types::solver::Sort;
use crate::types::ty::{Head, Ty};
use faultline_base::Result;
use faultline_base::words::count;

pub fn path(cx: &mut Context, path: &Path) -> Result<Expr> {
    let span = path.span;
    Ok(match meaning(cx, path)? {
        Meaning::Variable(variable) => ExprKind::Variable(variable).typed(cx.variables[variable].ty.clone(), span),
        Meaning::Function(Instance { callee, output, .. }) => match cx.declarations.functions[callee.function].kind {
            // So no constant can be defined by itself.
            _ if cx.constant.is_some_and(|own| callee.function >= own) => {
                return Err(span.unsupported("a constant that uses itself, or one that is declared after it,"));
            }
            FunctionKind::Constant => Expr::constant(constants::named(cx, callee.function), output, span),
            FunctionKind::Static => {
                ExprKind::Static.typed(output.borrowed(false), span).adjusted(output, ExprKind::Deref)
            }
            FunctionKind::Function => return Err(span.unsupported("a function as a value")),
        },
        Meaning::Constructor(built) if shape_of(cx, &built) == Some(Shape::Unit) => {
            build(built, Vec::new(), None, span)
        }
        Meaning::Constructor(built) if shape_of(cx, &built) == Some(Shape::Numbered) => {
            return Err(span.unsupported(format!("{} without its fields, as a function,", path.text())));
        }
        Meaning::Constructor(_) => return Err(span.mistake(format!("{} needs its fields here", path.text()))),
    })
}

fn shape_of(cx: &Context, built: &Constructor) -> Option<Shape> {
    cx.declarations.adt_of(&built.ty).map(|adt| adt.variants[built.variant].shape)
}

fn build(
    Constructor { ty, variant, written }: Constructor,
    fields: Vec<(usize, Expr)>,
    base: Option<Box<Expr>>,
    span: Span,
) -> Expr {
    ExprKind::Build { variant, fields, base, written }.typed(ty, span)
}

fn listed(ty: Ty, values: Vec<Expr>, span: Span) -> Expr {
    build(Constructor { ty, variant: 0, written: None }, values.into_iter().enumerate().collect(), None, span)
}

pub fn call(cx: &mut Context, path: &Path, given: &[ast::Expr], expected: Option<&Ty>, span: Span) -> Result<Expr> {
    match meaning(cx, path)? {
        Meaning::Function(found) if cx.declarations.functions[found.callee.function].kind == FunctionKind::Function => {
            let values = arguments(cx, path, given, (&found.inputs, &found.output), expected)?;
            Ok(ExprKind::Call(found.callee, values).typed(found.output, span))
        }
        Meaning::Constructor(built) if shape_of(cx, &built) == Some(Shape::Numbered) => {
            let size = cx.declarations.adt_of(&built.ty).map_or(0, |adt| adt.variants[built.variant].fields.len());
            let fields: Vec<Ty> = (0..size).map(|index| cx.field(&built.ty, built.variant, index)).collect();
            let values = arguments(cx, path, given, (&fields, &built.ty), expected)?;
            Ok(build(built, values.into_iter().enumerate().collect(), None, span))
        }
        _ => Err(span.mistake(format!("{} is not a function", path.text()))),
    }
}

pub fn method_call(
    cx: &mut Context,
    receiver: &ast::Expr,
    name: &Path,
    given: &[ast::Expr],
    expected: Option<&Ty>,
    span: Span,
) -> Result<Expr> {
    let receiver = cx.infer(receiver, None)?;
    let (found, receiver) = method(cx, receiver, name)?;
    let mut values = arguments(cx, name, given, (&found.inputs[1..], &found.output), expected)?;
    values.insert(0, receiver);
    Ok(ExprKind::Call(found.callee, values).typed(found.output, span))
}

/// What the inputs would be if the output were as expected. So in `let x: Option<&str> = Some(&string)` the argument is
/// made to fit `&str`.
fn hinted(cx: &mut Context, (inputs, output): (&[Ty], &Ty), expected: Option<&Ty>) -> Result<Vec<Ty>> {
    cx.solver.settle()?;
    let hints = expected.and_then(|expected| {
        cx.solver.probe(|solver| {
            let unknowns: Vec<Ty> = inputs.iter().map(|input| solver.table.resolve(input)).collect();
            let fits = solver.table.unify(output, expected);
            let mut is_sound = fits;
            // A parameter stands for a sized type, so a hint that it is `str` would mislead.
            unknowns.iter().for_each(|input| {
                input.visit(&mut |part| {
                    is_sound &= !matches!(part.head, Head::Variable(_)) || is_sized(solver.table.shallow(part))
                })
            });
            is_sound.then(|| inputs.iter().map(|input| solver.table.resolve(input)).collect())
        })
    });
    Ok(hints.unwrap_or_else(|| inputs.into()))
}

fn arguments(
    cx: &mut Context,
    name: &Path,
    given: &[ast::Expr],
    signature: (&[Ty], &Ty),
    expected: Option<&Ty>,
) -> Result<Vec<Expr>> {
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
    for ((given, input), hint) in given.iter().zip(inputs).zip(hinted(cx, signature, expected)?) {
        let value = cx.infer(given, Some(&hint))?;
        let is_hinted = cx.solver.table.open_sort(&hint) != Some(Sort::Any);
        let value = coerce_argument(cx, value, if is_hinted { &hint } else { input })?;
        cx.demand(input, &value.ty, value.span)?;
        values.push(value);
    }
    Ok(values)
}

pub fn structure(
    cx: &mut Context,
    path: &Path,
    given: &[(String, ast::Expr)],
    base: Option<&ast::Expr>,
    expected: Option<&Ty>,
    span: Span,
) -> Result<Expr> {
    let Meaning::Constructor(built) = meaning(cx, path)? else {
        return Err(span.mistake(format!("{} is not a struct", path.text())));
    };
    if base.is_some() && cx.declarations.adt_of(&built.ty).is_some_and(|adt| adt.is_enum) {
        return Err(span.mistake("only a struct can take its other fields with .."));
    }
    expected.inspect(|expected| _ = cx.solver.try_unify(expected, &built.ty));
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

pub fn tuple(cx: &mut Context, given: &[ast::Expr], expected: Option<&Ty>, span: Span) -> Result<Expr> {
    let expected = expected.filter(|ty| ty.head == Head::Tuple && ty.args.len() == given.len());
    let part = |(index, given): (usize, &ast::Expr)| {
        let ty = expected.map_or_else(|| cx.unknown(given.span), |tuple| tuple.args[index].clone());
        infer_as(cx, given, &ty)
    };
    let values: Vec<Expr> = given.iter().enumerate().map(part).collect::<Result<_>>()?;
    Ok(listed(Ty::of(Head::Tuple, values.iter().map(|value| value.ty.clone()).collect()), values, span))
}

/// With a `length`, its one element is repeated.
pub fn array(
    cx: &mut Context,
    given: &[ast::Expr],
    length: Option<&ast::Type>,
    expected: Option<&Ty>,
    span: Span,
) -> Result<Expr> {
    let element = expected.filter(|ty| matches!(ty.head, Head::Array | Head::Slice)).map(|ty| &ty.args[0]);
    let element = element.filter(|ty| cx.solver.table.open_sort(ty) != Some(Sort::Any));
    let mut merge = Merge::new(cx, element);
    for given in given {
        let value = cx.infer(given, element)?;
        merge.add(cx, value)?;
    }
    let ty = cx.unknown(span);
    cx.demand(&ty, &merge.ty, span)?;
    let is_constant = |value: &Expr| matches!(value.kind, ExprKind::Constant);
    let length = match length {
        Some(length) => {
            let length = cx.scope.length(length)?;
            if !merge.values.iter().all(is_constant) && !matches!(length.head, Head::Length(..=1)) {
                cx.require("Copy", &ty, span);
            }
            length
        }
        None => Head::Length(given.len() as u64).into(),
    };
    Ok(listed(Ty::of(Head::Array, vec![ty, length]), merge.values, span))
}
