//! A `match`, with its guards.

use super::builder::{Branch, CfgBuilder, OpenEdges};
use super::control::{assign_in_own_scope, condition, scrutinee};
use super::graph::{BorrowKind, CfgStatement, Inspection, LocalOrigin, MemoryPlace, Projection, Rvalue};
use super::patterns::{self, Alternative};
use crate::infer::tree::{Scrutinee, TypedArm, TypedExpr, TypedExprKind};
use crate::source::Span;
use crate::types::ty::{Ty, TyHead};
use faultline_base::Result;

/// Lowers a `match`, whose arms are tried in order. As in rustc, any arm may be skipped, whatever its pattern.
pub fn match_expr(builder: &mut CfgBuilder, target: &MemoryPlace, value: &Scrutinee, arms: &[TypedArm]) -> Result<()> {
    let place = scrutinee(builder, value)?;
    let matched = value.value.span;
    let expanded: Vec<Vec<Alternative>> =
        arms.iter().map(|arm| patterns::alternatives(builder, &arm.pattern, &place)).collect::<Result<_>>()?;
    let tested = tested_places(&expanded);
    let mut ends = OpenEdges::new();
    for (index, (arm, alternatives)) in arms.iter().zip(&expanded).enumerate() {
        if let Some(guard) = arm.guard.as_ref().filter(|guard| has_let(guard) && alternatives.len() > 1) {
            return Err(guard.span.unsupported("an if let guard after a pattern with |"));
        }
        let locals = patterns::declare(builder, &arm.pattern);
        let is_last = index + 1 == arms.len();
        let failed = builder.scope(arm.body.span, |builder, scope| {
            // What an `if let` guard holds lasts through the arm, and is dropped before the pattern's variables.
            builder.statement_scope(arm.body.span, |builder| {
                let failed = try_arm(builder, arm, alternatives, is_last, &tested, matched)?;
                patterns::end_with(builder, &locals, scope);
                assign_in_own_scope(builder, target, &arm.body)?;
                Ok(failed)
            })
        })?;
        ends.extend(std::mem::replace(&mut builder.open, failed));
    }
    // No value gets past all arms, but rustc requires here that the matched place is fully initialised.
    builder.emit(CfgStatement::Inspect(Inspection::Initialised, place), matched);
    builder.open = ends;
    Ok(())
}

fn has_let(test: &TypedExpr) -> bool {
    match &test.kind {
        TypedExprKind::Logic(true, left, right) => has_let(left) || has_let(right),
        kind => matches!(kind, TypedExprKind::Let(..)),
    }
}

/// Lowers an arm's tests, guard and bindings. Building goes on where the arm is taken, and the edges on which it is
/// skipped are returned.
fn try_arm(
    builder: &mut CfgBuilder,
    arm: &TypedArm,
    alternatives: &[Alternative],
    is_last: bool,
    tested: &[MemoryPlace],
    matched: Span,
) -> Result<OpenEdges> {
    let mut bound = OpenEdges::new();
    for alternative in alternatives {
        let mut failed = alternative.test(builder, matched);
        if failed.is_empty() && !is_last {
            failed = builder.fork(CfgStatement::Pass, arm.pattern.span, Branch::Next);
        }
        if let Some(test) = &arm.guard {
            failed.extend(builder.on_line_of(test.span, |builder| guard(builder, test, alternative, tested, matched))?);
        }
        for binding in &alternative.bindings {
            let is_bound_by_guard = arm.guard.is_some() && binding.by_reference.is_some();
            if !is_bound_by_guard {
                binding.bind(builder, matched);
            }
        }
        bound.extend(std::mem::replace(&mut builder.open, failed));
    }
    Ok(std::mem::replace(&mut builder.open, bound))
}

/// Returns the places that a `match` tests, and the references that lead to them.
fn tested_places(expanded: &[Vec<Alternative>]) -> Vec<MemoryPlace> {
    let mut places = Vec::new();
    for (_, place) in expanded.iter().flatten().flat_map(|alternative| &alternative.tests) {
        let pointers = (0..place.projections.len()).filter(|&index| place.projections[index] == Projection::Deref);
        for prefix in pointers.chain([place.projections.len()]).map(|length| place.prefix(length)) {
            if !places.contains(&prefix) {
                places.push(prefix);
            }
        }
    }
    places
}

/// Lowers a guard, and returns the edges on which it fails. A guard sees its pattern's variables through shared
/// references, and must not change what was tested.
fn guard(
    builder: &mut CfgBuilder,
    test: &TypedExpr,
    alternative: &Alternative,
    tested: &[MemoryPlace],
    matched: Span,
) -> Result<OpenEdges> {
    let mut own_places = Vec::new();
    let mut holders = Vec::new();
    for binding in &alternative.bindings {
        let own = builder.places[&binding.variable].clone();
        let name = builder.locals[own.local].name.clone();
        let ty = builder.type_of(&own);
        let seen = match binding.by_reference {
            None => binding.place.clone(),
            Some(_) => {
                binding.bind(builder, matched);
                own.clone()
            }
        };
        let view = builder.temporary(&ty.borrowed(false), binding.span)?;
        builder.locals[view].name = name;
        builder.locals[view].origin = LocalOrigin::GuardView;
        builder.set(&view.into(), Rvalue::Borrow(BorrowKind::Shared, seen), binding.span);
        builder.places.insert(binding.variable, MemoryPlace::from(view).then(Projection::Deref));
        own_places.push((binding.variable, own));
        if binding.by_reference.is_none() {
            holders.push(view);
        }
    }
    for place in tested {
        let holder = builder.temporary(&Ty::from(TyHead::Never).borrowed(false), matched)?;
        builder.set(&holder.into(), Rvalue::Borrow(BorrowKind::Guard, place.clone()), matched);
        holders.push(holder);
    }
    let failed = condition(builder, test, builder.temporary_scope)?;
    // Mentioning the references after the guard keeps their loans in scope throughout it.
    for holder in holders {
        builder.emit(CfgStatement::Inspect(Inspection::Mention, holder.into()), test.span.last());
    }
    builder.places.extend(own_places);
    Ok(failed)
}
