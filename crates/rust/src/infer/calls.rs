//! Calls of functions, of methods, and of values such as closures.

use super::aggregates::{build, numbered, tuple_or_array};
use super::coerce::{coerce_argument, deref_steps, dereferenced};
use super::context::InferenceContext;
use super::methods::method;
use super::paths::{FunctionInstance, ResolvedValue, as_value, meaning};
use super::tree::{TypedExpr, TypedExprKind};
use crate::ids::AssociatedTypeId;
use crate::parse::ast::{self, FunctionKind, Path, VariantShape};
use crate::source::Span;
use crate::types::properties::lacks_a_size;
use crate::types::ty::{Ty, TyHead};
use faultline_base::Result;
use faultline_base::words::count;

pub fn call(
    cx: &mut InferenceContext,
    callee: &ast::Expr,
    given: &[ast::Expr],
    expected: Option<&Ty>,
    span: Span,
) -> Result<TypedExpr> {
    let ast::ExprKind::Path(path) = &callee.kind else {
        let callee = cx.infer(callee, None)?;
        return call_value(cx, callee, given, expected, span);
    };
    match meaning(cx, path)? {
        ResolvedValue::Function(found)
            if cx.declarations.functions[found.callee.function].kind == FunctionKind::Function =>
        {
            check_count(path, found.inputs.len(), given)?;
            let values = arguments(cx, given, (&found.inputs, &found.output), expected)?;
            named_call(cx, found, values, span)
        }
        ResolvedValue::Constructor(built) if built.shape(cx) == VariantShape::Numbered => {
            let fields = built.field_types(cx, path.span)?;
            check_count(path, fields.len(), given)?;
            let values = arguments(cx, given, (&fields, &built.ty), expected)?;
            Ok(build(built, numbered(values), None, span))
        }
        other => {
            let callee = as_value(cx, other, path)?;
            call_value(cx, callee, given, expected, span)
        }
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
    check_count(name, found.inputs.len() - 1, given)?;
    let mut values = arguments(cx, given, (&found.inputs[1..], &found.output), expected)?;
    values.insert(0, receiver);
    named_call(cx, found, values, span)
}

pub fn named_call(
    cx: &InferenceContext,
    found: FunctionInstance,
    values: Vec<TypedExpr>,
    span: Span,
) -> Result<TypedExpr> {
    let function = &cx.declarations.functions[found.callee.function];
    if cx.is_const && !function.is_const {
        return Err(
            span.unsupported("a call in a constant or a const fn, of a function that is not known to be const,")
        );
    }
    Ok(TypedExprKind::Call(found.callee, values).typed(found.output, span))
}

/// Infers the call of a value, which may be behind references and pointers.
fn call_value(
    cx: &mut InferenceContext,
    callee: TypedExpr,
    given: &[ast::Expr],
    expected: Option<&Ty>,
    span: Span,
) -> Result<TypedExpr> {
    let steps = deref_steps(cx, &callee.ty)?;
    for (step, ty) in steps.iter().enumerate() {
        // Calling through a reference needs no `mut` on the variable that holds the reference.
        if matches!(cx.known(ty, callee.span)?.head, TyHead::Reference(_)) && step == 0 {
            continue;
        }
        let inputs: Vec<Ty> = given.iter().map(|_| cx.solver.fresh()).collect();
        let tuple = Ty::of(TyHead::Tuple, inputs.clone());
        let bound = cx.declarations.bound("FnOnce", vec![ty.clone(), tuple.clone()]);
        if cx.solver.may_hold(&bound) && !cx.is_const {
            let output = cx.unknown(span);
            cx.solver.require(bound.with_binding(AssociatedTypeId::FIRST, output.clone()), span);
            let values = arguments(cx, given, (&inputs, &output), expected)?;
            let callee = dereferenced(cx, callee, &steps[..=step]);
            return Ok(TypedExprKind::CallValue(Box::new(callee), Box::new(tuple_or_array(tuple, values, span)))
                .typed(output, span));
        }
    }
    Err(span.mistake(format!(
        "{} cannot be called here with {}",
        cx.solver.show(&callee.ty),
        count(given.len(), "argument")
    )))
}

fn check_count(name: &Path, inputs: usize, given: &[ast::Expr]) -> Result<()> {
    if given.len() == inputs {
        return Ok(());
    }
    Err(name.span.mistake(format!("{} takes {}, not {}", name.text(), count(inputs, "argument"), given.len())))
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
            let fits = solver.table.unify(output, expected);
            fits.then(|| inputs.iter().map(|input| solver.table.resolve(input)).collect())
        })
    });
    Ok(hints.unwrap_or_else(|| inputs.into()))
}

fn arguments(
    cx: &mut InferenceContext,
    given: &[ast::Expr],
    signature: (&[Ty], &Ty),
    expected: Option<&Ty>,
) -> Result<Vec<TypedExpr>> {
    let inputs = signature.0;
    let hints = expected_inputs(cx, signature, expected)?;
    // Closures come last, because the other arguments may decide the types of their parameters.
    let mut order: Vec<usize> = (0..given.len()).collect();
    order.sort_by_key(|&index| matches!(given[index].kind, ast::ExprKind::Closure(_)));
    let mut values = Vec::new();
    for index in order {
        let (input, hint) = (&inputs[index], &hints[index]);
        let value = cx.infer(&given[index], Some(hint))?;
        // In `let shape: Box<dyn Shape> = Box::new(circle)` the hint has no size, and it is the box that is coerced.
        let target = if lacks_a_size(cx.declarations, hint) { input } else { hint };
        let value = coerce_argument(cx, value, target)?;
        cx.demand(input, &value.ty, value.span)?;
        values.push((index, value));
    }
    values.sort_by_key(|(index, _)| *index);
    Ok(values.into_iter().map(|(_, value)| value).collect())
}
