//! A `match`, with its guards.

use super::builder::{Builder, Exits};
use super::control::{condition, finished, scrutinee};
use super::graph::{BorrowKind, Look, Origin, Place, Statement, Step, Value};
use super::patterns::{self, Alternative, Binding};
use crate::infer::tree::{Arm, Expr, ExprKind, Scrutinee};
use crate::source::Span;
use crate::types::ty::{Head, Ty};
use faultline_base::Result;

/// The arms are tried in order. As in rustc, any arm may be passed over, whatever its pattern.
pub fn matching(builder: &mut Builder, target: &Place, value: &Scrutinee, arms: &[Arm]) -> Result<()> {
    let (place, matched) = (scrutinee(builder, value)?, value.value.span);
    let ways: Vec<Vec<Alternative>> =
        arms.iter().map(|arm| patterns::alternatives(builder, &arm.pattern, &place)).collect::<Result<_>>()?;
    let (tested, mut ends) = (tested_places(&ways), Exits::new());
    for (index, (arm, alternatives)) in arms.iter().zip(&ways).enumerate() {
        if let Some(guard) = arm.guard.as_ref().filter(|guard| has_let(guard) && alternatives.len() > 1) {
            return Err(guard.span.unsupported("an if let guard after a pattern with |"));
        }
        let (locals, is_last) = (patterns::declare(builder, &arm.pattern), index + 1 == arms.len());
        let failed = builder.scope(arm.body.span, |builder, scope| {
            // What an `if let` guard holds lasts through the arm, and is dropped before the pattern's variables.
            builder.statement_scope(arm.body.span, |builder| {
                let failed = try_arm(builder, arm, alternatives, is_last, &tested, matched)?;
                patterns::end_with(builder, &locals, scope);
                finished(builder, target, &arm.body).map(|()| failed)
            })
        })?;
        ends.extend(std::mem::replace(&mut builder.open, failed));
    }
    // No value gets past all arms, but rustc asks here that the matched place is whole.
    builder.emit(Statement::Look(Look::Presence, place), matched);
    builder.open = ends;
    Ok(())
}

fn has_let(test: &Expr) -> bool {
    match &test.kind {
        ExprKind::Logic(true, left, right) => has_let(left) || has_let(right),
        kind => matches!(kind, ExprKind::Let(..)),
    }
}

/// Goes on where the arm is taken and its variables are bound, and gives the ways on which it is passed over.
fn try_arm(
    builder: &mut Builder,
    arm: &Arm,
    alternatives: &[Alternative],
    is_last: bool,
    tested: &[Place],
    matched: Span,
) -> Result<Exits> {
    let mut bound = Exits::new();
    for alternative in alternatives {
        let mut failed = alternative.test(builder, matched);
        if failed.is_empty() && !is_last {
            failed = builder.fork(Statement::Pass, arm.pattern.span, 0);
        }
        if let Some(test) = &arm.guard {
            failed.extend(guard(builder, test, alternative, tested, matched)?);
        }
        let is_bound = |binding: &&Binding| arm.guard.is_some() && binding.by_reference.is_some();
        alternative
            .bindings
            .iter()
            .filter(|binding| !is_bound(binding))
            .for_each(|binding| binding.bind(builder, matched));
        bound.extend(std::mem::replace(&mut builder.open, failed));
    }
    Ok(std::mem::replace(&mut builder.open, bound))
}

/// The places that a `match` tests, with the references that lead to them.
fn tested_places(ways: &[Vec<Alternative>]) -> Vec<Place> {
    let mut places = Vec::new();
    for (_, place) in ways.iter().flatten().flat_map(|way| &way.tests) {
        let pointers = (0..place.steps.len()).filter(|&step| place.steps[step] == Step::Deref);
        for prefix in pointers.chain([place.steps.len()]).map(|steps| place.prefix(steps)) {
            if !places.contains(&prefix) {
                places.push(prefix);
            }
        }
    }
    places
}

/// A guard sees its pattern's variables through shared references, and must not change what was tested.
fn guard(builder: &mut Builder, test: &Expr, way: &Alternative, tested: &[Place], matched: Span) -> Result<Exits> {
    let (mut own_places, mut holders) = (Vec::new(), Vec::new());
    for binding in &way.bindings {
        let own = builder.places[&binding.variable].clone();
        let (name, ty) = (builder.locals[own.local].name.clone(), builder.type_of(&own));
        let seen = match binding.by_reference {
            None => binding.place.clone(),
            Some(_) => {
                binding.bind(builder, matched);
                own.clone()
            }
        };
        let view = builder.temporary(&ty.borrowed(false), binding.span)?;
        (builder.locals[view].name, builder.locals[view].origin) = (name, Origin::GuardView);
        builder.set(&view.into(), Value::Borrow(BorrowKind::Shared, seen), binding.span);
        builder.places.insert(binding.variable, Place::from(view).then(Step::Deref));
        own_places.push((binding.variable, own));
        holders.extend(binding.by_reference.is_none().then_some(view));
    }
    for place in tested {
        holders.push(builder.temporary(&Ty::from(Head::Never).borrowed(false), matched)?);
        builder.set(&holders[holders.len() - 1].into(), Value::Borrow(BorrowKind::Guard, place.clone()), matched);
    }
    let failed = condition(builder, test, builder.temporary_scope)?;
    holders
        .into_iter()
        .for_each(|holder| _ = builder.emit(Statement::Look(Look::Name, holder.into()), test.span.last()));
    builder.places.extend(own_places);
    Ok(failed)
}
