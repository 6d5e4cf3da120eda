//! A whole function: its parameters and body, and then what had to wait for all of its types.

use super::coerce::infer_as;
use super::context::{Constants, Context, Later, needs_annotation};
use super::exhaustive::covers;
use super::expressions::expression;
use super::patterns::pattern;
use super::tree::{Expr, Pattern, Typed};
use crate::edition::Edition;
use crate::limits::Budget;
use crate::parse::ast::FunctionKind;
use crate::resolve::scope::{Elision, Scope};
use crate::resolve::{Resolved, Source};
use crate::source::Span;
use crate::types::solver::{Solver, Sort};
use crate::types::ty::{Head, Scalar, Ty};
use faultline_base::{ErrorCode, Result};

/// None for a function whose borrows rustc would not check, since a lifetime is missing from it or from what it uses.
pub fn infer<'a>(
    resolved: &'a Resolved,
    source: &Source,
    constants: &'a Constants,
    edition: Edition,
    budget: &'a Budget,
) -> Result<Option<(Typed, Solver<'a>)>> {
    let (declarations, function) = (&resolved.declarations, &resolved.declarations.functions[source.id]);
    let (generics, owner) = (function.generics.clone(), function.owner.clone());
    let scope =
        Scope { generics, owner, elision: Elision::Inferred, ..Scope::new(declarations, &resolved.lengths, false) };

    let mut cx = Context::new(
        Solver::new(declarations, &function.generics, budget),
        scope,
        constants,
        function.output.clone(),
        edition,
        expression,
    );

    cx.constant = (function.kind != FunctionKind::Function).then_some(source.id);
    cx.uses_a_flawed_item = function.is_flawed;
    match parameters_and_body(&mut cx, source, budget) {
        Err(error) if error.code() != ErrorCode::Invalid || !cx.uses_a_flawed_item => Err(error),
        Ok((parameters, body)) if !cx.uses_a_flawed_item => {
            Ok(Some((Typed { variables: cx.variables, parameters, body }, cx.solver)))
        }
        // A type error here may only follow from the missing lifetime, and must not hide it.
        _ => Ok(None),
    }
}

fn parameters_and_body(cx: &mut Context, source: &Source, budget: &Budget) -> Result<(Vec<Pattern>, Expr)> {
    let function = &cx.declarations.functions[source.id];
    let mut parameters = Vec::new();
    for ((given, _), ty) in source.tree.parameters.iter().zip(&function.inputs) {
        let parameter = pattern(cx, given, ty)?;
        for variable in parameter.variables() {
            if cx.variable_named(&cx.variables[variable].name).is_some() {
                return Err(given.span.mistake(format!("two parameters are called {}", cx.variables[variable].name)));
            }
            cx.show_variables([variable]);
        }
        cx.later.push((
            Later::Covers(ty.clone(), vec![parameter.clone()], "a parameter's pattern must not fail"),
            given.span,
        ));
        parameters.push(parameter);
    }
    cx.parameters = cx.variables.len();
    let body = infer_as(cx, &source.tree.body, &function.output)?;

    apply_defaults(cx)?;
    std::mem::take(&mut cx.later).into_iter().try_for_each(|(check, span)| check_at_last(cx, check, span, budget))?;
    cx.solver.undecided().map_or(Ok(()), |span| Err(needs_annotation(span)))?;
    Ok((parameters, body))
}

/// A number that nothing has decided is an `i32` or an `f64`, and a value that never comes is a `!`.
/// Before edition 2024, that was a `()`.
fn apply_defaults(cx: &mut Context) -> Result<()> {
    let never = if cx.edition >= Edition::Rust2024 { Head::Never.into() } else { Ty::unit() };
    for (sort, default) in [(Sort::Integer, Scalar::I32.into()), (Sort::Float, Scalar::F64.into()), (Sort::Any, never)]
    {
        cx.solver.settle()?;
        for ty in &cx.defaulted {
            if cx.solver.table.open_sort(ty) == Some(sort) {
                cx.solver.try_unify(ty, &default);
            }
        }
    }
    cx.solver.settle()
}

fn check_at_last(cx: &Context, check: Later, span: Span, budget: &Budget) -> Result<()> {
    let (resolve, show) = (|ty| cx.solver.table.resolve(ty), |ty| cx.solver.show(ty));
    let refusal = match &check {
        Later::Known(ty) if resolve(ty).any(&mut |part| matches!(part.head, Head::Variable(_))) => {
            needs_annotation(span)
        }
        Later::InRange(ty, value) if !holds(&resolve(ty), *value) => {
            span.mistake(format!("{value} is out of range for {}", show(ty)))
        }
        Later::Cast(from, to) if !can_cast(cx, &resolve(from), to) => {
            span.mistake(format!("{} cannot be cast to {}", show(from), show(to)))
        }
        Later::Covers(ty, patterns, cause) if !covers(&cx.solver, ty, patterns, budget) => span.mistake(cause),
        _ => return cx.solver.check_size(span),
    };
    cx.solver.check_size(span).and(Err(refusal))
}

fn holds(ty: &Ty, value: i128) -> bool {
    matches!(ty.head, Head::Scalar(scalar) if scalar.range().is_some_and(|(least, greatest)| (least..=greatest).contains(&value)))
}

fn can_cast(cx: &Context, from: &Ty, to: &Ty) -> bool {
    let is_number = |scalar: Scalar| scalar.is_integer() || scalar.is_float();
    let is_plain_enum = cx.declarations.adt_of(from).is_some_and(|adt| {
        adt.is_enum && !adt.has_destructor && adt.variants.iter().all(|variant| variant.fields.is_empty())
    });
    match (from.head, to.head) {
        (Head::Scalar(from), Head::Scalar(to)) => {
            from == to
                || to.is_integer()
                || (is_number(from) && to.is_float())
                || (from, to) == (Scalar::U8, Scalar::CHAR)
        }
        (_, Head::Scalar(to)) => is_plain_enum && to.is_integer(),
        _ => false,
    }
}
